#include "Compare/Clearances.h"

#include "Compare/Grids.h"
#include "Compare/Names.h"
#include "Compare/Painting.h"
#include "Input/LabelInput.h"
#include "Segments/Layers.h"
#include "Support/AsPixel.h"

#include <algorithm>
#include <iterator>

namespace gpudistance::app
{
namespace
{
/** The labels of one image that have voxels, among which the user chooses. */
class PresentLabels
{
public:
  PresentLabels(const Segmentation & side, const Value & background)
    : m_Side(side)
    , m_Labels(side.volume.pixels ? LabelsIn(side.volume) : std::set<std::int64_t>())
  {
    for (std::size_t at = 0; at < side.runs.size(); ++at)
      if (!side.runs[at].empty())
        m_Labels.insert(side.segments[at].number);
    if (const auto label = AsPixel<std::int64_t>(background))
      m_Labels.erase(*label);
  }

  [[nodiscard]] const std::set<std::int64_t> &
  All() const
  {
    return m_Labels;
  }

  [[nodiscard]] std::int64_t
  Only() const
  {
    if (m_Labels.size() != 1)
      throw Failure("{} has {}; {}",
                    m_Side.file,
                    Text(),
                    m_Labels.empty() ? "there is nothing to measure from" : "choose the structure with --label");
    return *m_Labels.begin();
  }

  [[nodiscard]] std::int64_t
  Find(const std::string & option, const LabelChoice & choice) const
  {
    const auto * const name = std::get_if<std::string>(&choice);
    if (name == nullptr && m_Side.isMaskFolder)
      throw Failure("{} names label {}, and the masks in {} have no numbers; give a mask's name",
                    option,
                    ChoiceText(choice),
                    m_Side.file);
    const std::vector<std::int64_t> numbers =
      name != nullptr ? NumbersNamed(m_Side.segments, *name) : std::vector{ std::get<std::int64_t>(choice) };
    const std::string start =
      Message(name != nullptr ? "{} names \"{}\"" : "{} names label {}", option, ChoiceText(choice));
    if (numbers.size() > 1)
      throw Failure("{}, which in {} is {} and {}; give a number", start, m_Side.file, numbers[0], numbers[1]);
    if (numbers.empty() || m_Labels.count(numbers.front()) == 0)
      throw Failure("{}, which {} {}; that has {}",
                    start,
                    name != nullptr && !numbers.empty() ? "is empty in" : "is not in",
                    m_Side.file,
                    Text());
    return numbers.front();
  }

private:
  /** Lists the first labels, for a message. */
  [[nodiscard]] std::string
  Text() const
  {
    constexpr std::size_t mostShown = 20;
    std::string text;
    std::size_t shown = 0;
    for (const std::int64_t label : m_Labels)
    {
      if (shown++ == mostShown)
        return Message("{} and {} more", text, m_Labels.size() - mostShown);
      const std::string name = NameOf(m_Side, label);
      text += text.empty() ? "" : ", ";
      text +=
        name.empty() ? std::to_string(label) : Message(m_Side.isMaskFolder ? "\"{1}\"" : "{0} (\"{1}\")", label, name);
    }
    return text.empty() ? "only background" : text;
  }

