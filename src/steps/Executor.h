// The steps that a back end must be able to do. Each job is composed of these steps once, for all the back ends.
#ifndef gpudistance_steps_Executor_h
#define gpudistance_steps_Executor_h

#include "base/Message.h"
#include "gpudistance/Error.h"
#include "steps/Items.h"
#include "steps/NearestTask.h"
#include "steps/PassTask.h"
#include "steps/PointwiseTask.h"
#include "steps/ScanTask.h"
#include "steps/Selection.h"
#include "steps/SortTask.h"

#include <functional>
#include <memory>

namespace gpudistance
{
/** An executor runs the steps of one call on one back end, and counts the call's scratch memory. Pointers are to the
 * back end's own memory, unless a step says otherwise. */
class Executor
{
public:
  /** Owns scratch memory, and must not outlive the executor that allocated it. */
  using Scratch = std::unique_ptr<void, std::function<void(void *)>>;

  Executor() = default;
  virtual ~Executor() = default;
  Executor(const Executor &) = delete;
  Executor &
  operator=(const Executor &) = delete;

  Scratch
  Allocate(std::size_t bytes)
  {
    if (bytes > Room())
      throw OutOfMemory(Message(
        "the call needs more than its GPU memory limit of ", m_Limit, " bytes, in a step that cannot be streamed"));
    Scratch buffer(nullptr,
                   [this, bytes](void * data)
                   {
                     Release(data);
                     m_HeldBytes -= bytes;
                   });
    buffer.reset(Acquire(bytes));
    m_HeldBytes += bytes;
    m_PeakBytes = Max(m_PeakBytes, m_HeldBytes);
    return buffer;
  }

  /** Sets the most bytes that a GPU's executor may hold at once. Call this before the first allocation. */
  void
  Limit(std::size_t bytes)
  {
    m_Limit = bytes;
  }

  /** Returns how many more bytes the limit allows. */
  [[nodiscard]] std::size_t
  Room() const
  {
    return m_Limit - m_HeldBytes;
  }

  [[nodiscard]] std::size_t
  PeakBytes() const
  {
    return m_PeakBytes;
  }

  [[nodiscard]] virtual Memory
  OwnMemory() const = 0;

  /** Writes one bit for each voxel, which is set if the voxel is selected. The input may also be on the host. */
  virtual void
  PackBits(const Layout & input, const Selection & selection, const Rows & rows, std::uint32_t * selected) = 0;

  /** Computes `bits.sites` and `bits.links` from `bits.selected`. */
  virtual void
  FindSites(SiteBits bits) = 0;

  virtual void
  RunPass(const PassTask & task) = 0;

  virtual void
  WriteFeature(const NearestTask & task) = 0;

  virtual void
  RunPointwise(const PointwiseTask & task) = 0;

  /** Returns how many voxels of a scan line one segment holds on this back end. */
  [[nodiscard]] virtual std::int64_t
  SegmentLength(const Lines & lines) const = 0;

  virtual void
  RunScan(const ScanTask & task) = 0;

  /** Runs a task on `count` items, as Items.h describes. An item should take about as long as a pass takes for
   * `voxelsEach` voxels, which tells the CPU how many items to give to a thread at once. */
  template <typename TTask>
  void
  ForEach(const TTask & task, std::int64_t count, std::int64_t voxelsEach = WordBits / 4)
  {
    RunItems(ItemTask(task), count, voxelsEach);
  }

  virtual void
  RunItems(const ItemTask & task, std::int64_t count, std::int64_t voxelsEach) = 0;

  virtual void
  SortLists(const SortTask & task) = 0;

  /** Copies a small array in either direction between the host and the back end's memory, and waits for the copy. */
  virtual void
  CopyTable(const void * from, void * to, std::size_t bytes) = 0;

  /** Copies an image, from the host or from a GPU, to a dense array in the back end's memory. */
  virtual void
  Import(const Layout & from, void * to) = 0;

  /** Copies a dense array of `type` to an image in any memory. `type` is the image's, or Float64, which is cast. */
  virtual void
  Export(const void * from, PixelType type, const Layout & to) = 0;

private:
  /** Throws OutOfMemory. */
  virtual void *
  Acquire(std::size_t bytes) = 0;

  virtual void
  Release(void * data) noexcept = 0;

  std::size_t m_Limit = SIZE_MAX;
  std::size_t m_HeldBytes = 0;
  std::size_t m_PeakBytes = 0;
};
} // namespace gpudistance

#endif
