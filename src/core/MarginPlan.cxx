#include "core/MarginPlan.h"
#include "core/Axes.h"
#include "core/Labels.h"
#include "core/Message.h"
#include "core/Validation.h"
#include "gpudistance/Labels.h"

#include <algorithm>
#include <iomanip>
#include <set>

namespace gpudistance
{
namespace
{
/** A step in units of the margin. Any that is longer than the margin does as well as another, so 0 needs no case. */
constexpr double ShortestStep = 1e-60;
constexpr double LongestStep = 2;

bool
Moves(double margin, double spacing)
{
  return std::abs(margin) * MarginSlack >= spacing;
}

/** The margins of the axes that are measured. */
std::vector<double>
UsedMargins(const Margins & margins, const Geometry & geometry)
{
  const std::size_t rank = geometry.size.size();
  if (margins.low.size() != rank || margins.high.size() != rank)
    throw InvalidArgument(
      Message("there are ", margins.low.size(), " low and ", margins.high.size(), " high margins for ", rank, " axes"));
  std::vector<double> used;
  for (std::size_t axis = 0; axis < rank; ++axis)
    if (geometry.measured[axis])
      used.insert(used.end(), { margins.low[axis], margins.high[axis] });
  return used;
}

void
ChooseSteps(MarginJob & job)
{
  Geometry & geometry = job.geometry;
  const Margins & margins = job.margins;
  for (std::size_t axis = 0; axis < geometry.size.size(); ++axis)
  {
    const auto step = [&](double margin)
    {
      const bool moves = geometry.measured[axis] && Moves(margin, geometry.spacing[axis]);
      return moves ? std::max(ShortestStep, geometry.spacing[axis] / std::abs(margin)) : LongestStep;
    };
    // The high side grows over the voxels that have the object before them, and shrinks from those with an edge after.
    job.stepBefore.push_back(step((job.grows ? margins.high : margins.low)[axis]));
    job.stepAfter.push_back(step((job.grows ? margins.low : margins.high)[axis]));
    geometry.spacing[axis] = std::min(job.stepBefore[axis], job.stepAfter[axis]);
    geometry.measured[axis] = geometry.spacing[axis] < LongestStep && geometry.size[axis] > 1;
  }
}

void
ChooseTransform(MarginJob & job)
{
  job.perLabel = !job.grows;
  job.rule = job.grows ? SiteRule::Selected : SiteRule::OtherKind;
  job.tracksNearest = job.grows && job.options.labels.size() != 1;

  std::set<double> steps;
  for (int axis = 0; axis < job.endAxis; ++axis)
    if (job.geometry.measured[axis])
    {
      steps.insert(job.stepBefore[axis]);
      job.isLopsided = job.isLopsided || job.stepBefore[axis] != job.stepAfter[axis];
    }
  // Equal steps make each cost an exact integer times one factor, for which float32 is enough.
  job.distanceType = steps.size() <= 1 && !job.isLopsided ? PixelType::Float32 : PixelType::Float64;
}

/** Copies of `common` with the labels and their margins, in the order in which the margins are first listed. */
std::vector<MarginJob>
GroupLabels(const MarginJob & common, const MarginOptions & options)
{
  if (!options.labels.empty() || !options.margins.low.empty() || !options.margins.high.empty())
    throw InvalidArgument("margins by label choose the labels themselves; give no other labels or margins with them");
  std::vector<MarginJob> jobs;
  std::set<long double> seen;
  for (const LabelMargins & own : options.labelMargins)
  {
    const Value label = RoundLabel(own.label);
    const auto number = std::visit([](auto any) { return static_cast<long double>(any); }, label.GetNumber());
    if (!std::isnan(number) && !seen.insert(number).second)
      throw InvalidArgument(Message("label ", number, " has two margins; give it one"));
    const auto isAlike = [&](const MarginJob & job)
    { return job.margins.low == own.margins.low && job.margins.high == own.margins.high; };
    const auto found = std::find_if(jobs.begin(), jobs.end(), isAlike);
    MarginJob & job = found != jobs.end() ? *found : jobs.emplace_back(common);
    job.margins = own.margins;
    job.options.labels.push_back(label);
  }
  return jobs;
}

std::string
NameOf(std::size_t axis, const MarginOptions & options)
{
  return axis < options.axisNames.size() ? options.axisNames[axis] : AxisName(axis);
}
} // namespace

std::vector<MarginJob>
PlanMargins(const ConstView & input, const MarginOptions & options, const OptionNames & names)
{
  MarginJob common;
  common.options.background = options.background;
  common.options.labels = options.labels;
  common.options.batchAxes = options.batchAxes;
  common.options.squared = true;
  common.options = WithRoundedLabels(common.options);
  common.geometry = CheckGeometry(input.size, input.spacing, common.options);
  common.endAxis = static_cast<int>(input.size.size());
  common.margins = options.margins;
  if (options.batchAxes.empty() && !options.allAxesAreSpatial)
    CheckSpatialAxes(input.size, names);
  std::vector<MarginJob> jobs = options.labelMargins.empty() ? std::vector{ common } : GroupLabels(common, options);

  std::vector<double> all;
  for (const MarginJob & job : jobs)
    for (const double margin : UsedMargins(job.margins, job.geometry))
      all.push_back(margin);
  CheckMargins(all);
  for (MarginJob & job : jobs)
  {
    job.grows = *std::min_element(all.begin(), all.end()) >= 0;
    ChooseSteps(job);
    ChooseTransform(job);
  }
  return jobs;
}

void
WarnOfMargins(const std::vector<MarginJob> & jobs,
              const ConstView & input,
              const MarginOptions & options,
              Report & report)
{
  WarnIfSheared(input.directions, input.size, options.batchAxes, report);
  if (const std::string & oblique = jobs.front().margins.warning; !oblique.empty())
    report.warnings.push_back(oblique);

  std::vector<std::string> still;
  for (std::size_t axis = 0; axis < input.size.size(); ++axis)
  {
    if (input.size[axis] <= 1 || std::count(options.batchAxes.begin(), options.batchAxes.end(), axis) > 0)
      continue;
    const double spacing = input.spacing.empty() ? 1 : input.spacing[axis];
    std::set<double> margins;
    for (const MarginJob & job : jobs)
      margins.insert({ job.margins.low[axis], job.margins.high[axis] });
    for (const double margin : margins)
      if (margin != 0 && !Moves(margin, spacing))
        still.push_back(
          Message(std::setprecision(6), margin, " along ", NameOf(axis, options), " (spacing ", spacing, ')'));
  }
  if (!still.empty())
    report.warnings.push_back("a margin under the spacing moves nothing: " + Join(still, ", "));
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
