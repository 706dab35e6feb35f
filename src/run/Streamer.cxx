#include "run/Streamer.h"
#include "base/Message.h"

#include <numeric>

namespace gpudistance
{
namespace
{
/** A column that is too long for shared memory needs working arrays of at most WorkingBytes a voxel, for its length
 * plus WorkingMargin voxels. No job needs more than MostImageBytes a voxel for its images and bits. */
constexpr std::size_t WorkingBytes = 9;
constexpr std::size_t WorkingMargin = 64;
constexpr std::size_t MostImageBytes = 31;

/** A smaller piece would spend its time on starting copies and kernels. A larger piece gains nothing, provided that it
 * has UsefulColumns columns, which make its rows long enough to gather quickly. */
constexpr std::size_t SmallestUsefulBytes = std::size_t{ 1 } << 18;
constexpr std::size_t LargestUsefulBytes = std::size_t{ 1 } << 24;
constexpr std::size_t UsefulColumns = 256;

/** A larger strip would need more memory than the GPU keeps between calls. It gains nothing, provided that it is
 * UsefulWords wide, which makes its rows long enough to scatter quickly. */
constexpr std::size_t LargestUsefulStrip = std::size_t{ 1 } << 29;
constexpr std::size_t UsefulWords = 8;

/** Returns the largest box of columns that needs at most `bytes` for each voxel of the columns' length. */
ColumnCounts
LargestBox(ColumnCounts whole, Footprint footprint, std::size_t bytes)
{
  const auto times = [&](std::int64_t width) { return static_cast<std::int64_t>(bytes / footprint.RowBytes(width)); };
  if (const std::int64_t rows = times(whole.width); rows > 0)
    return { whole.width, Min(rows, whole.rows), std::clamp<std::int64_t>(rows / whole.rows, 1, whole.blocks) };
  std::int64_t width = WordBits;
  while (width > 1 && times(width) == 0)
    width /= 2;
  return { width == WordBits ? width * times(width) : width, 1, 1 };
}
} // namespace

Streamer::Streamer(PieceBackend backend, ThreadPool & pool, std::size_t limit)
  : m_Backend(std::move(backend))
  , m_Pool(pool)
  , m_Limit(limit)
  // Only half of the free memory is used, because CUDA's pool rounds up, and other programs may be growing.
  , m_Budget(Min(limit > 0 ? limit : SIZE_MAX, m_Backend.availableBytes / 2))
{
}

void
Streamer::CheckLimit(std::size_t limit, std::int64_t length)
{
  const std::size_t least = (length + WorkingMargin) * (WorkingBytes + MostImageBytes);
  if (limit > 0 && limit < least)
    throw InvalidArgument(Message("the GPU memory limit of ",
                                  limit,
                                  " bytes is too small for one piece of this image; the least that works is ",
                                  least,
                                  " bytes"));
}

void
Streamer::ForPieces(const Columns & columns,
                    std::int64_t width,
                    Footprint footprint,
                    const std::function<void(Piece &)> & work)
{
  CheckLimit(m_Limit, columns.length);
  const std::size_t columnBytes = columns.length * footprint.RowBytes(1);
  const std::size_t least = columnBytes + (columns.length + WorkingMargin) * WorkingBytes;
  const auto workers = static_cast<unsigned int>(std::clamp<std::size_t>(
    m_Budget / Max(SmallestUsefulBytes, WordBits * least), 1, m_Pool.Workers(m_Backend.mostThreads, 1)));
  const std::size_t each = std::clamp(m_Budget / workers, least, Max(LargestUsefulBytes, UsefulColumns * least));

  // The images get three quarters of a worker's spare memory, and the working arrays get the rest.
  const ColumnCounts whole{ width, columns.step / width, columns.count / columns.step };
  const ColumnCounts box = LargestBox(whole, footprint, (columnBytes + (each - least) / 4 * 3) / columns.length);
  const std::int64_t across = CeilDivide(whole.width, box.width), down = CeilDivide(whole.rows, box.rows);
  const std::int64_t count = across * down * CeilDivide(whole.blocks, box.blocks);
  // A thread takes several small pieces in a row, so that threads seldom fault on the same large page of an output.
  const auto share =
    std::clamp<std::int64_t>(count / 8 / workers, 1, static_cast<std::int64_t>(CeilDivide(LargestUsefulBytes, each)));

  std::vector<std::size_t> peaks(workers);
  m_Pool.Run(
    count,
    share,
    [&](std::int64_t begin, std::int64_t end, unsigned int worker)
    {
      const Progress noProgress;
      ThreadPool oneThread(1, noProgress);
      const std::unique_ptr<Executor> gpu = m_Backend.makeExecutor(oneThread);
      gpu->Limit(each);
      for (std::int64_t number = begin; number < end; ++number)
      {
        const ColumnCounts first{ number % across * box.width,
                                  number / across % down * box.rows,
                                  number / across / down * box.blocks };
        const ColumnCounts size{ Min(box.width, whole.width - first.width),
                                 Min(box.rows, whole.rows - first.rows),
                                 Min(box.blocks, whole.blocks - first.blocks) };
        Piece piece(*gpu, oneThread, columns, width, first, size);
        work(piece);
      }
      peaks[worker] = Max(peaks[worker], gpu->PeakBytes());
    },
    workers);
  m_PeakBytes = Max(m_PeakBytes, std::reduce(peaks.begin(), peaks.end()));
}

void
Streamer::RunPass(const PassTask & task)
{
  const std::vector<PassTask> passes{ task };
  const Footprint footprint = Footprint::Of(passes);
  ForPieces(task.columns,
            footprint.wordBytes > 0 ? task.bits.rows.length : task.columns.step,
            footprint,
            [&](Piece & piece) { piece.RunPasses(passes); });
}

bool
Streamer::TryStrips(const std::vector<PassTask> & passes, Progress & progress, double weight)
{
  const PassTask & first = passes.front();
  const Rows & rows = first.bits.rows;
  const std::size_t wordBytes = rows.count * Footprint::Of(passes).RowBytes(WordBits);
  // An eighth is left for the working arrays. That is enough for one column, whose length is at most half the rows.
  const std::size_t room = m_Budget / 8 * 7;
  if (passes.size() < 2 || first.source != nullptr || wordBytes + WorkingMargin * WorkingBytes > room)
    return false;

  const auto width =
    static_cast<std::int64_t>(WordBits * Min(room / wordBytes, Max(UsefulWords, LargestUsefulStrip / wordBytes)));
  const std::unique_ptr<Executor> gpu = m_Backend.makeExecutor(m_Pool);
  gpu->Limit(m_Budget);
  for (std::int64_t x = 0; x < rows.length; x += width)
  {
    const ColumnCounts size{ Min(width, rows.length - x),
                             first.columns.step / rows.length,
                             first.columns.count / first.columns.step };
    progress.BeginStep(weight * static_cast<double>(size.width) / rows.length);
    Piece(*gpu, m_Pool, first.columns, rows.length, { x, 0, 0 }, size).RunPasses(passes);
  }
  m_PeakBytes = Max(m_PeakBytes, gpu->PeakBytes());
  return true;
}
} // namespace gpudistance
