#include "Compare/Case.h"

#include "Jobs/Input.h"
#include "Support/Errors.h"
#include "Support/ItkWarnings.h"

namespace gpudistance::app
{
namespace
{
/** Gives the choices of one file's labels their numbers. */
class Numbering
{
public:
  Numbering(const Path & file, const LabelNames & names, Reporter & reporter)
    : m_File(file)
    , m_Names(names)
    , m_Reporter(reporter)
  {
  }

  /** A name that the file lacks gets a warning, and a number far from any label's, so that it is scored as absent. */
  std::int64_t
  NumberOf(const std::string & option, const LabelChoice & choice)
  {
    const auto * name = std::get_if<std::string>(&choice);
    if (name == nullptr)
      return std::get<std::int64_t>(choice);
    if (m_Names.empty())
      throw Failure(Text(option, " names \"", *name, "\", and ", m_File, " holds no names; give the label's number"));

    std::vector<std::int64_t> labels;
    for (const auto & [label, known] : m_Names)
      if (known == *name)
        labels.push_back(label);
    if (labels.size() > 1)
      throw Failure(Text(
        option, " names \"", *name, "\", which in ", m_File, " is ", labels[0], " and ", labels[1], "; give a number"));
    if (!labels.empty())
      return labels.front();

    const auto unused = std::numeric_limits<std::int64_t>::min() + static_cast<std::int64_t>(m_Absent.size());
    const auto [absent, isNew] = m_Absent.try_emplace(*name, unused);
    if (isNew)
      m_Reporter.Warn(Text(option, " names \"", *name, "\", which is not in ", m_File, "; that has ", NamesText()));
    return absent->second;
  }

private:
  [[nodiscard]] std::string
  NamesText() const
  {
    constexpr std::size_t most = 20;
    std::string text;
    std::size_t count = 0;
    for (const auto & named : m_Names)
    {
      if (count++ == most)
        return Text(text, " and ", m_Names.size() - most, " more");
      text += Text(count == 1 ? "\"" : ", \"", named.second, '"');
    }
    return text;
  }

