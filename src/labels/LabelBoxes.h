#ifndef gpudistance_labels_LabelBoxes_h
#define gpudistance_labels_LabelBoxes_h

#include "labels/LabelImage.h"
#include "labels/LabelTable.h"

namespace gpudistance
{
/** The bounding box of one label's voxels. */
struct LabelBox
{
  /** The label's bits as a pixel. */
  std::uint64_t key;
  Extents first;
  Extents end;
};

/** Returns the box of each label in `chosen`, in ascending order of the labels. Waits for the GPU.
 * \param labels A dense image that has voxels.
 * \param chosen All the voxels of some labels, but none of the background, in rows along axis 0. */
std::vector<LabelBox>
FindLabelBoxes(Executor & executor, const LabelImage & labels, const std::uint32_t * chosen, const Value & background);

/** Throws if one of the `named` labels has no box. */
void
RequireLabels(const std::vector<LabelBox> & boxes, const std::vector<Value> & named, const Layout & image);

/** Enters each run of a chosen label into a table. For each axis, a slot gets the image's size minus the first index,
 * and one past the last index. An item is a row. */
struct FindLabelBoxesTask
{
  static constexpr int Lanes = 1;

  Rows rows;
  LabelImage labels;
  const std::uint32_t * chosen;
  const std::uint32_t * changes;
  /** A key in the table is a label's key XOR this one, and so never 0. */
  std::uint64_t background;
  LabelTable table;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const std::int64_t start = item * rows.words;
    int position[MaximumRank];
    rows.Locate(item, position);
    const auto enter = [&](int first, int end)
    {
      if ((chosen[start + first / WordBits] >> first % WordBits & 1) == 0 || table.IsFull())
        return;
      Counter * const slot = table.Find(labels.AnyKey(item * rows.length + first) ^ background);
      for (int axis = 0; axis < rows.rank && slot != nullptr; ++axis)
      {
        AtomicRaise(slot[LabelTable::Box + 2 * axis], rows.size[axis] - (axis == 0 ? first : position[axis]));
        AtomicRaise(slot[LabelTable::Box + 2 * axis + 1], axis == 0 ? end : position[axis] + 1);
      }
    };
    int first = 0;
    for (int w = 0; w < rows.words; ++w)
      for (std::uint32_t left = changes[start + w]; left != 0; left &= left - 1)
      {
        const int end = w * WordBits + TrailingZeros(left);
        enter(first, end);
        first = end;
      }
    enter(first, rows.length);
  }
};
} // namespace gpudistance

#endif
