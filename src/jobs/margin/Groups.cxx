#include "jobs/margin/Groups.h"
#include "base/Axes.h"
#include "base/Message.h"
#include "geometry/Space.h"
#include "gpudistance/Labels.h"
#include "labels/Rounding.h"

#include <algorithm>
#include <iomanip>
#include <set>

namespace gpudistance
{
namespace
{
/** The limits of a step, in units of the margin. Without shear, all steps whose half is longer than the margin have the
 * same effect, so LongestStep stands for them all, and for a margin of 0. */
constexpr double ShortestStep = 1e-60;
constexpr double LongestStep = 4;

/** `spacing` is the distance from one plane of voxels to the next. */
bool
Moves(double margin, double spacing, bool isFromSurface)
{
  return std::abs(margin) * MarginSlack >= (isFromSurface ? spacing / 2 : spacing);
}

/** Returns the distance between neighbouring planes of voxels across an axis, as a share of its spacing. */
double
ShareAcross(const Domain & domain, int axis)
{
  const std::vector<int> axes = domain.ActiveAxes();
  const auto place = std::find(axes.begin(), axes.end(), axis);
  if (place == axes.end() || !domain.IsSheared())
    return 1;
  return MakeMetric(std::vector<double>(domain.size.size(), 1), domain.directions, axes)
    .Height(static_cast<int>(place - axes.begin()));
}

/** Returns the margins of the measured axes. */
std::vector<double>
UsedMargins(const Margins & margins, const Domain & domain)
{
  const std::size_t rank = domain.size.size();
  if (margins.low.size() != rank || margins.high.size() != rank)
    throw InvalidArgument(
      Message("there are ", margins.low.size(), " low and ", margins.high.size(), " high margins for ", rank, " axes"));
  std::vector<double> used;
  for (std::size_t axis = 0; axis < rank; ++axis)
    if (domain.measured[axis])
      used.insert(used.end(), { margins.low[axis], margins.high[axis] });
  return used;
}

void
ChooseSteps(MarginGroup & group)
{
  Domain & domain = group.spec.domain;
  const Margins & margins = group.margins;
  std::set<double> spacings;
  // On a sheared grid, a step along one axis may undo part of a step along another, so every margin may count.
  Domain moving = domain;
  for (std::size_t axis = 0; axis < domain.size.size(); ++axis)
    moving.measured[axis] = domain.measured[axis] && (margins.low[axis] != 0 || margins.high[axis] != 0);
  const bool isSheared = moving.IsSheared();
  const double longest = isSheared ? ForbiddenStep : LongestStep;
  for (std::size_t axis = 0; axis < domain.size.size(); ++axis)
  {
    const auto step = [&](double margin)
    {
      const bool moves =
        domain.measured[axis] && (isSheared ? margin != 0 : Moves(margin, domain.spacing[axis], group.isFromSurface));
      return moves ? std::clamp(domain.spacing[axis] / std::abs(margin), ShortestStep, longest) : longest;
    };
    // The high side grows over voxels whose site lies before them, and shrinks from voxels whose site lies after them.
    group.stepBefore.push_back(step((group.grows ? margins.high : margins.low)[axis]));
    group.stepAfter.push_back(step((group.grows ? margins.low : margins.high)[axis]));
    if (domain.measured[axis] && domain.size[axis] > 1)
      spacings.insert(domain.spacing[axis]);
    domain.spacing[axis] = std::min(group.stepBefore[axis], group.stepAfter[axis]);
    domain.measured[axis] = domain.spacing[axis] < longest && domain.size[axis] > 1;
  }
  group.hasEqualSpacing = spacings.size() <= 1;
  group.isFromSurface = group.isFromSurface && !domain.ActiveAxes().empty();
}

void
CompareSteps(MarginGroup & group)
{
  std::set<double> steps;
  for (std::size_t axis = 0; axis < group.stepBefore.size(); ++axis)
    if (group.spec.domain.measured[axis])
    {
      steps.insert(group.stepBefore[axis]);
      group.isAsymmetric = group.isAsymmetric || group.stepBefore[axis] != group.stepAfter[axis];
    }
  group.hasEqualSteps = steps.size() <= 1 && !group.isAsymmetric;
}

void
SelectLabels(MarginGroup & group, const Layout & image)
{
  group.selection = Select(Target::Foreground, group.values, image);
  CheckNotBackground(group.values, image, "move");
  if (image.isBool)
    group.values.labels = { 1 - LabelKey(group.values.background, image, "background value") };
}

/** Returns the number in the first type that holds it, so that equal numbers compare as equal. */
template <typename T>
Value::Number
InFirstType(T number)
{
  if (Holds<std::int64_t>(number))
    return static_cast<std::int64_t>(number);
  if (Holds<std::uint64_t>(number))
    return static_cast<std::uint64_t>(number);
  return number;
}

/** Returns a copy of `common` for each distinct set of margins, with its labels, in the order of first mention. */
std::vector<MarginGroup>
GroupLabels(const MarginGroup & common, const MarginOptions & options)
{
  if (!options.labels.empty() || !options.margins.low.empty() || !options.margins.high.empty())
    throw InvalidArgument("margins by label choose the labels themselves; give no other labels or margins with them");
  std::vector<MarginGroup> groups;
  std::set<Value::Number> seen;
  for (const LabelMargins & own : options.labelMargins)
  {
    const Value label = RoundLabel(own.label);
    const auto checkIsNew = [&](auto number)
    {
      if (!std::isnan(static_cast<double>(number)) && !seen.insert(InFirstType(number)).second)
        throw InvalidArgument(Message("label ", number, " has two margins; give it one"));
    };
    std::visit(checkIsNew, label.GetNumber());
    const auto isAlike = [&](const MarginGroup & group)
    { return group.margins.low == own.margins.low && group.margins.high == own.margins.high; };
    const auto found = std::find_if(groups.begin(), groups.end(), isAlike);
    MarginGroup & group = found != groups.end() ? *found : groups.emplace_back(common);
    group.margins = own.margins;
    group.values.labels.push_back(label);
  }
  return groups;
}

std::string
NameOf(std::size_t axis, const MarginOptions & options)
{
  return axis < options.axisNames.size() ? options.axisNames[axis] : AxisName(axis);
}
} // namespace

std::int64_t
MarginGroup::ReachAlong(int axis, bool upwards) const
{
  const double steps = MarginSlack / (upwards ? stepBefore : stepAfter)[axis] / ShareAcross(spec.domain, axis);
  const auto reach = static_cast<std::int64_t>(Min<double>(steps + (isFromSurface ? 0.5 : 0), 2 * MaximumSide));
  return spec.domain.measured[axis] ? reach : 0;
}

Domain
GridOf(const ConstView & input, const MarginOptions & options)
{
  Domain domain = CheckDomain(input.size, input.spacing, options.batchAxes);
  domain.SetDirections(input.directions);
  return domain;
}

MarginGroup
Reordered(MarginGroup group, const AxisOrder & order)
{
  group.spec.Reorder(order);
  group.stepBefore = order.Apply(group.stepBefore);
  group.stepAfter = order.Apply(group.stepAfter);
  return group;
}

void
CheckMargins(const std::vector<double> & margins)
{
  bool grows = false, shrinks = false;
  for (const double margin : margins)
  {
    if (!std::isfinite(margin))
      throw InvalidArgument(Message("a margin is ", margin, "; give finite ones"));
    grows = grows || margin > 0;
    shrinks = shrinks || margin < 0;
  }
  if (grows && shrinks)
    throw InvalidArgument("the margins have mixed signs; grow and shrink in two steps");
}

std::vector<MarginGroup>
PlanGroups(const ConstView & input, const MarginOptions & options, const OptionNames & names)
{
  MarginGroup common;
  common.values.background = options.background;
  common.values.labels = options.labels;
  common.values = WithRoundedLabels(common.values);
  common.spec.domain = GridOf(input, options);
  common.margins = options.margins;
  if (options.boundary == Boundary::Contour)
    throw InvalidArgument("a margin has no contour boundary; choose between, for voxel centres, or surface");
  common.isFromSurface = options.boundary == Boundary::Surface;
  if (options.batchAxes.empty() && !options.allAxesAreSpatial)
    CheckSpatialAxes(input.size, names);
  std::vector<MarginGroup> groups = options.labelMargins.empty() ? std::vector{ common } : GroupLabels(common, options);

  std::vector<double> all;
  for (const MarginGroup & group : groups)
    for (const double margin : UsedMargins(group.margins, group.spec.domain))
      all.push_back(margin);
  CheckMargins(all);
  const Layout image = CheckView(input, input.size, "input");
  CheckReal(image, "a margin");
  for (MarginGroup & group : groups)
  {
    group.grows = *std::min_element(all.begin(), all.end()) >= 0;
    group.spec.image = image;
    ChooseSteps(group);
    CompareSteps(group);
    SelectLabels(group, image);
  }
  return groups;
}

std::vector<std::string>
WarnOfMargins(const std::vector<MarginGroup> & groups,
              const ConstView & input,
              const MarginOptions & options,
              const char * tooSmall)
{
  std::vector<std::string> warnings;
  if (const std::string & oblique = groups.front().margins.warning; !oblique.empty())
    warnings.push_back(oblique);

  std::vector<std::string> stuck;
  const Domain grid = GridOf(input, options);
  for (const int axis : grid.ActiveAxes())
  {
    const double spacing = grid.spacing[axis] * ShareAcross(grid, axis);
    std::set<double> margins;
    for (const MarginGroup & group : groups)
      margins.insert({ group.margins.low[axis], group.margins.high[axis] });
    for (const double margin : margins)
      if (margin != 0 && !Moves(margin, spacing, options.boundary == Boundary::Surface))
        stuck.push_back(
          Message(std::setprecision(6), margin, " along ", NameOf(axis, options), " (spacing ", spacing, ')'));
  }
  if (!stuck.empty())
    warnings.push_back(Message(tooSmall, ": ", Join(stuck, ", ")));
  return warnings;
}

void
WarnIfCutOff(const Padding & needed, const MarginOptions & options, const OptionNames & names, Report & report)
{
  std::vector<std::string> axes;
  for (std::size_t axis = 0; axis < needed.low.size(); ++axis)
    if (needed.low[axis] > 0 || needed.high[axis] > 0)
      axes.push_back(NameOf(axis, options));
  if (!axes.empty())
    report.warnings.push_back(
      Message("the margin is cut off at the image's edge along ", Join(axes, ", "), "; ", names.makeRoom));
}
} // namespace gpudistance