  const Segmentation & m_Side;
  std::set<std::int64_t> m_Labels;
};

/** Opens the images as a case. If they do not line up, the error calls them what this command does. */
LoadedCase
Open(const ClearanceRequest & request, const Reporter & reporter)
{
  try
  {
    return OpenImages({ "", request.image, request.other }, request.reading, 0, reporter);
  }
  catch (const CannotCompare & failure)
  {
    std::string cause = failure.GetCause();
    const auto rename = [&](const std::string & from, const std::string & to)
    {
      if (const std::size_t at = cause.find(from); at != std::string::npos)
        cause.replace(at, from.size(), to);
    };
    rename("\n  reference:  ", "\nIN: ");
    rename("\n  prediction: ", "\nOTHER: ");
    rename("compare voxel by voxel", "line them up voxel by voxel");
    throw Failure("cannot measure from {} to {}: {}", request.image, request.other, OneLine(cause));
  }
}

void
WarnOfEmptyMasks(const Segmentation & side, const Reporter & reporter)
{
  std::string names;
  for (std::size_t at = 0; side.isMaskFolder && at < side.runs.size(); ++at)
    if (side.runs[at].empty())
      names += Message("{}\"{}\"", names.empty() ? "" : ", ", side.segments[at].name);
  if (!names.empty())
    reporter.Warn("{} has empty masks, which get no row: {}", side.file, names);
}

/** `own` is the structure's label, if the other labels are those of the same image. */
std::vector<std::int64_t>
ChooseOthers(const ClearanceRequest & request,
             const Segmentation & side,
             const PresentLabels & present,
             std::optional<std::int64_t> own)
{
  std::vector<std::int64_t> labels;
  if (request.others.empty())
    std::remove_copy(present.All().begin(), present.All().end(), std::back_inserter(labels), own);
  const std::set<std::string> names = NamesOf(side.segments);
  std::vector<PairChoice> chosen;
  for (const std::string & part : SplitNames(request.others, names))
    if (IsName(part) && names.count(part) > 0)
      chosen.push_back({ part, part, "--to" });
    else
      AddLabels(chosen, "--to", part);
  for (const PairChoice & choice : chosen)
  {
    const std::int64_t label = present.Find("--to", choice.reference);
    if (label == own)
      throw Failure("--to names {}, which is the structure to measure from; leave it out",
                    ChoiceText(choice.reference));
    if (std::count(labels.begin(), labels.end(), label) == 0)
      labels.push_back(label);
  }
  return labels;
}

Structure
StructureOf(const Segmentation & side, std::int64_t label)
{
  return { side.isMaskFolder ? std::nullopt : std::optional(label), NameOf(side, label) };
}

/** Calls the engine once for each layer that has some of the labels. */
void
MeasureRows(const LoadedCase & loaded,
            const std::vector<std::int64_t> & labels,
            const Reporter & reporter,
            Clearances & found)
{
  std::map<Painting, std::vector<std::size_t>> layers;
  for (const std::int64_t label : labels)
  {
    layers[PaintingFor(loaded.prediction, { label })].push_back(found.rows.size());
    found.rows.emplace_back(StructureOf(loaded.prediction, label), ClearanceRow());
  }
  const Painting own = PaintingFor(loaded.reference, { found.options.label });
  const Volume image = Paint(loaded.reference, own, std::nullopt);
  std::size_t done = 0;
  std::set<std::string> warned;
  for (const auto & [painting, places] : layers)
  {
    ClearanceOptions options = found.options;
    for (const std::size_t place : places)
      options.labels.push_back(labels[place]);
    const Context context = ContextOf(found.request.reading, reporter.ForPart(done++, layers.size()));
    std::vector<ClearanceRow> rows;
    const Report report =
      found.request.other.empty() && painting == own
        ? Clearance(ViewOf(image), rows, options, context)
        : Clearance(ViewOf(image), ViewOf(Paint(loaded.prediction, painting, std::nullopt)), rows, options, context);
    found.backend = report.backend;
    for (const std::string & warning : report.warnings)
      if (warned.insert(warning).second)
        reporter.Warn("{}: {}", found.request.image, warning);
    for (std::size_t at = 0; at < places.size(); ++at)
      found.rows[places[at]].second = std::move(rows.at(at));
  }
}
} // namespace

Clearances
MeasureClearances(const ClearanceRequest & request, const Reporter & reporter)
{
  CheckBackend(request.reading.context);
  reporter.onProgress("reading", std::nullopt);
  LoadedCase loaded = Open(request, reporter);
  Clearances found;
  found.request = request;
  found.unit = loaded.unit;
  found.frame = FrameOf(loaded);
  ClearanceOptions & options = found.options;
  options.background = loaded.options.background;
  options.sampling = loaded.options.sampling;
  options.placement = loaded.options.referencePlacement;
  options.otherPlacement = loaded.options.predictionPlacement;
  options.ignoreGeometry = loaded.options.ignoreGeometry;
  options.ignoresShear = loaded.options.ignoresShear;
  options.millimetresPerUnit = loaded.options.millimetresPerUnit;
  options.inside = request.inside;
  options.quantiles = request.quantiles;
  if (const std::optional<TypedLength> & margin = request.margin)
    options.margin = margin->unit ? InUnit("--margin", *margin, loaded.unit) : margin->number;

  ReadImages(loaded, request.reading, reporter);
  const PresentLabels own(loaded.reference, options.background);
  options.label =
    request.label ? own.Find(request.reading.segments.empty() ? "--label" : "--segment", *request.label) : own.Only();
  found.from = StructureOf(loaded.reference, options.label);
  const std::vector<std::int64_t> labels =
    request.other.empty()
      ? ChooseOthers(request, loaded.reference, own, options.label)
      : ChooseOthers(request, loaded.prediction, PresentLabels(loaded.prediction, options.background), std::nullopt);
  if (request.others.empty())
    WarnOfEmptyMasks(loaded.prediction, reporter);
  if (labels.empty())
    reporter.Warn("{} has no {}, so there is nothing to measure to",
                  loaded.prediction.file,
                  request.other.empty() ? "other label" : "label");
  try
  {
    MeasureRows(loaded, labels, reporter, found);
  }
  catch (const Error & error)
  {
    throw Failure("cannot measure the clearance in {}: {}", request.image, OneLine(error.what()));
  }
  return found;
}
} // namespace gpudistance::app
