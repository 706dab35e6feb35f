#include "Commands/Shared/ReshapeCommand.h"
#include "Support/LabelChoice.h"
#include "Support/Lengths.h"
#include "Support/Numbers.h"

#include "gpudistance/Morphology.h"
#include "itksys/SystemTools.hxx"

#include <fmt/ranges.h>

#include <algorithm>

namespace gpudistance::app
{
namespace
{
/** The value of `--mm`, as the user typed it. */
struct TypedRadii
{
  std::vector<TypedLength> lengths;
  /** The axis of each length. It is empty unless the axes were named. */
  std::vector<std::size_t> axes;
};

std::size_t
ParseAxis(const std::string & option, const std::string & name)
{
  for (std::size_t axis = 0; axis < AxisNames.size(); ++axis)
    if (itksys::SystemTools::LowerCase(name) == std::string(1, AxisNames[axis]))
      return axis;
  throw UsageError("{} names \"{}\"; name the axes x, y or z, and choose labels with --label", option, name);
}

TypedRadii
ParseRadii(const std::string & option, const std::string & text)
{
  TypedRadii radii;
  if (text.find('=') == std::string::npos)
    for (const std::string & item : SplitList(option, text))
      radii.lengths.push_back(ParseLength(option, item));
  else
    for (const auto & [name, length] : SplitAssignments(option, text, "AXIS=MM"))
    {
      const std::size_t axis = radii.axes.emplace_back(ParseAxis(option, name));
      if (std::count(radii.axes.begin(), radii.axes.end(), axis) > 1)
        throw UsageError("{} names {} twice; give it one radius", option, name);
      radii.lengths.push_back(ParseLength(option, length));
    }
  for (const TypedLength & length : radii.lengths)
    if (!std::isfinite(length.number) || length.number < 0)
      throw UsageError("{} has the radius {:g}; give a finite one of 0 or more", option, length.number);
  CheckAllOrNoneHaveUnits(option, radii.lengths);
  return radii;
}

/** Returns the radii for one image, in its unit. */
std::vector<double>
ResolveRadii(const TypedRadii & typed, const Reader & reader, const Settings & settings)
{
  const Geometry & geometry = reader.GetHeader().geometry;
  const std::size_t count = typed.lengths.size();
  if (typed.axes.empty() && count != 1 && !AxesFor(count, SizeOf(geometry)))
    throw UsageError(
      "--mm has {} numbers, and {} is {}-D; give one radius or one for each axis, and write decimals with a point",
      count,
      reader.GetPath(),
      geometry.dimension);
  std::vector<double> radii(typed.axes.empty() ? count : geometry.dimension);
  for (std::size_t at = 0; at < count; ++at)
  {
    const std::size_t place = typed.axes.empty() ? at : typed.axes[at];
    if (place >= radii.size())
      throw UsageError("--mm names z, but {} is 2-D; name only x and y", reader.GetPath());
    radii[place] = InUnit("--mm", typed.lengths[at], UnitOf(geometry, settings));
  }
  return radii;
}

/** Opens or closes labels. */
class MorphologyCommand : public ReshapeCommand
{
public:
  using Job = Report (*)(const ConstView &, const View &, const MorphologyOptions &, const Context &);

  MorphologyCommand(const std::string & word, const std::string & description, Job job)
    : ReshapeCommand(word, description)
    , m_Job(job)
  {
    Option & mm = Add("--mm R|X,Y,Z|AXIS=R,...",
                      "The ball's radius in millimetres, or with a unit as in 5um. For an ellipsoid, give a radius "
                      "for each axis (3,3,1), or name axes (x=3,y=3). An axis that is not named gets 0.");
    mm.Parses(m_Typed, ParseRadii).isRequired = true;
    mm.continuesList = LooksLikeLengths;
    AddImageOptions("Change only these labels, given by number or name.");
  }

private:
  void
  Prepare(const Reader & reader) override
  {
    m_Radii = ResolveRadii(m_Typed, reader, settings);
    ReshapeCommand::Prepare(reader);
  }

  [[nodiscard]] Result
  Describe(const Volume & labels) const override
  {
    const std::string title = Message("labels {} by {:g} {}, and the old outline",
                                      Closes() ? "closed" : "opened",
                                      fmt::join(m_Radii, " x "),
                                      UnitText(UnitOf(labels.geometry, settings)));
    return { { labels.geometry, labels.type, 1, nullptr }, true, title };
  }

  [[nodiscard]] Report
  Call(const View & labels, const Result & result, const Context & context) const override
  {
    return m_Job(labels, ViewOf(result.image), OptionsFor(settings.foreground.labels), context);
  }

  Result
  Compute(LabelInput & input, const Reporter & reporter) override
  {
    input.WarnIfLacks(Target::Foreground, "nothing changes", reporter);
    // An opening adds no voxel, so segments cannot come to overlap.
    if (!Closes() || !MayOverlap(input))
      return Measure(input, reporter);
    const auto close = [&](std::int64_t label, const View & alone, const View & closed, const Context & context)
    { return m_Job(alone, closed, OptionsFor({ label }), context); };
    return ChangeEachSegment(input, reporter, { close });
  }

  [[nodiscard]] bool
  Closes() const
  {
    return name == "close";
  }

  [[nodiscard]] MorphologyOptions
  OptionsFor(const std::vector<Value> & labels) const
  {
    MorphologyOptions ball;
    ball.radii = m_Radii;
    ball.background = settings.foreground.background;
    ball.labels = labels;
    // Reading has checked the labels. A segment may be empty, or lie in another layer.
    ball.allowsAbsentLabels = true;
    return ball;
  }

  Job m_Job;
  TypedRadii m_Typed;
  std::vector<double> m_Radii;
};
} // namespace

std::unique_ptr<Command>
MakeOpen()
{
  return std::make_unique<MorphologyCommand>(
    "open", "Remove the parts of each label into which a ball does not fit.", Opening);
}

std::unique_ptr<Command>
MakeClose()
{
  return std::make_unique<MorphologyCommand>(
    "close", "Fill the holes and gaps in each label into which a ball does not fit.", Closing);
}
} // namespace gpudistance::app
