// Stands in for the CUDA back end. Its "device memory" is the host's, and the CPU back end does its steps. Like a real
// GPU, it has a memory limit, needs its images copied, and interleaves the words of its sites.
#include "run/Backends.h"

namespace gpudistance::cuda
{
namespace
{
std::atomic<std::uint64_t> uploads, downloads;

Layout
OnHost(Layout image)
{
  image.memory = Memory::Host;
  return image;
}

class SimulatedExecutor final : public Executor
{
public:
  explicit SimulatedExecutor(ThreadPool & pool)
    : m_Cpu(cpu::MakeExecutor(pool, nullptr))
  {
  }

  // clang-format off
  [[nodiscard]] Memory OwnMemory() const override { return Memory::Device; }
  [[nodiscard]] std::int64_t SegmentLength(const Lines & lines) const override { return m_Cpu->SegmentLength(lines); }
  void WriteFeature(const NearestTask & task) override { m_Cpu->WriteFeature(task); }
  void RunPointwise(const PointwiseTask & task) override { m_Cpu->RunPointwise(task); }
  void RunScan(const ScanTask & task) override { m_Cpu->RunScan(task); }
  void RunItems(const ItemTask & task, std::int64_t count, std::int64_t each) override { m_Cpu->RunItems(task, count, each); }
  void SortLists(const SortTask & task) override { m_Cpu->SortLists(task); }
  void CopyTable(const void * from, void * to, std::size_t bytes) override { m_Cpu->CopyTable(from, to, bytes); }
  // clang-format on

  void
  PackBits(const Layout & input, const Selection & selection, const Rows & rows, std::uint32_t * selected) override
  {
    uploads += input.memory == Memory::Host ? 1 : 0;
    m_Cpu->PackBits(input, selection, rows, selected);
  }

  void
  FindSites(SiteBits bits) override
  {
    const PlainSites plain(bits);
    m_Cpu->FindSites(plain.bits);
    CopySites(plain.bits, bits);
  }

  void
  RunPass(const PassTask & task) override
  {
    const PlainSites plain(task.bits);
    PassTask own = task;
    own.bits = plain.bits;
    if (task.source == nullptr)
      CopySites(task.bits, own.bits);
    m_Cpu->RunPass(own);
  }

  void
  Import(const Layout & from, void * to) override
  {
    uploads += from.memory == Memory::Host ? 1 : 0;
    m_Cpu->Import(OnHost(from), to);
  }

  void
  Export(const void * from, PixelType type, const Layout & to) override
  {
    downloads += to.memory == Memory::Host ? 1 : 0;
    m_Cpu->Export(from, type, OnHost(to));
  }

private:
  /** Room for the same sites row after row, which is the only order that the CPU back end takes. */
  struct PlainSites
  {
    explicit PlainSites(const SiteBits & like)
      : sites(like.rows.count * like.rows.words)
      , links(sites.size())
      , bits(like)
    {
      bits.sites = sites.data();
      bits.links = links.data();
      bits.interleave = 1;
    }

    std::vector<std::uint32_t> sites;
    std::vector<Links> links;
    SiteBits bits;
  };

  static void
  CopySites(const SiteBits & from, const SiteBits & to)
  {
    for (std::int64_t row = 0; row < from.rows.count; ++row)
    {
      const std::int64_t source = from.FirstWord(row), target = to.FirstWord(row);
      for (std::int64_t w = 0; w < from.rows.words; ++w)
      {
        to.sites[target + w * to.interleave] = from.sites[source + w * from.interleave];
        to.links[target + w * to.interleave] = from.links[source + w * from.interleave];
      }
    }
  }

  void *
  Acquire(std::size_t bytes) override
  {
    return ::operator new(bytes);
  }

  void
  Release(void * data) noexcept override
  {
    ::operator delete(data);
  }

  std::unique_ptr<Executor> m_Cpu;
};
} // namespace

std::unique_ptr<Executor>
MakeThreadExecutor(int /*device*/, ThreadPool & pool)
{
  return std::make_unique<SimulatedExecutor>(pool);
}

std::unique_ptr<Executor>
MakeExecutor(const std::vector<const Layout *> & /*views*/, const Context & /*context*/, ThreadPool & pool)
{
  return MakeThreadExecutor(0, pool);
}

// clang-format off
std::size_t AvailableBytes() { return std::size_t{ 1 } << 34; }
int StartDevice(std::optional<int> /*device*/) { return 0; }
Transfers Transferred() { return { uploads, downloads }; }
bool HasStarted() { return true; }
CudaInfo Query() { return { true, "", {} }; }
void ReleaseCaches() {}
// clang-format on
} // namespace gpudistance::cuda
