// How much an image would have to be padded, so that its edge cuts off no margin.
#ifndef gpudistance_jobs_margin_Padding_h
#define gpudistance_jobs_margin_Padding_h

#include "base/Atomic.h"
#include "jobs/margin/Groups.h"
#include "steps/Executor.h"

namespace gpudistance
{
/** Raises `padding` to what the group needs in order to grow. `selected` has the group's voxels. Waits for the GPU. */
void
RaisePadding(Executor & executor, const MarginGroup & group, const std::uint32_t * selected, Padding & padding);

/** Finds the bounding box of the selected bits. An item is a row. */
struct FindBoxTask
{
  static constexpr int Lanes = 1;

  Rows rows;
  const std::uint32_t * selected;
  /** Starts as zeros. For each axis, receives the image's size minus the first index, and one past the last index. */
  Counter * box;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const std::uint32_t * const words = selected + item * rows.words;
    int low = 0, high = rows.words - 1;
    while (low <= high && words[low] == 0)
      ++low;
    if (low > high)
      return;
    while (words[high] == 0)
      --high;
    int position[MaximumRank];
    rows.Locate(item, position);
    for (std::ptrdiff_t axis = 0; axis < rows.rank; ++axis)
    {
      const bool alongRow = axis == rows.axis;
      const int first = alongRow ? low * WordBits + TrailingZeros(words[low]) : position[axis];
      const int end = alongRow ? (high + 1) * WordBits - LeadingZeros(words[high]) : position[axis] + 1;
      AtomicRaise(box[2 * axis], rows.size[axis] - first);
      AtomicRaise(box[2 * axis + 1], end);
    }
  }
};
} // namespace gpudistance

#endif
