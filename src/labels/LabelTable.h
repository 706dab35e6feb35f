// A hash table from labels to counters, which many threads fill at once on either back end.
#ifndef gpudistance_labels_LabelTable_h
#define gpudistance_labels_LabelTable_h

#include "base/Atomic.h"
#include "steps/Executor.h"

namespace gpudistance
{
/** The table uses linear probing. All its counters start as 0. */
struct LabelTable
{
  /** The counters of a slot. A key of 0 marks a free slot, so callers map their labels to other keys. The box has two
   * counters for each axis: the image's size minus the first index, and one past the last index. Both only grow. */
  enum Field : std::uint8_t
  {
    Key,
    Voxels,
    SurfaceVoxels,
    Box
  };

  /** The first counter is set if some key found no slot. The slots follow it. */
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

  /** Returns the key's slot, and claims one if the key is new. Returns null if the table is too full. */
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
