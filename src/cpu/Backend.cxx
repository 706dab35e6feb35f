// The CPU back end. It cuts each step into ranges, which the thread pool runs with the kernels of Kernels.h.
#include "run/Backends.h"
#include "base/System.h"
#include "run/Workspace.h"
#include "cpu/Copy.h"
#include "cpu/Features.h"
#include "cpu/Kernels.h"
#include "cpu/Sort.h"

#include <cstring>

namespace gpudistance::cpu
{
namespace
{
class CpuExecutor : public Executor
{
public:
  CpuExecutor(ThreadPool & pool, std::unique_ptr<Executor> gpu)
    : m_Pool(pool)
    , m_Gpu(std::move(gpu))
  {
  }

  [[nodiscard]] Memory
  OwnMemory() const override
  {
    return Memory::Host;
  }

  void
  PackBits(const Layout & input, const Selection & selection, const Rows & rows, std::uint32_t * selected) override
  {
    ForRanges(rows.TotalWords(),
              WordBits / BitStepSpeedup,
              [&](std::int64_t begin, std::int64_t end)
              { PackWords(input, selection, rows, begin, end, selected + begin); });
  }

  void
  FindSites(SiteBits bits) override
  {
    bits.eroded = bits.sites;
    const int words = bits.rows.words;
    ForRanges(bits.rows.count,
              words * WordBits / BitStepSpeedup,
              [&](std::int64_t begin, std::int64_t end)
              {
                for (std::int64_t row = begin; row < end; ++row)
                  FindRowSites(bits, row);
              });
  }

  void
  RunPass(const PassTask & task) override
  {
    const Panels panels(task);
    const std::int64_t grain = m_Pool.Grain(panels.count, std::int64_t{ panels.width } * task.columns.length);
    const Scratch buffers = Allocate(panels.bufferBytes * m_Pool.Workers(panels.count, grain));
    Share(panels.count,
          grain,
          [&](std::int64_t begin, std::int64_t end, unsigned int worker) {
            RunPanels(task, panels, begin, end, static_cast<std::byte *>(buffers.get()) + worker * panels.bufferBytes);
          });
  }

  void
  WriteFeature(const NearestTask & task) override
  {
    ForRanges(task.bits.rows.count,
              task.bits.rows.length,
              [&](std::int64_t begin, std::int64_t end) { WriteFeatures(task, begin, end); });
  }

  void
  RunPointwise(const PointwiseTask & task) override
  {
    ForRanges(task.output.count, 1, [&](std::int64_t begin, std::int64_t end) { cpu::RunPointwise(task, begin, end); });
  }

  [[nodiscard]] std::int64_t
  SegmentLength(const Lines & lines) const override
  {
    return cpu::SegmentLength(lines);
  }

  void
  RunScan(const ScanTask & task) override
  {
    const std::int64_t strips = CountStrips(task);
    ForRanges(strips,
              task.lines.inner * task.lines.length * task.lines.outer / strips,
              [&](std::int64_t begin, std::int64_t end) { ScanStrips(task, begin, end); });
  }

  void
  RunItems(const ItemTask & task, std::int64_t count, std::int64_t voxelsEach) override
  {
    ForRanges(count, voxelsEach, [&](std::int64_t begin, std::int64_t end) { task.runOnHost(task.task, begin, end); });
  }

  void
  SortLists(const SortTask & task) override
  {
    const Scratch spare = Allocate(task.lists.total * sizeof(*task.keys));
    ForRanges(task.lists.count,
              CeilDivide(task.lists.total, task.lists.count),
              [&](std::int64_t begin, std::int64_t end)
              { cpu::SortLists(task, begin, end, static_cast<std::uint64_t *>(spare.get())); });
  }

  void
  CopyTable(const void * from, void * to, std::size_t bytes) override
  {
    std::memcpy(to, from, bytes);
  }

  void
  Import(const Layout & from, void * to) override
  {
    if (from.memory == Memory::Device)
    {
      Workspace onGpu(*m_Gpu);
      return m_Gpu->Export(onGpu.Input(from, true).data, from.type, DenseLayout(from, to, from.type, Memory::Host));
    }
    Copy(from, DenseLayout(from, to, from.type, Memory::Host), m_Pool);
  }

  void
  Export(const void * from, PixelType type, const Layout & to) override
  {
    if (to.memory == Memory::Device)
    {
      const Layout written = DenseLayout(to, from, type, Memory::Host);
      if (to.dense && to.type == type)
        return m_Gpu->Import(written, to.data);
      Workspace onGpu(*m_Gpu);
      return m_Gpu->Export(onGpu.Input(written, true).data, type, to);
    }
    Copy(DenseLayout(to, from, type, Memory::Host), to, m_Pool);
  }

private:
  /** A step on bits handles this many voxels in the time that a pass needs for one. */
  static constexpr int BitStepSpeedup = 8;

  template <typename TWork>
  void
  ForRanges(std::int64_t count, std::int64_t voxelsEach, const TWork & work)
  {
    Share(count,
          m_Pool.Grain(count, voxelsEach),
          [&](std::int64_t begin, std::int64_t end, unsigned int) { work(begin, end); });
  }

  /** All the work on pixels goes through here. */
  virtual void
  Share(std::int64_t count, std::int64_t grain, const ThreadPool::Work & work)
  {
    m_Pool.Run(count, grain, work);
  }

  void *
  Acquire(std::size_t bytes) override
  {
    return AllocateOnHost(bytes);
  }

  void
  Release(void * data) noexcept override
  {
    FreeOnHost(data);
  }

  ThreadPool & m_Pool;
  std::unique_ptr<Executor> m_Gpu;
};

/** Goes through the CPU's steps and counts their scratch, but touches no memory. */
class DryExecutor final : public CpuExecutor
{
public:
  using CpuExecutor::CpuExecutor;

  // clang-format off
  void CopyTable(const void * /*from*/, void * /*to*/, std::size_t /*bytes*/) override {}
  void Import(const Layout & /*from*/, void * /*to*/) override {}
  void Export(const void * /*from*/, PixelType /*type*/, const Layout & /*to*/) override {}

private:
  void Share(std::int64_t /*count*/, std::int64_t /*grain*/, const ThreadPool::Work & /*work*/) override {}
  void * Acquire(std::size_t /*bytes*/) override { return NoPixels(); }
  void Release(void * /*data*/) noexcept override {}
  // clang-format on
};
} // namespace

std::unique_ptr<Executor>
MakeDryExecutor(ThreadPool & pool)
{
  return std::make_unique<DryExecutor>(pool, nullptr);
}

std::unique_ptr<Executor>
MakeExecutor(ThreadPool & pool, std::unique_ptr<Executor> gpu)
{
  return std::make_unique<CpuExecutor>(pool, std::move(gpu));
}
} // namespace gpudistance::cpu
