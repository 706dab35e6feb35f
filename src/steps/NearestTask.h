// The feature transform's last step. Each pass has left every voxel's best position along its axis. Following those
// from the last axis back to the row leads to the nearest site, and to the one with the lowest linear index in a tie.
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
  /** By axis. Null for the axes that had no pass. */
  const std::int32_t * nearest[MaximumRank];
  /** How many rows apart the neighbours along those axes are. */
  std::int64_t rowStride[MaximumRank];
  std::int64_t startIndex[MaximumRank];

  Feature feature;
  Layout output;
  /** For labels. */
  Layout input;
  std::uint64_t backgroundBits;
};

/** Finds the nearest site of the voxel with the linear index `voxel` in `row`, at `own`. False if there is none. */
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
