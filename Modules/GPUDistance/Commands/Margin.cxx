#include "Commands/Shared/Margins.h"
#include "Commands/Shared/ReshapeCommand.h"
#include "IO/Nrrd/SegmentationGrid.h"
#include "Support/Numbers.h"
#include "Support/System.h"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
/** The margins of all the labels, in all directions. */
std::set<double>
AllMargins(const MarginOptions & options)
{
  std::set<double> all;
  const auto add = [&](const Margins & margins)
  {
    all.insert(margins.low.begin(), margins.low.end());
    all.insert(margins.high.begin(), margins.high.end());
  };
  if (options.labelMargins.empty())
    add(options.margins);
  for (const LabelMargins & own : options.labelMargins)
    add(own.margins);
  return all;
}

bool
Grows(const MarginOptions & options)
{
  const std::set<double> all = AllMargins(options);
  return all.upper_bound(0) != all.end();
}

/** Writes the margin, or the range of several, such as `3 to 10`. */
std::string
RangeText(const MarginOptions & options)
{
  const std::set<double> all = AllMargins(options);
  const std::string least = NumberText(all.empty() ? 0 : *all.begin());
  return all.size() > 1 ? least + " to " + NumberText(*all.rbegin()) : least;
}

/** Narrows the options to one label. */
MarginOptions
OptionsFor(std::int64_t label, MarginOptions options)
{
  std::vector<LabelMargins> & margins = options.labelMargins;
  if (margins.empty())
    options.labels = { label };
  const auto isOfAnother = [&](const LabelMargins & own) { return AsPixel<std::int64_t>(own.label) != label; };
  margins.erase(std::remove_if(margins.begin(), margins.end(), isOfAnother), margins.end());
  return options;
}

/** Grows or shrinks labels. */
class MarginCommand : public ReshapeCommand
{
public:
  MarginCommand()
    : ReshapeCommand("margin", "Grow or shrink labels by a distance in millimetres.")
  {
    Option & mm =
      Add("--mm M|X,Y,Z|NAME=M,...",
          "The margin in millimetres, or with a unit as in 5um. A negative margin shrinks. Give one number for all "
          "directions, or name axes (x=3,z=10), sides of the patient (left=5,right=10) or labels (1=3,2=5). A list "
          "without names has one number for each axis, or six for left, right, anterior, posterior, inferior and "
          "superior.");
    mm.Parses(m_Typed, ParseMargins).isRequired = true;
    mm.continuesList = LooksLikeLengths;
    Add("--boundary between|surface",
        "Measure the margin between voxel centres (default), or from the surface half-way between voxels.")
      .Chooses(m_Margin.boundary, { Boundary::Between, Boundary::Surface });
    Add("--overwrite", "Let the chosen labels grow over the other labels too.").Sets(m_Margin.overwrite);
    Add("--shell", "Keep only the band between a label's old edge and its new edge.").Sets(m_Margin.shell);
    Add("--pad", "Enlarge the output where the margin would pass the edge of the image.").Sets(m_Pad);
    AddImageOptions("Grow or shrink only these labels, given by number or name.");
  }

private:
  void
  CheckOptions() override
  {
    ReshapeCommand::CheckOptions();
    const Foreground & foreground = settings.foreground;
    if (!m_Typed.ofLabels.empty() &&
        !(foreground.labels.empty() && settings.labelNames.empty() && settings.segments.empty()))
      throw UsageError("--mm names labels, and so chooses which ones move; leave --label and --segment out");
    for (const auto & margin : m_Typed.ofLabels)
      if (const auto * label = std::get_if<std::int64_t>(&margin.first))
        CheckIsNoBackground(*label, foreground.background);
  }

  void
  Prepare(const Reader & reader) override
  {
    ResolveTypedMargins(m_Typed, reader, settings, m_Margin);
    m_Margin.background = settings.foreground.background;
    ReshapeCommand::Prepare(reader);
  }

