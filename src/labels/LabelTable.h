// A hash table from labels to counters, which many threads fill at once on either back end.
#ifndef gpudistance_labels_LabelTable_h
#define gpudistance_labels_LabelTable_h

#include "base/Atomic.h"
#include "steps/Executor.h"

namespace gpudistance
{
/** The table uses double hashing. All its counters start as 0. */
struct LabelTable
{
  /** The counters of a slot. A key of 0 marks a free slot, so callers map their labels to other keys. From `Box` on,
   * there are two more counters for each of `rank` axes, for a caller that tracks the ends of a range. */
  enum Field : std::uint8_t
  {
    Key,
    Voxels,
    SurfaceVoxels,
    SurfaceBricks,
    Box
  };

  /** The first counter is 0, or the largest key that has found no slot. The slots follow it. */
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
    // Small keys start at the slot of their own number, so they never collide and come out in order.
    const Counter step = key * goldenRatio >> (64 - slotBits) | 1;
    for (int probe = 0; probe < mostProbes; ++probe)
    {
      Counter * const slot =
        counters + Start(static_cast<std::int64_t>((key + probe * step) & ((1ULL << slotBits) - 1)));
      Counter seen = AtomicLoad(slot[Key]);
      if (seen == 0)
        seen = AtomicReplace(slot[Key], 0, key);
      if (seen == 0 || seen == key)
        return slot;
      if (IsFull())
        break;
    }
    AtomicRaise(counters[0], key);
    return nullptr;
  }
};

/** Points to each used slot of a table, in a copy on the host that it owns. */
struct UsedSlots : std::vector<const Counter *>
{
  std::unique_ptr<std::vector<Counter>> counters;
};

/** Runs `fill` on an empty table of at least `table.slotBits`, and again on larger ones until all its keys fit. */
UsedSlots
FillTable(Executor & executor, LabelTable & table, const std::function<void()> & fill);
} // namespace gpudistance

#endif
