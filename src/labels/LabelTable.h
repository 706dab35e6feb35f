// A hash table from labels to counters, which many threads fill at once on either back end.
#ifndef gpudistance_labels_LabelTable_h
#define gpudistance_labels_LabelTable_h

#include "base/Atomic.h"
#include "steps/Executor.h"

namespace gpudistance
{
/** It starts as zeros. */
struct LabelTable
{
  /** A slot's counters. The key is the label's bits xor the background's, so 0 is free. On each axis the box has how
   * far its first voxel is from the image's end, and its own end; both only grow. */
  enum Field : std::uint8_t
  {
    Key,
    Voxels,
    SurfaceVoxels,
    Box
  };

  /** The first says that some label found no slot. */
  Counter * counters;
  int rank;
  int slotBits;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  Start(std::int64_t slot) const
  {
    return 1 + slot * (Box + 2 * rank);
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  IsFull() const
  {
    return AtomicLoad(counters[0]) != 0;
  }

  /** Null if the table is too full. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Counter *
  Find(Counter key) const
  {
    constexpr int mostProbes = 64;
    constexpr Counter goldenRatio = 0x9E3779B97F4A7C15;
    const Counter home = key * goldenRatio >> (64 - slotBits);
    for (int probe = 0; probe < mostProbes; ++probe)
    {
      Counter * const slot = counters + Start(static_cast<std::int64_t>((home + probe) & ((1ULL << slotBits) - 1)));
      Counter seen = AtomicLoad(slot[Key]);
      if (seen == 0)
        seen = AtomicReplace(slot[Key], 0, key);
      if (seen == 0 || seen == key)
        return slot;
    }
    AtomicRaise(counters[0], 1);
    return nullptr;
  }
};

/** Runs `fill` on an empty table, and again on larger ones until all its keys fit. Returns the slots that it used. */
std::vector<std::vector<Counter>>
FillTable(Executor & executor, LabelTable & table, const std::function<void()> & fill);
} // namespace gpudistance

#endif
