#include "Jobs/Job.h"

#include "Files/Reader.h"
#include "Files/Writer.h"
#include "Jobs/Foreground.h"
#include "Preview/Preview.h"
#include "Support/Errors.h"
#include "Support/ItkWarnings.h"
#include "Support/System.h"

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

void
CheckHeader(const Job & job, const Volume & header)
{
  if (header.components != 1)
    throw Failure(Text(job.input,
                       " has ",
                       header.components,
                       " values a voxel (colours, layers or vectors); give an image with one label a voxel"));

  const std::size_t given = job.measurement.sampling.size();
  if (given != 0 && given != header.geometry.dimension)
    throw UsageError(Text("--sampling has ",
                          given,
                          " numbers, and ",
                          job.input,
                          " is ",
                          header.geometry.dimension,
                          "-D; give one an axis"));

  const double needed = BytesToMeasure(header, job.measurement, job.preview.has_value());
  if (const auto memory = static_cast<double>(MemoryBytes()); needed > memory)
    throw Failure(Text(job.input,
                       " claims ",
                       SizeText(header.geometry),
                       " voxels, which with the result and scratch need ",
                       BytesText(needed),
                       " of memory, and there is ",
                       BytesText(memory),
                       "; crop the image, or correct its header"));

  CheckFormatHolds(job.output, ResultHeader(header, job.measurement));
  CheckValuesFit(job.measurement.foreground, header.type);
}

void
WarnOfGeometry(const Job & job, const Reader & reader, Reporter & reporter)
{
  const Geometry & geometry = reader.GetHeader().geometry;
  for (unsigned int axis = 0; axis < geometry.dimension; ++axis)
    if (const auto stored = reader.GetBadSpacing(axis);
        stored && geometry.size[axis] > 1 && job.measurement.sampling.empty())
      reporter.Warn(Text("the spacing along ",
                         AxisNames[axis],
                         " in ",
                         job.input,
                         " is ",
                         std::abs(*stored),
                         ", so ",
                         geometry.spacing[axis],
                         " was used; give the right one with --sampling"));
  if (reader.StatesUnreadSpacing() && job.measurement.sampling.empty())
    reporter.Warn(
      Text("the voxel size that ", job.input, " states in its description is not read; give it with --sampling"));
  if (const std::string lost = GeometryLost(job.output, geometry); !lost.empty())
    reporter.Warn(Text(job.output, " cannot keep the image's ", lost, "; .nrrd, .nii and .mha can"));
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

  std::string outcome = "every distance is infinite (--empty-value sets another value)";
  if (measurement.quantity == Quantity::NearestLabel)
    outcome = "every label is the background value";
  else if (HasVectors(measurement.quantity))
    outcome = "every voxel points to index -1";
  else if (measurement.emptyValue)
    outcome = Text("every voxel is ", *measurement.emptyValue);
  else if (std::isfinite(measurement.maximumDistance))
    outcome = "every distance is the maximum";
  reporter.Warn(Text(job.input, " has no ", lacksForeground ? "foreground" : "background", ", so ", outcome));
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
  CheckHeader(job, reader.GetHeader());
  const Volume input = reader.Read();
  const Census census = TakeCensus(input, job.measurement.foreground);
  WarnOfGeometry(job, reader, reporter);
  WarnIfNoSite(job, census, reporter);
  summary.geometry = input.geometry;
  summary.readSeconds = Lap(start);

  const Measured measured = Measure(input, job.measurement, job.preview.has_value(), reporter);
  summary.backend = measured.backend;
  summary.measureSeconds = Lap(start);

  reporter.Progress("writing", std::nullopt);
  Staging staging;
  if (job.preview)
    Write(DrawPreview(input, measured.shown, job.measurement), *job.preview, true, staging);
  Write(measured.result, job.output, job.compress, staging);
  staging.Commit();
  WarnOfNamesakes(job, reporter);
  summary.writeSeconds = Lap(start);
  return summary;
}
} // namespace gpudistance::app
