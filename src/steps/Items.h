// The cheap steps around the passes are written once for both back ends, as tasks over independent items. An item is
// often a word of 32 voxels (see SiteBits.h). A task is a plain struct with a constant `Lanes` and an `operator()(item,
// lane)`. On a GPU, `Lanes` threads share each item. On the CPU, one thread does a whole item.
//
// A job runs its task with Executor::ForEach(), and names the task in its Tasks.cu, which compiles it for the GPU.
#ifndef gpudistance_steps_Items_h
#define gpudistance_steps_Items_h

#include "base/Layout.h"
#include "steps/SiteBits.h"

namespace gpudistance
{
/** The part of an item that one thread does: the elements `first`, `first + step`, and so on. */
struct Lane
{
  int first;
  int step;

  /** Returns the bits of a word that are this lane's elements. The step must be a power of two below 32. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint32_t
  OwnBits() const
  {
    return UINT32_MAX / ((1U << step) - 1) << first;
  }
};

/** Queues a kernel for the task on a CUDA stream. It is defined in cuda/Items.cuh. */
template <typename TTask>
void
LaunchItems(const void * task, std::int64_t count, void * stream);

/** Points to a task of any type, with the code that runs it on each back end. The task must outlive this object. */
struct ItemTask
{
  template <typename TTask>
  explicit ItemTask(const TTask & typed)
    : task(&typed)
    , runOnHost(
        [](const void * shared, std::int64_t begin, std::int64_t end)
        {
          // The compiler knows that no pixel overlaps a local copy, so it can keep the members in registers.
          const TTask own = *static_cast<const TTask *>(shared);
          for (std::int64_t item = begin; item < end; ++item)
            own(item, { 0, 1 });
        })
  {
#ifdef GPUDISTANCE_HAS_CUDA
    launchOnDevice = LaunchItems<TTask>;
#endif
  }

  const void * task;
  void (*runOnHost)(const void * task, std::int64_t begin, std::int64_t end);
  void (*launchOnDevice)(const void * task, std::int64_t count, void * stream) = nullptr;
};

/** The voxels of one word of bits. */
struct WordOfRow
{
  GPUDISTANCE_SHARED_INLINE
  WordOfRow(const Rows & rows, std::int64_t word)
    : row(word / rows.words)
    , x(static_cast<int>(word - row * rows.words) * WordBits)
    , count(Min(WordBits, rows.length - x))
    , voxel(row * rows.length + x)
  {
  }

  std::int64_t row;
  /** The word's first position in its row, its number of voxels, and the linear index of its first voxel. */
  int x;
  int count;
  std::int64_t voxel;
};

/** Up to 16 consecutive words of one row. As an item, a stretch spares a task most of the work of finding its place. */
struct StretchOfRow
{
  static constexpr int MostWords = 16;

  GPUDISTANCE_SHARED_INLINE static std::int64_t
  Count(const Rows & rows)
  {
    return rows.count * CeilDivide(rows.words, MostWords);
  }

  GPUDISTANCE_SHARED_INLINE
  StretchOfRow(const Rows & rows, std::int64_t stretch)
    : row(stretch / CeilDivide(rows.words, MostWords))
    , first(static_cast<int>(stretch - row * CeilDivide(rows.words, MostWords)) * MostWords)
    , end(Min(rows.words, first + MostWords))
  {
  }

  std::int64_t row;
  /** Its first word in the row, and one past its last. */
  int first;
  int end;
};
} // namespace gpudistance

#endif