  [[nodiscard]] Result
  Describe(const Volume & labels) const override
  {
    const std::string title = Message("{} a margin of {} {}{}, and the old outline",
                                      m_Margin.shell ? "the shell of" : "labels with",
                                      RangeText(m_Margin),
                                      UnitText(UnitOf(labels.geometry, settings)),
                                      m_Margin.boundary == Boundary::Surface ? " from the surface" : "");
    return { { labels.geometry, labels.type, 1, nullptr }, true, title };
  }

  [[nodiscard]] Report
  Call(const View & labels, const Result & result, const Context & context) const override
  {
    return Margin(labels, ViewOf(result.image), OptionsForChosen(), context);
  }

  Result
  Compute(LabelInput & input, const Reporter & reporter) override
  {
    for (const Segment & segment : input.segments)
      if (m_Typed.ofDirections.count(segment.name) > 0)
        reporter.Warn("--mm takes \"{}\" for a direction, although it is also label {} of {}; for the label, give its "
                      "number",
                      segment.name,
                      segment.number,
                      inputFile);
    if (m_Pad)
      Pad(input);
    input.WarnIfLacks(Target::Foreground, "nothing changes", reporter);
    return Grows(m_Margin) && MayOverlap(input) ? GrowEachSegment(input, reporter) : Measure(input, reporter);
  }

  [[nodiscard]] MarginOptions
  OptionsForChosen() const
  {
    MarginOptions chosen = m_Margin;
    if (chosen.labelMargins.empty())
      chosen.labels = settings.foreground.labels;
    return chosen;
  }

  /** Enlarges `box`, which the image `labels` covers, until it holds all that the margin grows. */
  [[nodiscard]] Box
  WithRoom(Box box, const Volume & labels, const MarginOptions & margin) const
  {
    const Padding padding = PaddingForMargin(ViewOf(labels, settings), margin, ContextOf(settings));
    for (std::size_t axis = 0; axis < padding.low.size(); ++axis)
    {
      box.first[axis] -= padding.low[axis];
      box.last[axis] += padding.high[axis];
    }
    return box;
  }

  /** Enlarges the input until the margin stays inside it. */
  void
  Pad(LabelInput & input) const
  {
    const Volume unpadded = input.stored;
    Box box = BoxOf(unpadded.geometry);
    for (unsigned int layer = 0; layer < unpadded.components; ++layer)
      if (const std::optional<Volume> labels = input.LayerIfChosen(layer))
        box = Union(box, WithRoom(BoxOf(unpadded.geometry), *labels, OptionsForChosen()));

    const Geometry padded = input.stored.geometry = input.labels.geometry = GeometryOf(box, unpadded.geometry);
    if (*std::max_element(padded.size.begin(), padded.size.end()) > MaximumSide ||
        BytesNeeded(input) > static_cast<double>(MemoryBytes()))
      throw Failure(
        "--pad would enlarge {} to {} voxels, which is too large; give a smaller margin, or leave --pad out",
        inputFile,
        SizeText(padded));
    input.stored = CutOut(unpadded, box, m_Margin.background);
    input.labels = input.Flatten(input.stored);
    MoveFirstVoxel(input.fields, box.first);
  }

  /** Grows each chosen segment as if it were alone. */
  Result
  GrowEachSegment(LabelInput & input, const Reporter & reporter) const
  {
    const auto room = [&](std::int64_t label, const Box & box, const Volume & alone)
    { return WithRoom(box, alone, OptionsFor(label, m_Margin)); };
    const auto grow = [&](std::int64_t label, const View & alone, const View & grown, const Context & context)
    { return Margin(alone, grown, OptionsFor(label, m_Margin), context); };
    return ChangeEachSegment(input, reporter, { grow, room, m_Margin.overwrite });
  }

  TypedMargins m_Typed;
  MarginOptions m_Margin;
  bool m_Pad = false;
};
} // namespace

std::unique_ptr<Command>
MakeMargin()
{
  return std::make_unique<MarginCommand>();
}
} // namespace gpudistance::app
