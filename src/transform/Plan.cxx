#include "transform/Plan.h"

#include <algorithm>

namespace gpudistance
{
namespace
{
/** Each arithmetic holds every integer cost below its limit exactly. */
constexpr double ExactInFloat32 = 0x1p24;
constexpr double ExactInUInt32 = 0x1p31;

/** With unequal spacing the costs are rounded. A bracket that comes from a voxel `k` steps away is still right if the
 * rounding error is under `2 k`. Below the first limit, only the finest level of brackets can be wrong. That leaves
 * about five roundings a pass, which stays within 1e-6 for up to four axes. Below the second limit, the three finest
 * levels can be wrong. That leaves nine roundings, which stays within 1e-6 for three axes once the root halves it. */
constexpr double RoundedInFloat32 = 0x1p27;
constexpr double RoundedInFloat32For3Axes = 0x1p29;
constexpr std::size_t MostAxesInFloat32 = 4;

/** Squared distances stay far from the ends of float32's range up to this ratio of spacings. */
constexpr double WidestRatioInFloat32 = 1e9;

/** After the axes before `end` have been run, the values are in units of the square of the spacing returned here. */
double
UnitBefore(const Domain & domain, int end)
{
  const std::vector<int> axes = domain.ActiveAxes();
  if (axes.empty())
    return 1;
  const auto later = std::lower_bound(axes.begin(), axes.end(), end);
  return domain.spacing[later == axes.begin() ? *later : *(later - 1)];
}
} // namespace

double
LastSpacing(const Domain & domain)
{
  return UnitBefore(domain, static_cast<int>(domain.size.size()));
}

template <typename T>
Finish<T>
MakeFinish(const TransformSpec & spec)
{
  const auto power = [&](double value) { return static_cast<T>(spec.squared ? value * value : value); };
  Finish<T> finish{};
  finish.scale = power(LastSpacing(spec.domain));
  finish.limit = power(std::abs(spec.maximumDistance));
  finish.emptyPositive = spec.emptyValue ? static_cast<T>(*spec.emptyValue) : finish.limit;
  finish.emptyNegative = spec.emptyValue ? finish.emptyPositive : Finish<T>::Signed(finish.limit, true);
  return finish;
}

template Finish<float>
MakeFinish(const TransformSpec &);
template Finish<double>
MakeFinish(const TransformSpec &);

Rows
RowsAlong(int rowAxis, const Layout & image)
{
  Rows rows{};
  rows.rank = image.rank;
  for (int axis = 0; axis < image.rank; ++axis)
    rows.size[axis] = static_cast<int>(image.size[axis]);
  rows.axis = rowAxis;
  rows.length = rows.size[rowAxis];
  rows.words = CeilDivide(rows.length, WordBits);
  rows.count = image.count / Max(1, rows.length);
  return rows;
}

Rows
MakeRows(const TransformSpec & spec)
{
  int rowAxis = 0;
  for (int axis = spec.image.rank - 1; axis >= 0; --axis)
    if (spec.image.size[axis] > 1)
      rowAxis = axis;
  Rows rows = RowsAlong(rowAxis, spec.image);
  for (int axis = 0; axis < rows.rank; ++axis)
    rows.measured[axis] = spec.domain.measured[axis] && axis < spec.Axes().end;
  return rows;
}

std::int64_t
LongestColumn(const TransformSpec & spec, bool withRows)
{
  const Rows rows = MakeRows(spec);
  int longest = 1;
  for (int axis = spec.Axes().first; axis < spec.Axes().end; ++axis)
    if (rows.measured[axis] && (withRows || spec.Axes().first > 0 || axis != rows.axis))
      longest = Max(longest, rows.size[axis]);
  return longest;
}

NumberTypes
ChooseNumberTypes(const TransformSpec & spec)
{
  const Domain & domain = spec.domain;
  const std::vector<int> axes = domain.ActiveAxes();
  const int rank = static_cast<int>(domain.size.size());
  const double lastSpacing = LastSpacing(domain);
  // Every active axis but the last stores cells. In stages, the last active axis may do so too, if any axis follows it.
  const int lastUnstored = spec.stage || axes.empty() ? rank - 1 : axes.back();

  double finest = lastSpacing, coarsest = lastSpacing;
  // `extent` bounds the costs of each pass in turn, in units of that pass's squared spacing.
  double extent = 0, largestCost = 0, largestCell = 0;
  for (std::size_t k = 0; k < axes.size(); ++k)
  {
    const double spacing = domain.spacing[axes[k]];
    finest = std::min(finest, spacing);
    coarsest = std::max(coarsest, spacing);
    if (k > 0)
      extent *= std::pow(domain.spacing[axes[k - 1]] / spacing, 2);
    extent += std::pow(static_cast<double>(domain.size[axes[k]] + ColumnMargin), 2);
    largestCost = std::max(largestCost, extent);
    if (axes[k] < lastUnstored)
      largestCell = extent;
  }

  const bool equal = finest == coarsest && !spec.hasRealSites;
  const bool inFloat32 = spec.distanceType == PixelType::Float32 && coarsest / finest <= WidestRatioInFloat32 &&
                         std::isnormal(MakeFinish<float>(spec).scale);
  NumberTypes types{ Arithmetic::Float64, PixelType::Float64, inFloat32 ? PixelType::Float32 : PixelType::Float64 };
  if (equal && largestCost < ExactInUInt32)
    types.arithmetic = largestCost < ExactInFloat32 ? Arithmetic::Float32 : Arithmetic::UInt32;
  else if (!equal && inFloat32 && axes.size() <= MostAxesInFloat32 &&
           largestCost < (axes.size() <= 3 && !spec.squared ? RoundedInFloat32For3Axes : RoundedInFloat32))
    types.arithmetic = Arithmetic::Float32;

  if (inFloat32 && (!equal || types.arithmetic == Arithmetic::Float32))
    types.cell = PixelType::Float32;
  else if (inFloat32 && largestCell < std::numeric_limits<std::uint32_t>::max())
    types.cell = PixelType::UInt32;
  return types;
}

Columns
ColumnsAlong(int axis, const Layout & image)
{
  return { static_cast<int>(image.size[axis]), image.stride[axis], image.count / image.size[axis] };
}

PassTask
PassOverCells(const Layout & image, int axis, Arithmetic arithmetic, double scale, const void * source, void * target)
{
  PassTask task{};
  task.columns = ColumnsAlong(axis, image);
  task.arithmetic = arithmetic;
  task.scale = scale;
  task.bits.rows = RowsAlong(0, image);
  task.source = source;
  task.cellType = image.type;
  task.target = target;
  return task;
}

std::vector<PlannedPass>
PlanPasses(const TransformSpec & spec)
{
  const NumberTypes types = ChooseNumberTypes(spec);
  const Layout dense = DenseLayout(spec.image, nullptr, types.cell, Memory::Host);

  PassTask task{};
  task.arithmetic = types.arithmetic;
  task.bits.rows = MakeRows(spec);
  task.bits.rule = spec.rule;
  task.cellType = types.cell;
  task.squared = spec.squared;
  task.isSigned = spec.sign != Sign::None;
  task.selectedIsNegative = spec.sign != Sign::OthersAreNegative;
  task.resultType = types.result;
  task.finish32 = MakeFinish<float>(spec);
  task.finish64 = MakeFinish<double>(spec);

  std::vector<PlannedPass> passes;
  for (const int axis : spec.domain.ActiveAxes())
  {
    const bool alongRows = spec.Axes().first == 0 && axis == task.bits.rows.axis;
    if (axis < spec.Axes().first || axis >= spec.Axes().end || alongRows)
      continue;
    task.columns = ColumnsAlong(axis, dense);
    task.scale = std::pow(UnitBefore(spec.domain, axis) / spec.domain.spacing[axis], 2);
    passes.push_back({ axis, task });
  }
  if (passes.empty())
  {
    task.columns = { 1, dense.count, dense.count };
    task.scale = 1;
    passes.push_back({ -1, task });
  }
  passes.back().task.finishes = spec.Axes().end == dense.rank;
  return passes;
}
} // namespace gpudistance
