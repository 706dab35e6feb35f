// Sets of voxels at one bit a voxel, in the rows of SiteBits.h, and the small steps that make one set from others.
#ifndef gpudistance_steps_BitSet_h
#define gpudistance_steps_BitSet_h

#include "steps/Executor.h"

namespace gpudistance
{
/** Some bits, or their complement. Without words it holds every voxel. */
struct BitSet
{
  const std::uint32_t * words = nullptr;
  bool isInverted = false;

  /** Bits past the end of a row may be set. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint32_t
  operator[](std::int64_t word) const
  {
    return (words != nullptr ? words[word] : ~0U) ^ (isInverted ? ~0U : 0);
  }

  [[nodiscard]] BitSet
  Others() const
  {
    return { words, !isInverted };
  }
};

/** An item is a word. */
struct IntersectTask
{
  static constexpr int Lanes = 1;

  Rows rows;
  BitSet one;
  BitSet other;
  std::uint32_t * result;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const std::uint32_t valid = rows.length % WordBits == 0 ? ~0U : rows.Valid(static_cast<int>(item % rows.words));
    result[item] = one[item] & other[item] & valid;
  }
};

/** Writes the voxels that are in both sets. The result may overwrite either. */
void
Intersect(Executor & executor, const Rows & rows, BitSet one, BitSet other, std::uint32_t * result);

/** Runs a task whose items are the stretches of the rows. */
template <typename TTask>
void
ForEachStretch(Executor & executor, const TTask & task)
{
  executor.ForEach(task, StretchOfRow::Count(task.rows), Min(task.rows.length, StretchOfRow::MostWords * WordBits));
}

/** Sets the bit of each voxel in a stretch that passes `test(linear index)`. The task must have `WordBits` lanes. */
template <typename TTest>
GPUDISTANCE_SHARED_INLINE void
PackStretch(const Rows & rows, std::int64_t item, [[maybe_unused]] Lane lane, std::uint32_t * bits, const TTest & test)
{
  const StretchOfRow stretch(rows, item);
  for (int w = stretch.first; w < stretch.end; ++w)
  {
    const std::int64_t voxel = stretch.row * rows.length + std::int64_t{ w } * WordBits;
    const int count = Min(WordBits, rows.length - w * WordBits);
    std::uint32_t word = 0;
#ifdef __CUDA_ARCH__
    word = __ballot_sync(~0U, lane.first < count && test(voxel + lane.first));
    if (lane.first > 0)
      continue;
#else
    for (int k = 0; k < count; ++k)
      word |= std::uint32_t{ test(voxel + k) } << k;
#endif
    bits[stretch.row * rows.words + w] = word;
  }
}

/** Calls `visit(linear index, bit)` for the lane's voxels of a stretch. `visit` is compiled for a constant bit too, so
 * that the CPU takes a uniform word in vectors. */
template <typename TVisit>
GPUDISTANCE_SHARED_INLINE void
VisitStretch(const Rows & rows, std::int64_t item, Lane lane, BitSet set, const TVisit & visit)
{
  const StretchOfRow stretch(rows, item);
  for (int w = stretch.first; w < stretch.end; ++w)
  {
    const std::int64_t voxel = stretch.row * rows.length + std::int64_t{ w } * WordBits;
    const int count = Min(WordBits, rows.length - w * WordBits);
    const std::uint32_t word = set[stretch.row * rows.words + w];
#ifndef __CUDA_ARCH__
    if (word == 0 || word == ~0U)
    {
      for (int k = 0; k < count; ++k)
        visit(voxel + k, word != 0);
      continue;
    }
#endif
    for (int k = lane.first; k < count; k += lane.step)
      visit(voxel + k, (word >> k & 1) != 0);
  }
}
} // namespace gpudistance

#endif
