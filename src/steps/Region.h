// Most segmentations fill a small part of their image, and a 3-D transform needs passes only in that part: its region.
// A survey of the selected bits finds the region's extent (see RegionTasks.h). The extent stays in the back end's
// memory, where each step reads it, so that a call never waits for the GPU.
//
// A slice holds the row axis x and the first pass's axis y, and the second pass runs along z. Any further axes are a
// batch, whose items share one region. Along x, boxes are counted in words.
#ifndef gpudistance_steps_Region_h
#define gpudistance_steps_Region_h

#include "base/HostDevice.h"

namespace gpudistance
{
/** The indices from `first` up to, but without, `end`. */
struct alignas(8) Span
{
  int first;
  int end;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  Holds(int index) const
  {
    return index >= first && index < end;
  }

  /** Returns the least span that holds both. An empty span must have its ends beyond those of all others. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Span
  With(Span other) const
  {
    return { Min(first, other.first), Max(end, other.end) };
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Span
  Within(Span other) const
  {
    return { Max(first, other.first), Min(end, other.end) };
  }
};

/** Lists the rows of a slice that hold a site, if its sites lie in few words. A row may be listed more than once. */
struct FewRows
{
  /** With more rows than this, trying them all takes longer than a search with brackets. */
  static constexpr int Capacity = 11;

  /** The list is complete if this does not exceed the capacity. */
  int count;
  int rows[Capacity];
};

struct alignas(32) Extent
{
  /** Where the passes work. Elsewhere a voxel is 0 if it is `near`, and otherwise is past the maximum distance. */
  Span work[3];
  /** Whether that is the whole image, and whether any slice has a complete list of rows. */
  bool isWhole;
  bool hasFewRows;
  /** Along z, the slices that are not near have no site to offer to the second pass. */
  Span near[3];
};

struct Region
{
  /** Null if the transform has no region, so that its passes run everywhere. */
  const Extent * extent;
  /** One list for each slice, if the extent says so. */
  const FewRows * fewRows;
  int size[3];
  /** The way from a voxel without any site leads through the first slice, so a feature transform must not skip it. */
  bool keepsFirstSlice;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  SkipsAny() const
  {
    return extent != nullptr && !extent->isWhole;
  }

  /** Whether the first pass runs in a slice. Slices are counted through the whole batch. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  HasSlice(std::int64_t slice) const
  {
    const auto z = static_cast<int>(slice < size[2] ? slice : slice % size[2]);
    return extent->work[2].Holds(z) || (keepsFirstSlice && z == 0);
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  SkipsRow(std::int64_t row) const
  {
    return SkipsAny() && !HasSlice(row / size[1]);
  }
};
} // namespace gpudistance

#endif
