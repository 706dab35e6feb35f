#include "Jobs/Job.h"

#include "IO/Writer.h"
#include "Jobs/Input.h"
#include "Jobs/Margins.h"
#include "Jobs/Picture.h"
#include "Jobs/Subject.h"
#include "Support/Errors.h"
#include "Support/ItkWarnings.h"

#include "gpudistance/Runtime.h"

#include <chrono>

namespace gpudistance::app
{
namespace
{
bool
SameFile(const Path & a, const Path & b)
{
  std::error_code error;
  return std::filesystem::equivalent(a, b, error) ||
         std::filesystem::absolute(a).lexically_normal() == std::filesystem::absolute(b).lexically_normal();
}

/** Returns the files that the job will write, having tried their folders. */
std::vector<Path>
CheckOutputs(const Job & job)
{
  std::vector<Path> files = FilesWritten(job.output, job.compress);
  Staging trial;
  trial.Add(files);
  if (files.size() > 1)
    CheckHeaderCanName(FollowLinks(job.output));
  if (job.preview)
  {
    const Path extension = job.preview->extension();
    if (extension != ".png" && extension != ".PNG")
      throw UsageError(Text("--preview is ", *job.preview, "; end its name in .png"));
    if (SameFile(FollowLinks(*job.preview), FollowLinks(job.output)))
      throw UsageError(Text("the preview and the output are both ", job.output, "; give one another name"));
    trial.Add({ *job.preview });
    files.push_back(*job.preview);
  }
  return files;
}

void
CheckInputSurvives(const Reader & reader, const std::vector<Path> & outputs)
{
  for (const Path & input : reader.GetFiles())
    for (const Path & output : outputs)
      if (SameFile(input, output))
        throw Failure(Text("writing ", output, " would destroy the input; give the output another name"));
}

/** The job's measurement, with what follows from its files. */
Measurement
MeasurementOf(const Job & job, const Reader & reader)
{
  Measurement measurement = job.measurement;
  measurement.output = job.output;
  measurement.keepsSegments = FormatOf(job.output).family == Family::Nrrd;
  measurement.takesFractionalLabels = !IsPerLabel(measurement.quantity);
  ChooseLabelsOfMargins(measurement, SegmentsOf(reader), job.input);
  return measurement;
}

void
CheckHeader(const Job & job, const Reader & reader, const Subject & subject)
{
  const bool isMargin = job.measurement.quantity == Quantity::Margin;
  if (isMargin)
    MarginOptionsOf(reader.GetHeader().geometry, subject.GetMeasurement());
  CheckMemory(reader, subject.GetBytesNeeded(job.preview.has_value()));
  const Volume result = subject.GetResultHeader();
  if (isMargin && result.components > 1 && !subject.GetMeasurement().keepsSegments)
    throw Failure(Text("cannot write ",
                       job.output,
                       ": only NRRD holds the ",
                       result.components,
                       " layers of ",
                       job.input,
                       "; use .seg.nrrd"));
  CheckFormatHolds(job.output, result);
}

void
WarnOfGeometry(const Job & job, const Reader & reader, Reporter & reporter)
{
  WarnOfInput(reader, job.measurement.sampling.empty(), reporter);
  if (const std::string lost = GeometryLost(job.output, reader.GetHeader().geometry); !lost.empty())
    reporter.Warn(Text(job.output, " cannot keep the image's ", lost, "; .nrrd, .nii and .mha can"));
}

/** What a distance map holds where there is nothing to measure to. */
std::string
EmptyMapText(const Measurement & measurement)
{
  if (measurement.emptyValue)
    return Text("every voxel is ", *measurement.emptyValue);
  if (std::isfinite(measurement.maximumDistance))
    return "every distance is the maximum";
  return "every distance is infinite (--empty-value sets another value)";
}

const char *
ForegroundText(const Job & job)
{
  if (job.measurement.level)
    return "voxel above --level";
  return job.measurement.segments.empty() ? "foreground" : "voxel in those segments";
}

void
WarnIfNoEdge(const Job & job, const Volume & input, const Census & census, Reporter & reporter)
{
  const bool isMargin = job.measurement.quantity == Quantity::Margin;
  if (!census.hasForeground)
    reporter.Warn(
      Text(job.input, " has no ", ForegroundText(job), ", so ", isMargin ? "nothing changes" : "every distance is 0"));
  else if (!isMargin && !job.measurement.blackBorder && !census.hasBackground && HoldsOneValue(input))
    reporter.Warn(Text(job.input,
                       " is filled by one label, so ",
                       EmptyMapText(job.measurement),
                       "; --black-border measures to the outside"));
}

void
WarnIfNoSite(const Job & job, const Census & census, Reporter & reporter)
{
  const Measurement & measurement = job.measurement;
  const bool isSigned = measurement.quantity == Quantity::SignedDistance;
  const bool lacksForeground = !census.hasForeground && (isSigned || measurement.to == Target::Foreground);
  const bool lacksBackground = !census.hasBackground && (isSigned || measurement.to == Target::Background);
  if (!lacksForeground && !lacksBackground)
    return;

  std::string outcome = EmptyMapText(measurement);
  if (measurement.quantity == Quantity::NearestLabel)
    outcome = "every label is the background value";
  else if (HasVectors(measurement.quantity))
    outcome = "every voxel points to index -1";
  reporter.Warn(Text(job.input, " has no ", lacksForeground ? ForegroundText(job) : "background", ", so ", outcome));
}

/** The NIfTI library looks for a file without `.gz` first. */
void
WarnOfNamesakes(const Job & job, Reporter & reporter)
{
  if (FormatOf(job.output).family != Family::Nifti)
    return;
  std::error_code error;
  for (const Path & file : FilesWritten(job.output, job.compress))
    if (const Path plain = Path(file).replace_extension();
        (file.extension() == ".gz" || file.extension() == ".GZ") && exists(plain, error))
      reporter.Warn(Text("ITK will read the older ", plain, " in place of ", file, "; rename one of the two"));
}

/** Seconds since `start`, which it sets to now. */
double
Lap(std::chrono::steady_clock::time_point & start)
{
  const auto earlier = std::exchange(start, std::chrono::steady_clock::now());
  return std::chrono::duration<double>(start - earlier).count();
}
} // namespace

JobSummary
RunJob(const Job & job, Reporter & reporter)
{
  const ItkWarnings warnings(reporter);
  const std::vector<Path> outputs = CheckOutputs(job);
  CheckBackend(job.measurement);

  JobSummary summary;
  auto start = std::chrono::steady_clock::now();
  reporter.Progress("reading", std::nullopt);
  const Reader reader(job.input);
  CheckInputSurvives(reader, outputs);
  CheckShape(reader, job.measurement);
  Subject subject(reader, MeasurementOf(job, reader));
  CheckHeader(job, reader, subject);
  const Census census = subject.Read(reporter);
  const Volume & input = subject.GetLabels();
  WarnOfGeometry(job, reader, reporter);
  if (subject.GivesSegments() && !subject.GetMeasurement().keepsSegments)
    reporter.Warn(Text(job.output, " cannot keep the segments' names and colours; .seg.nrrd can"));
  if (IsPerLabel(job.measurement.quantity))
    WarnIfNoEdge(job, input, census, reporter);
  else
    WarnIfNoSite(job, census, reporter);
  summary.geometry = input.geometry;
  summary.readSeconds = Lap(start);

  const Measured measured = subject.Measure(job.preview.has_value(), reporter);
  summary.backend = measured.backend;
  summary.measureSeconds = Lap(start);

  reporter.Progress("writing", std::nullopt);
  Staging staging;
  if (job.preview)
    Write(PictureOf(input, measured.shown, subject.GetMeasurement()), *job.preview, true, staging);
  Write(measured.result,
        job.output,
        job.compress,
        staging,
        subject.GetFieldsFor(measured.result),
        reader.GetInspection().stored,
        job.measurement.threads > 0 ? job.measurement.threads : QueryCpu().threads);
  staging.Commit();
  WarnOfNamesakes(job, reporter);
  summary.writeSeconds = Lap(start);
  return summary;
}
} // namespace gpudistance::app
