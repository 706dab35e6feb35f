// The sweeps are several times slower where an image's pixels have gaps between them, as in one channel of an array
// whose channels come last. Such an image is copied first, together with the next items that lie in its gaps.
#ifndef gpudistance_jobs_metrics_ItemReader_h
#define gpudistance_jobs_metrics_ItemReader_h

#include "base/AxisOrder.h"
#include "jobs/metrics/Batch.h"
#include "run/Workspace.h"

namespace gpudistance
{
class ItemReader
{
public:
  ItemReader(const SurfaceBatch & batch, Executor & executor)
    : m_Batch(batch)
    , m_Executor(executor)
  {
  }

  /** The items must be read in order. The result lasts until the next is read. */
  ImagePair
  Read(std::int64_t item)
  {
    ImagePair pair = m_Batch.Item(item);
    for (const int side : { 0, 1 })
    {
      Layout & image = pair.images[side];
      const std::int64_t step = SmallestStep(image);
      if (step <= 1)
        continue;
      Copy & copy = m_Copies[side];
      if (copy.left == 0)
        CopyItems(image, step, m_Batch.RunFrom(item, side), copy);
      else
        copy.image.data = copy.image.DensePixel(image.count);
      --copy.left;
      image = copy.image;
    }
    return pair;
  }

private:
  /** A copy takes at most this many bytes for each voxel. A larger one would read the array fewer times. */
  static constexpr int MostBytes = 16;

  struct Copy
  {
    Executor::Scratch pixels;
    /** The latest item that was read, and how many follow it in the copy. */
    Layout image{};
    std::int64_t left = 0;
  };

  /** Returns 0 for an image without two voxels. */
  static std::int64_t
  SmallestStep(const Layout & image)
  {
    const int axis = AxisOrder(image)[0];
    return image.count > 1 ? std::abs(image.stride[axis]) : 0;
  }

  void
  CopyItems(const Layout & first, std::int64_t step, ItemRun run, Copy & copy)
  {
    const auto most = static_cast<std::int64_t>(MostBytes / PixelBytes(first.type));
    copy.left = std::abs(run.stride) < step ? Min(run.count, most) : 1;
    Layout items = first;
    items.size[first.rank] = copy.left;
    items.stride[first.rank] = run.stride;
    items.count *= copy.left;
    std::vector<bool> measured(++items.rank, true);
    measured.back() = false;
    const AxisOrder order(items, measured);
    items = order.Apply(items);

    copy.pixels.reset();
    copy.pixels = m_Executor.Allocate(items.DenseBytes());
    m_Executor.Import(items, copy.pixels.get());
    const Layout dense = DenseLayout(items, copy.pixels.get(), items.type, m_Executor.OwnMemory());
    copy.image = first;
    copy.image.data = dense.data;
    copy.image.memory = dense.memory;
    for (int place = 0; place < first.rank; ++place)
      copy.image.stride[order[place]] = dense.stride[place];
  }

  const SurfaceBatch & m_Batch;
  Executor & m_Executor;
  Copy m_Copies[2];
};
} // namespace gpudistance

#endif
