// The feature transform's last step. Each pass has recorded every voxel's best position along the pass's axis.
// Following these positions from the last axis back to the row leads to the nearest site. In a tie, they lead to the
// site with the lowest linear index.
#ifndef gpudistance_steps_NearestTask_h
#define gpudistance_steps_NearestTask_h

#include "base/Layout.h"
#include "steps/SiteBits.h"

namespace gpudistance
{
enum class Feature : std::uint8_t
{
  Label,
  Index,
  Offset
};

struct NearestTask
{
  SiteBits bits;
  /** For each axis, the image of best positions that its pass recorded, or null if the axis had no pass. */
  const std::int32_t * nearest[MaximumRank];
  /** For each axis that had a pass, how many rows apart two neighbours on that axis are. */
  std::int64_t rowStride[MaximumRank];
  std::int64_t startIndex[MaximumRank];

  Feature feature;
  Layout output;
  /** The image that labels are read from. Only Feature::Label uses this member and the next. */
  Layout input;
  std::uint64_t backgroundBits;
};

/** Writes the position of a voxel's nearest site to `site`, or returns false if there is no site. The voxel has the
 * linear index `voxel` and the position `own`, and lies in the row `row`. */
GPUDISTANCE_SHARED_INLINE bool
FindNearest(const NearestTask & task, std::int64_t voxel, std::int64_t row, const int * own, int * site)
{
  const Rows & rows = task.bits.rows;
  std::int64_t rowShift = 0;
  for (int axis = rows.rank - 1; axis >= 0; --axis)
  {
    site[axis] = task.nearest[axis] != nullptr ? task.nearest[axis][voxel + rowShift * rows.length] : own[axis];
    rowShift += (site[axis] - own[axis]) * task.rowStride[axis];
  }
  if (task.bits.sites == nullptr) // The rows had a pass of their own.
    return true;
  const int x = own[rows.axis];
  const std::int64_t at = task.bits.FirstWord(row + rowShift) + std::int64_t{ x / WordBits } * task.bits.interleave;
  const Gaps gaps = GapsInWord(task.bits.sites[at], task.bits.links[at], x);
  site[rows.axis] = gaps.before <= gaps.after ? x - gaps.before : x + gaps.after;
  return Min(gaps.before, gaps.after) <= task.bits.Reach();
}

template <typename T>
GPUDISTANCE_SHARED_INLINE T
SiteLabel(const NearestTask & task, const int * site)
{
  std::int64_t from = 0;
  for (int axis = 0; axis < task.input.rank; ++axis)
    from += site[axis] * task.input.stride[axis];
  return static_cast<const T *>(task.input.data)[from];
}

/** Writes one voxel's feature. `T` is the output's type or, for a label, the unsigned type of its size. */
template <typename T>
GPUDISTANCE_SHARED_INLINE void
WriteNearest(const NearestTask & task, std::int64_t voxel, std::int64_t row, const int * own)
{
  const Rows & rows = task.bits.rows;
  int site[MaximumRank];
  const bool found = FindNearest(task, voxel, row, own, site);
  const bool isLabel = task.feature == Feature::Label;

  T * out = static_cast<T *>(task.output.data);
  for (int axis = 0; axis < rows.rank; ++axis)
    out += own[axis] * task.output.stride[isLabel ? axis : axis + 1];

  if (isLabel)
  {
    *out = found ? SiteLabel<T>(task, site) : static_cast<T>(task.backgroundBits);
    return;
  }
  for (int axis = 0, component = 0; axis < rows.rank; ++axis)
    if (rows.measured[axis])
    {
      const std::int64_t shift = task.feature == Feature::Index ? task.startIndex[axis] : -own[axis];
      out[component++ * task.output.stride[0]] = static_cast<T>((found ? site[axis] : -1) + shift);
    }
}
} // namespace gpudistance

#endif
