// The CPU back end: it shares each step out among the threads.
#include "cpu/Backend.h"
#include "core/Message.h"
#include "core/System.h"
#include "cpu/Kernels.h"

#include <new>

namespace gpudistance::cpu
{
namespace
{
constexpr std::align_val_t CacheLine{ 64 };

template <typename T>
void
WriteRowFeatures(const NearestTask & task, std::int64_t row)
{
  const Rows & rows = task.bits.rows;
  int          own[MaximumRank] = {};
  rows.Locate(row, own);
  for (int x = 0; x < rows.length; ++x)
  {
    own[rows.axis] = x;
    WriteNearest<T>(task, row * rows.length + x, row, own);
  }
}

class CpuExecutor final : public Executor
{
public:
  explicit CpuExecutor(Team & team)
    : m_Team(team)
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
    ForRanges(rows.count * rows.words,
              WordBits / LightWork,
              [&](std::int64_t begin, std::int64_t end)
              { PackWords(input, selection, rows, begin, end, selected + begin); });
  }

  void
  FindSites(const SiteBits & bits) override
  {
    const int words = bits.rows.words;
    ForRanges(bits.rows.count,
              words * WordBits / LightWork,
              [&](std::int64_t begin, std::int64_t end)
              {
                for (std::int64_t row = begin; row < end; ++row)
                {
                  MarkSites(bits, row, 0, words);
                  LinkSites(bits, row, 0, words, { -Nowhere, Nowhere });
                }
              });
  }

  void
  RunPass(const PassTask & task) override
  {
    const Panels       panels(task);
    const std::int64_t grain = m_Team.Grain(panels.count, std::int64_t{ panels.width } * task.columns.length);
    const Buffer       buffers = Allocate(panels.bufferBytes * m_Team.Workers(panels.count, grain));
    m_Team.Run(
      panels.count,
      grain,
      [&](std::int64_t begin, std::int64_t end, unsigned int worker)
      { RunPanels(task, panels, begin, end, static_cast<std::byte *>(buffers.get()) + worker * panels.bufferBytes); });
  }

  void
  WriteFeature(const NearestTask & task) override
  {
    VisitPixelBits(task.output.type,
                   [&](auto zero)
                   {
                     ForRanges(task.bits.rows.count,
                               task.bits.rows.length,
                               [&](std::int64_t begin, std::int64_t end)
                               {
                                 for (std::int64_t row = begin; row < end; ++row)
                                   WriteRowFeatures<decltype(zero)>(task, row);
                               });
                   });
  }

  void
  Import(const Layout & from, void * to) override
  {
    ForRanges(from.count,
              1,
              [&](std::int64_t begin, std::int64_t end)
              { ReadRange(from, begin, end, static_cast<std::byte *>(to) + begin * PixelBytes(from.type)); });
  }

  void
  Export(const void * from, PixelType type, const Layout & to) override
  {
    ForRanges(to.count,
              1,
              [&](std::int64_t begin, std::int64_t end)
              { WriteRange(static_cast<const std::byte *>(from) + begin * PixelBytes(type), type, to, begin, end); });
  }

private:
  /** Work on bits takes this many voxels in the time that a pass takes one. */
  static constexpr int LightWork = 8;

  template <typename TWork>
  void
  ForRanges(std::int64_t count, std::int64_t voxelsEach, const TWork & work)
  {
    m_Team.Run(count,
               m_Team.Grain(count, voxelsEach),
               [&](std::int64_t begin, std::int64_t end, unsigned int) { work(begin, end); });
  }

  void *
  Acquire(std::size_t bytes) override
  {
    void * const data = ::operator new(bytes, CacheLine, std::nothrow);
    if (data == nullptr)
      throw OutOfMemory(Message("the host has too little free memory for ", Mebibytes(bytes), " of scratch"));
    PreferLargePages(data, bytes);
    return data;
  }

  void
  Release(void * data) noexcept override
  {
    ::operator delete(data, CacheLine);
  }

  Team & m_Team;
};
} // namespace

std::unique_ptr<Executor>
MakeExecutor(Team & team)
{
  return std::make_unique<CpuExecutor>(team);
}
} // namespace gpudistance::cpu
