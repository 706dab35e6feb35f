// Writes features (see steps/NearestTask.h) for a run of voxels in a row at a time. Each step on the way to the sites
// is a short loop over the whole run, so that the reads of different voxels overlap and the arithmetic is vectorised.
#include "cpu/Features.h"

#include <algorithm>

namespace gpudistance::cpu
{
namespace
{
/** A longer run spreads the cost of starting each loop, and a shorter one keeps its sites in the first cache. */
constexpr int MostInRun = 256;

struct Run
{
  std::int64_t row;
  int count;
  /** The position of the run's first voxel. */
  int own[MaximumRank];
  /** For each voxel, its site's position on each measured axis, and whether it has a site. */
  int site[MaximumRank][MostInRun];
  int found[MostInRun];
};

void
FindSites(const NearestTask & task, Run & run)
{
  const SiteBits & bits = task.bits;
  const int count = run.count, first = run.own[bits.rows.axis];
  const std::int64_t length = bits.rows.length;
  std::int64_t row[MostInRun];
  std::fill_n(row, count, run.row);
  for (int axis = bits.rows.rank - 1; axis >= 0; --axis)
  {
    const int own = run.own[axis];
    const std::int64_t rowStride = task.rowStride[axis];
    if (const std::int32_t * const nearest = task.nearest[axis])
      for (int k = 0; k < count; ++k)
      {
        run.site[axis][k] = nearest[row[k] * length + first + k];
        row[k] += (run.site[axis][k] - own) * rowStride;
      }
    else if (axis != bits.rows.axis)
      std::fill_n(run.site[axis], count, own);
  }

  const int reach = bits.Reach();
  const SiteBits copy = bits;
  int * const site = run.site[bits.rows.axis];
  for (int k = 0; k < count; ++k)
  {
    const unsigned int x = first + k;
    const std::int64_t at = copy.FirstWord(row[k]) + std::int64_t{ x / WordBits } * copy.interleave;
    const Gaps gaps = GapsInWord(copy.sites[at], copy.links[at], first + k);
    site[k] = first + k + (gaps.before <= gaps.after ? -gaps.before : gaps.after);
    run.found[k] = Min(gaps.before, gaps.after) <= reach ? 1 : 0;
  }
}

template <typename T>
void
WriteRun(const NearestTask & task, const Run & run)
{
  const Rows & rows = task.bits.rows;
  const int count = run.count;
  const bool isLabel = task.feature == Feature::Label;
  const std::int64_t * const strides = task.output.stride + (isLabel ? 0 : 1);
  const std::int64_t step = strides[rows.axis];
  T * out = static_cast<T *>(task.output.data);
  for (int axis = 0; axis < rows.rank; ++axis)
    out += run.own[axis] * strides[axis];

  if (isLabel)
  {
    std::int64_t from[MostInRun] = {};
    for (int axis = 0; axis < rows.rank; ++axis)
      for (int k = 0; k < count; ++k)
        from[k] += run.site[axis][k] * task.input.stride[axis];
    const T * const labels = static_cast<const T *>(task.input.data);
    const auto background = static_cast<T>(task.backgroundBits);
    for (int k = 0; k < count; ++k)
      out[k * step] = run.found[k] != 0 ? labels[from[k]] : background;
    return;
  }
  for (int axis = 0, component = 0; axis < rows.rank; ++axis)
    if (rows.measured[axis])
    {
      T * const values = out + component++ * task.output.stride[0];
      const auto shift = static_cast<T>(task.feature == Feature::Index ? task.startIndex[axis] : -run.own[axis]);
      const int slope = task.feature == Feature::Offset && axis == rows.axis ? 1 : 0;
      for (int k = 0; k < count; ++k)
        values[k * step] = static_cast<T>((run.site[axis][k] | (run.found[k] - 1)) - slope * k) + shift;
    }
}
} // namespace

void
WriteFeatures(const NearestTask & task, std::int64_t begin, std::int64_t end)
{
  const Rows & rows = task.bits.rows;
  Run run{};
  // Neighbours along the last pass's axis have nearly the same sites, so taking them in turn keeps those in the cache.
  std::int64_t step = 1, length = 1;
  for (int axis = 0; axis < rows.rank; ++axis)
    if (task.nearest[axis] != nullptr)
    {
      step = task.rowStride[axis];
      length = rows.size[axis];
    }
  for (std::int64_t number = begin; number < end; ++number)
  {
    const std::int64_t column = number / length;
    run.row = (column / step * length + number % length) * step + column % step;
    rows.Locate(run.row, run.own);
    for (int & x = run.own[rows.axis]; x < rows.length; x += MostInRun)
    {
      run.count = Min(MostInRun, rows.length - x);
      FindSites(task, run);
      VisitPixelBits(task.output.type, [&](auto zero) { WriteRun<decltype(zero)>(task, run); });
    }
  }
}
} // namespace gpudistance::cpu
