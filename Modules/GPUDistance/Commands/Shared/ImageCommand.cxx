#include "Commands/Shared/ImageCommand.h"

#include "Commands/Shared/KeptNames.h"
#include "IO/Writer.h"
#include "Input/ReadLabels.h"
#include "Preview/Preview.h"
#include "Segments/Layers.h"
#include "Support/ItkWarnings.h"
#include "Support/LabelChoice.h"
#include "Support/Numbers.h"

#include "itksys/RegularExpression.hxx"

#include <fmt/ostream.h>

#include <algorithm>
#include <cstring>

namespace gpudistance::app
{
namespace
{
bool
SameFile(const Path & a, const Path & b)
{
  std::error_code error;
  return equivalent(a, b, error) || absolute(a).lexically_normal() == absolute(b).lexically_normal();
}

/** Reads the numbers and the names of `--label`. Text that is a list of numbers is never taken for names. */
void
SetLabels(Settings & settings, const std::string & option, const std::string & text)
{
  settings.labelNames.clear();
  try
  {
    settings.foreground.labels = ParseLabels(option, text);
    return;
  }
  catch (const UsageError &)
  {
    if (!IsName(text) || LooksLikeNumbers(text) || Trim(text) == "nan")
      throw;
  }
  settings.foreground.labels.clear();
  for (const std::string & item : Split(text, ','))
    if (IsName(item) && !LooksLikeNumbers(item))
      settings.labelNames.push_back(Trim(item));
    else
      settings.foreground.labels.push_back(ParsePixelValue(option, item));
}

bool
GoesByLayers(const LabelInput & input)
{
  return input.stored.components > 1 && !input.settings.mergesLabels;
}

/** Keeps the greater of each voxel's two measurements. 0 means that the voxel was not measured. */
template <typename T>
void
KeepGreater(const Volume & whole, const Volume & part)
{
  auto * kept = static_cast<T *>(whole.pixels.get());
  const auto greater = [](T a, T b) { return a == 0 || (b != 0 && b > a) ? b : a; };
  std::transform(kept, kept + VoxelCount(whole.geometry), static_cast<const T *>(part.pixels.get()), kept, greater);
}

/** Warns of what the output's format drops from the geometry, and of what it adds. */
void
WarnOfGeometry(const Path & output, const Geometry & geometry, const Inspection & input, const Reporter & reporter)
{
  if (const std::string lost = GeometryLost(output, geometry); !lost.empty())
    reporter.Warn("{} cannot keep the image's {}; .nrrd, .nii and .mha can", output, lost);
  const Family family = FormatOf(output).family;
  const Geometry plain;
  const bool statesDirection = geometry.axes != plain.axes ? family == Family::Nifti || family == Family::Meta
                                                           : family == Family::Nifti && geometry.origin != plain.origin;
  if (statesDirection && geometry.dimension == 3 && !geometry.whyNoSides.empty() && !input.otherGeometry)
    reporter.Warn("{} can keep the image's place only by claiming an orientation, which the input lacks, so its left "
                  "and right are a guess; .nrrd claims none",
                  output);
  if (family == Family::Nifti && geometry.unit == 0)
    reporter.Warn("{} cannot say that the image is in pixels, and will be read as millimetres; .nrrd and .mha can",
                  output);
}

/** A JSON file beside a TIFF overrides the spacing in it, so this reads the output as the next command would. */
void
WarnOfJson(const Path & output, const Geometry & written, const Reporter & reporter)
{
  const Path json = Path(output).replace_extension(".json");
  if (std::error_code error; FormatOf(output).family != Family::Tiff || !exists(json, error))
    return;
  try
  {
    const Geometry read = Reader(output).GetHeader().geometry;
    const auto differs = [&](unsigned int axis)
    { return written.size[axis] > 1 && std::abs(read.spacing[axis] / written.spacing[axis] - 1) > 1e-5; };
    if (read.unit == 1 && (written.unit != 1 || differs(0) || differs(1) || differs(2)))
      reporter.Warn("the older {} will override the spacing of {}; remove or correct it", json, output);
  }
  catch (const Failure & failure)
  {
    reporter.Warn("the older {} spoils the output: {}", json, failure.what());
  }
}

Scene
SceneOf(const LabelInput & input, const Result & result)
{
  const Settings & settings = input.settings;
  Scene scene{ result.holdsLabels ? input.Flatten(result.image) : result.shown.value_or(result.image) };
  if (result.holdsLabels)
    scene.kind = settings.mergesLabels ? Scene::Kind::Territories : Scene::Kind::Shapes;
  scene.input = input.labels;
  scene.foreground = settings.foreground;
  for (const Segment & segment : input.segments)
    if (!segment.name.empty())
      scene.names.emplace(segment.number, segment.name);
  scene.sampling = SamplingOf(input.labels.geometry, settings);
  scene.unit = UnitNameOf(input.labels.geometry, settings);
  scene.title = result.title;
  return scene;
}

/** Returns the seconds since `start`, and sets `start` to now. */
double
Lap(std::chrono::steady_clock::time_point & start)
{
  const auto earlier = std::exchange(start, std::chrono::steady_clock::now());
  return std::chrono::duration<double>(start - earlier).count();
}
} // namespace

void
Result::AddReport(const Report & part)
{
  report.backend = part.backend;
  itksys::RegularExpression form("^(.* along )([xyz, ]+)(;.*)$");
  const auto axesIn = [&](const std::string & line) { return form.find(line) ? form.match(2) : ""; };
  const auto withAxes = [&](const std::string & line, const std::string & axes)
  { return form.find(line) ? form.match(1) + axes + form.match(3) : line; };
  for (const std::string & line : part.warnings)
  {
    const auto isAlike = [&](const std::string & other) { return withAxes(other, "") == withAxes(line, ""); };
    const auto earlier = std::find_if(report.warnings.begin(), report.warnings.end(), isAlike);
    std::string & merged = earlier == report.warnings.end() ? report.warnings.emplace_back(line) : *earlier;
    std::string axes;
    for (const char axis : AxisNames)
      if ((axesIn(merged) + axesIn(line)).find(axis) != std::string::npos)
        axes.append(axes.empty() ? "" : ", ").append(1, axis);
    merged = withAxes(line, axes);
  }
}

void
ImageCommand::AddImageOptions(const char * labelHelp)
{
  Add("IN", "A 2-D or 3-D image, such as a NRRD, NIfTI, MetaImage, TIFF or PNG file.").Stores(inputFile).isRequired =
    true;
  Add("OUT", "The file to write. The end of its name chooses the format.").Stores(outputFile).isRequired = true;
  Add("--label L[,L...]", labelHelp).Adds(settings, SetLabels).continuesList = LooksLikeNumbers;
  AddReadingOptions();
  Add("--compress", "Compress the output. Files that end in .nii.gz or .png are always compressed.").Sets(m_Compress);
  Add("--preview FILE.png", "Also draw the result into this picture, in slices through the foreground.")
    .Stores(previewFile);
  Add("--verbose", "Say which back end ran, and how long each step took.").Sets(m_Verbose);
}

std::vector<Path>
ImageCommand::CheckOutputs() const
{
  std::vector<Path> files = FilesWritten(outputFile, m_Compress);
  Staging trial;
  trial.Add(files);
  if (files.size() > 1)
    CheckHeaderCanName(FollowLinks(outputFile));
  files = FreeFilesFor(outputFile, m_Compress);
  if (previewFile)
  {
    if (previewFile->extension() != ".png" && previewFile->extension() != ".PNG")
      throw UsageError("--preview is {}; end its name in .png", *previewFile);
    if (SameFile(FollowLinks(*previewFile), FollowLinks(outputFile)))
      throw UsageError("the preview and the output are both {}; give one another name", outputFile);
    trial.Add({ files.emplace_back(*previewFile) });
  }
  return files;
}

Result
ImageCommand::DescribeWhole(const LabelInput & input) const
{
  Result result = Describe(input.labels);
  if (GoesByLayers(input) && result.holdsLabels)
    result.image = { input.stored.geometry, input.stored.type, input.stored.components, nullptr };
  return result;
}

double
ImageCommand::BytesNeeded(const LabelInput & input) const
{
  const Result result = Describe(input.labels);
  double bytes = PixelBytes(input.labels) + PixelBytes(result.image) + (result.shown ? PixelBytes(*result.shown) : 0);
  if (input.stored.components > 1)
    bytes += PixelBytes(input.stored);
  if (GoesByLayers(input))
    bytes += PixelBytes(input.labels) + PixelBytes(DescribeWhole(input).image);
  Context context;
  context.threads = settings.context.threads;
  context.dryRun = true;
  try
  {
    return bytes + static_cast<double>(Call(ViewOf(input.labels, settings), result, context).scratchBytes);
  }
  catch (const InvalidArgument &)
  {
    return bytes; // The engine refuses this image. Either the lack of memory or the real call will say why.
  }
}

Result
ImageCommand::Measure(const LabelInput & input, const Reporter & reporter) const
{
  const auto call = [this](const Volume & labels, const Result & result, const Context & context)
  { return Call(ViewOf(labels, settings), result, context); };
  return Measure(input, reporter, call);
}

Result
ImageCommand::Measure(const LabelInput & input, const Reporter & reporter, const Filler & fill) const
{
  const auto measure = [&](const Volume & labels, const Reporter & progress)
  {
    Result result = Describe(labels);
    Allocate(result.image);
    if (result.shown)
      Allocate(*result.shown);
    result.report = fill(labels, result, ContextOf(settings, progress));
    return result;
  };
  if (!GoesByLayers(input))
    return measure(input.labels, reporter);

  Result whole = DescribeWhole(input);
  Allocate(whole.image);
  const auto bytes = static_cast<std::size_t>(PixelBytes(whole.image));
  if (whole.holdsLabels)
    std::memcpy(whole.image.pixels.get(), input.stored.pixels.get(), bytes);
  else
    std::memset(whole.image.pixels.get(), 0, bytes);
  for (unsigned int layer = 0; layer < input.stored.components; ++layer)
    if (const std::optional<Volume> labels = input.LayerIfChosen(layer))
    {
      const Result part = measure(*labels, reporter.ForPart(layer, input.stored.components));
      whole.AddReport(part.report);
      if (whole.holdsLabels)
        SetLayer(whole.image, layer, part.image, SegmentsIn(input.segments, layer));
      else
        VisitPixelType(part.image.type, [&](auto zero) { KeepGreater<decltype(zero)>(whole.image, part.image); });
    }
  return whole;
}

std::string
ImageCommand::WithUnit(const std::string & title, const Volume & labels) const
{
  return title + ", in " + UnitNameOf(labels.geometry, settings);
}

void
ImageCommand::WriteOutputs(const LabelInput & input, const Result & result, const Reporter & reporter) const
{
  Staging staging;
  if (previewFile)
    Write(DrawPreview(SceneOf(input, result)), *previewFile, true, staging);
  const KeptNames names = result.holdsLabels ? NamesToKeep(input, result.image, outputFile) : KeptNames();
  Write(result.image,
        outputFile,
        m_Compress,
        staging,
        names.fields,
        input.reader.GetInspection().stored,
        ThreadsOf(settings),
        names.table);
  staging.Commit();

  // The NIfTI library looks for a file without `.gz` first.
  if (std::error_code error; FormatOf(outputFile).family == Family::Nifti)
    for (const Path & file : FilesWritten(outputFile, m_Compress))
      if (const Path plain = Path(file).replace_extension();
          (file.extension() == ".gz" || file.extension() == ".GZ") && exists(plain, error))
        reporter.Warn("ITK will read the older {} in place of {}; rename one of the two", plain, file);
}

Outcome
ImageCommand::Process(const Reporter & reporter)
{
  const ItkWarnings itkWarnings(reporter);
  const std::vector<Path> outputs = CheckOutputs();
  CheckBackend(settings.context);

  auto start = std::chrono::steady_clock::now();
  reporter.onProgress("reading", std::nullopt);
  const Reader reader(inputFile);
  for (const Path & source : reader.GetFiles())
    for (const Path & output : outputs)
      if (SameFile(source, output))
        throw Failure("writing {} would destroy the input; give the output another name", output);
  CheckShape(reader, settings);
  Prepare(reader);
  LabelInput input(reader, settings);
  CheckMemory(reader, BytesNeeded(input));
  const Result planned = DescribeWhole(input);
  const bool losesLayers = planned.holdsLabels && FormatOf(outputFile).family != Family::Nrrd;
  if (const unsigned int layers = planned.image.components; losesLayers && layers > 1)
    throw Failure("cannot write {}: only NRRD holds the {} layers of {}; use .seg.nrrd", outputFile, layers, inputFile);
  CheckFormatHolds(outputFile, planned.image);

  input.Read(reporter);
  WarnOfInput(reader, settings.sampling.empty(), reporter);
  if (planned.holdsLabels && !input.segments.empty() && !CanKeepNames(outputFile))
    reporter.Warn("{} cannot keep the labels' names and colours; .seg.nrrd, .nrrd and .nii can", outputFile);
  const double reading = Lap(start);

  const Result result = Compute(input, reporter);
  for (const std::string & warning : result.report.warnings)
    reporter.Warn(warning);
  const double measuring = Lap(start);

  reporter.onProgress("writing", std::nullopt);
  WriteOutputs(input, result, reporter);
  WarnOfGeometry(outputFile, result.image.geometry, reader.GetInspection(), reporter);
  WarnOfJson(outputFile, result.image.geometry, reporter);
  const Backend backend = result.report.backend;
  const std::string times = Message("{:.3f} s (reading {:.3f} s, writing {:.3f} s)", measuring, reading, Lap(start));
  const std::string size = SizeText(result.image.geometry);
  return { backend, Message("measured {} voxels with the {} back end in {}", size, fmt::streamed(backend), times) };
}

void
ImageCommand::Run(Console & console)
{
  const Outcome outcome = Process(console);
  console.EndProgress();
  if (m_Verbose)
    console.Say(outcome.summary);
}
} // namespace gpudistance::app
