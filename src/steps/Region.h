// Most segmentations fill a small part of their image, and a 3-D transform needs passes only in that part: its region.
// A survey of the selected bits finds their bounding box, and that of the other bits. The survey stays in the back
// end's memory, where each step reads it, so that a call never waits for the GPU.
//
// A slice holds the row axis x and the first pass's axis y, and the second pass runs along z. Any further axes are a
// batch, whose items share one region. Along x, boxes are counted in words.
#ifndef gpudistance_steps_Region_h
#define gpudistance_steps_Region_h

#include "base/Atomic.h"

namespace gpudistance
{
/** The indices from `first` up to, but without, `end`. */
struct Span
{
  int first;
  int end;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  Holds(int index) const
  {
    return index >= first && index < end;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Span
  Within(Span other) const
  {
    return { Max(first, other.first), Min(end, other.end) };
  }
};

/** Which voxels a bounding box is of. */
enum class BoxOf : std::uint8_t
{
  Selected,
  Others,
  Everything
};

/** All its counters start as 0, and only grow. */
struct Survey
{
  /** For the selected voxels and the others, and for each axis: the size minus the first index, and the end. */
  Counter boxes[2][3][2];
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

struct Region
{
  /** Null if the transform has no region, so that its passes run everywhere. */
  const Survey * survey;
  /** One list for each slice, or null. */
  const FewRows * fewRows;
  int size[3];
  /** The box that holds all the sites. A voxel that lies beyond `reach` from it along x or y is past the maximum
   * distance. The reach along z is 0, because a slice outside the box has no site to offer to the second pass. */
  BoxOf sites;
  int reach[3];
  /** The box outside which every distance is 0. */
  BoxOf nonzero;
  /** The way from a voxel without any site leads through the first slice, so a feature transform must not skip it. */
  bool keepsFirstSlice;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Span
  Along(BoxOf which, int axis, int widening) const
  {
    if (which == BoxOf::Everything)
      return { 0, size[axis] };
    const Counter * const ends = survey->boxes[static_cast<int>(which)][axis];
    const Span box{ size[axis] - static_cast<int>(ends[0]) - widening, static_cast<int>(ends[1]) + widening };
    return box.Within({ 0, size[axis] });
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Span
  Near(int axis) const
  {
    return Along(sites, axis, reach[axis]);
  }

  /** Where the passes work. Elsewhere a voxel is 0 if it is Near(), and otherwise has no site. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Span
  Work(int axis) const
  {
    return Near(axis).Within(Along(nonzero, axis, 0));
  }

  /** Whether the first pass runs in a slice. Slices are counted through the whole batch. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  HasSlice(std::int64_t slice) const
  {
    const auto z = static_cast<int>(slice % size[2]);
    return Work(2).Holds(z) || (keepsFirstSlice && z == 0);
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  SkipsRow(std::int64_t row) const
  {
    return survey != nullptr && !HasSlice(row / size[1]);
  }
};
} // namespace gpudistance

#endif