  const Path & m_File;
  const LabelNames & m_Names;
  Reporter & m_Reporter;
  std::map<std::string, std::int64_t> m_Absent;
};

SurfaceOptions
OptionsFor(const LoadedCase & loaded, const Scoring & scoring, Reporter & reporter)
{
  SurfaceOptions options;
  Numbering reference(loaded.files.reference, loaded.reference.names, reporter);
  Numbering prediction(loaded.files.prediction, loaded.prediction.names, reporter);
  std::set<std::int64_t> paired;
  for (const PairChoice & pair : scoring.pairs)
  {
    const std::int64_t label = reference.NumberOf(pair.option, pair.reference);
    if (!paired.insert(label).second)
      throw Failure(Text(
        "label ", label, " of ", loaded.files.reference, " is asked for by both its name and its number; give one"));
    options.pairs.push_back({ label, prediction.NumberOf(pair.option, pair.prediction) });
  }
  for (const auto & [choice, tolerance] : scoring.tolerances.ofLabels)
    if (!options.labelTolerances.emplace(reference.NumberOf("--tolerance", choice), tolerance).second)
      throw Failure(Text("--tolerance names \"", ChoiceText(choice), "\" also by its number; give each label one"));

  options.background = scoring.foreground.background;
  options.tolerance = scoring.tolerances.usual;
  options.percentile = scoring.percentile;
  options.combine = scoring.combine;
  options.sampling = scoring.sampling;
  options.referencePlacement = PlacementOf(loaded.reference.volume.geometry);
  options.predictionPlacement = PlacementOf(loaded.prediction.volume.geometry);
  return options;
}

std::string
Cannot(const CaseFiles & files)
{
  return Text("cannot compare ", files.reference, " with ", files.prediction, ": ");
}

void
CheckHeaders(const CaseFiles & files, const Reader & reference, const Reader & prediction, const Scoring & scoring)
{
  const Geometry & first = reference.GetHeader().geometry;
  const Geometry & second = prediction.GetHeader().geometry;
  const std::string sizes = Text(Cannot(files), "they have ", SizeText(first), " and ", SizeText(second), " voxels");
  if (first.dimension != second.dimension)
    throw Failure(sizes + "; give two 2-D images, or two 3-D ones");
  for (const Reader * reader : { &reference, &prediction })
  {
    CheckShape(*reader, scoring);
    CheckMemory(*reader, 2 * PixelBytes(reader->GetHeader()));
    if (const Family family = FormatOf(reader->GetPath()).family; !KeepsPlace(family) && first.size != second.size)
      throw Failure(Text(sizes, ", and ", FamilyName(family), " cannot say where a crop lies; give them one size"));
    try
    {
      CheckValuesFit(scoring.foreground, reader->GetHeader().type);
    }
    catch (const Failure & failure)
    {
      throw Failure(Text(reader->GetPath(), ": ", failure.what()));
    }
  }
}

/** Gives an image whose format keeps no place in space what it lacks of the other's grid, which has the same size. */
void
BorrowGrid(const Path & file, Geometry & geometry, const Geometry & other, const Scoring & scoring)
{
  if (KeepsPlace(FormatOf(file).family))
    return;
  // A file without a resolution reads as 1 by 1, and a TIFF rounds what it stores to float32.
  const auto isOne = [](double spacing) { return std::abs(spacing - 1) < 1e-6; };
  const Triple own = geometry.spacing;
  const bool hasSpacing = scoring.sampling.empty() && !(isOne(own[0]) && isOne(own[1]));
  geometry = other;
  if (hasSpacing)
    geometry.spacing = { own[0], own[1], other.spacing[2] };
}

std::set<LabelChoice>
UnusedTolerances(const std::vector<Row> & rows, const LabelNames & names, const Tolerances & tolerances)
{
  std::set<LabelChoice> unused;
  for (const auto & [label, name] : names)
    if (tolerances.ofLabels.count(name) > 0)
      unused.insert(name);
  for (const auto & [choice, tolerance] : tolerances.ofLabels)
    if (std::holds_alternative<std::int64_t>(choice))
      unused.insert(choice);
  for (const Row & row : rows)
  {
    const std::int64_t label = row.metrics.labels.reference;
    unused.erase(label);
    if (const auto named = names.find(label); named != names.end())
      unused.erase(named->second);
  }
  return unused;
}

/** 3D Slicer numbers segments in the order in which they were made, so two files easily differ. */
void
WarnIfNumberedApart(const LoadedCase & loaded, Reporter & reporter)
{
  const LabelNames & others = loaded.prediction.names;
  for (const auto & [label, name] : loaded.reference.names)
  {
    if (const auto same = others.find(label); same != others.end() && same->second == name)
      continue;
    for (const auto & [otherLabel, otherName] : others)
      if (otherName == name)
      {
        reporter.Warn(Text('"',
                           name,
                           "\" is label ",
                           label,
                           " in ",
                           loaded.files.reference,
                           " and ",
                           otherLabel,
                           " in ",
                           loaded.files.prediction,
                           ", and labels are compared by number; match them with --pair"));
        return;
      }
  }
}

/** Sets `label` unless it only stands for a name that the file lacks, and returns its name or nothing. */
std::string
Identify(std::int64_t number, const LabelChoice * choice, const LabelNames & names, std::optional<std::int64_t> & label)
{
  const auto named = names.find(number);
  if (named == names.end() && choice != nullptr && std::holds_alternative<std::string>(*choice))
    return std::get<std::string>(*choice);
  label = number;
  return named == names.end() ? "" : named->second;
}
} // namespace

LoadedCase
ReadCase(const CaseFiles & files, const Scoring & scoring, Reporter & reporter)
{
  const ItkWarnings warnings(reporter);
  const Reader reference(files.reference);
  const Reader prediction(files.prediction);
  CheckHeaders(files, reference, prediction, scoring);
  LoadedCase loaded{ files,
                     { reference.GetHeader(), reference.GetLabelNames() },
                     { prediction.GetHeader(), prediction.GetLabelNames() },
                     {} };
  Volume & first = loaded.reference.volume;
  Volume & second = loaded.prediction.volume;
  BorrowGrid(files.prediction, second.geometry, first.geometry, scoring);
  BorrowGrid(files.reference, first.geometry, second.geometry, scoring);
  loaded.options = OptionsFor(loaded, scoring, reporter);
  first.pixels = reference.Read().pixels;
  second.pixels = prediction.Read().pixels;

  WarnOfSpacing(reference, scoring, reporter);
  WarnOfSpacing(prediction, scoring, reporter);
  if (const std::string shear = DescribeShear(loaded.options.referencePlacement->directions); !shear.empty())
    reporter.Warn(Text(files.reference, ": ", shear));
  if (scoring.pairs.empty())
    WarnIfNumberedApart(loaded, reporter);
  return loaded;
}

ScoredCase
ScoreCase(const LoadedCase & loaded, const Scoring & scoring, Reporter & reporter)
{
  const View reference = ViewOf(loaded.reference.volume);
  ScoredCase scored{
    loaded.files, scoring.sampling.empty() ? reference.spacing : scoring.sampling, Backend::Auto, {}, {}
  };
  std::vector<SurfaceMetrics> metrics;
  try
  {
    scored.backend =
      SurfaceDistances(
        reference, ViewOf(loaded.prediction.volume), metrics, loaded.options, ContextOf(scoring, reporter))
        .backend;
  }
  catch (const Error & error)
  {
    throw Failure(Cannot(loaded.files) + OneLine(error.what()));
  }
  if (metrics.empty())
    reporter.Warn(Text("neither ", loaded.files.reference, " nor ", loaded.files.prediction, " has a label"));

  for (std::size_t at = 0; at < metrics.size(); ++at)
  {
    const PairChoice * pair = scoring.pairs.empty() ? nullptr : &scoring.pairs.at(at);
    Row & row = scored.rows.emplace_back();
    row.metrics = metrics[at];
    const LabelPair & labels = row.metrics.labels;
    row.name = Identify(labels.reference, pair ? &pair->reference : nullptr, loaded.reference.names, row.label);
    const std::string otherName =
      Identify(labels.prediction, pair ? &pair->prediction : nullptr, loaded.prediction.names, row.predictionLabel);
    if (row.name.empty())
      row.name = otherName;
  }
  scored.unusedTolerances = UnusedTolerances(scored.rows, loaded.reference.names, scoring.tolerances);
  return scored;
}
} // namespace gpudistance::app
