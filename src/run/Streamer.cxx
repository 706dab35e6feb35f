#include "run/Streamer.h"
#include "base/Message.h"

#include <numeric>

namespace gpudistance
{
namespace
{
/** A column that is too long for a tile has working arrays of at most this size a voxel, over this much more than its
 * length. No job's images and bits take more than the last figure besides. */
constexpr std::size_t WorkingBytes = 9;
constexpr std::size_t WorkingMargin = 64;
constexpr std::size_t MostImageBytes = 31;

/** A smaller piece spends its time on starting copies and kernels. A larger one gains nothing, once it has enough
 * columns for their rows to be quick to gather. */
constexpr std::size_t SmallestUsefulBytes = std::size_t{ 1 } << 18;
constexpr std::size_t LargestUsefulBytes = std::size_t{ 1 } << 24;
constexpr std::size_t UsefulColumns = 256;

/** A larger strip would pass what the GPU keeps between calls, and gains nothing once its rows are quick to scatter. */
constexpr std::size_t LargestUsefulStrip = std::size_t{ 1 } << 29;
constexpr std::size_t UsefulWords = 8;

/** The largest box whose rows of one voxel's height take at most `bytes`. */
ColumnCounts
LargestBox(ColumnCounts whole, Load load, std::size_t bytes)
{
  const auto times = [&](std::int64_t width) { return static_cast<std::int64_t>(bytes / load.RowBytes(width)); };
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
  // The memory pool rounds up, and other programs may be growing.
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
Streamer::ForPieces(const Columns & columns, std::int64_t width, Load load, const std::function<void(Piece &)> & work)
{
  CheckLimit(m_Limit, columns.length);
  const std::size_t columnBytes = columns.length * load.RowBytes(1);
  const std::size_t least = columnBytes + (columns.length + WorkingMargin) * WorkingBytes;
  const auto workers = static_cast<unsigned int>(std::clamp<std::size_t>(
    m_Budget / Max(SmallestUsefulBytes, WordBits * least), 1, m_Pool.Workers(m_Backend.mostThreads, 1)));
  const std::size_t each = std::clamp(m_Budget / workers, least, Max(LargestUsefulBytes, UsefulColumns * least));

  // What the images leave of that is for the working arrays.
  const ColumnCounts whole{ width, columns.step / width, columns.count / columns.step };
  const ColumnCounts box = LargestBox(whole, load, (columnBytes + (each - least) / 4 * 3) / columns.length);
  const std::int64_t across = CeilDivide(whole.width, box.width), down = CeilDivide(whole.rows, box.rows);
  const std::int64_t count = across * down * CeilDivide(whole.blocks, box.blocks);
  // A thread takes several small pieces in a row, which keeps it off the fresh large pages of the others.
  const auto share =
    std::clamp<std::int64_t>(count / 8 / workers, 1, static_cast<std::int64_t>(CeilDivide(LargestUsefulBytes, each)));

  std::vector<std::size_t> peaks(workers);
  m_Pool.Run(
    count,
    share,
    [&](std::int64_t begin, std::int64_t end, unsigned int worker)
    {
      const Progress silent;
      ThreadPool alone(1, silent);
      const std::unique_ptr<Executor> gpu = m_Backend.makeExecutor(alone);
      gpu->Limit(each);
      for (std::int64_t number = begin; number < end; ++number)
      {
        const ColumnCounts first{ number % across * box.width,
                                  number / across % down * box.rows,
                                  number / across / down * box.blocks };
        const ColumnCounts size{ Min(box.width, whole.width - first.width),
                                 Min(box.rows, whole.rows - first.rows),
                                 Min(box.blocks, whole.blocks - first.blocks) };
        Piece piece(*gpu, alone, columns, width, first, size);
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
  const Load load = Load::Of(passes);
  ForPieces(task.columns,
            load.wordBytes > 0 ? task.bits.rows.length : task.columns.step,
            load,
            [&](Piece & piece) { piece.RunPasses(passes); });
}

bool
Streamer::TryStrips(const std::vector<PassTask> & passes, Progress & progress, double weight)
{
  const PassTask & first = passes.front();
  const Rows & rows = first.bits.rows;
  const std::size_t wordBytes = rows.count * Load::Of(passes).RowBytes(WordBits);
  // An eighth is left for the working arrays. A column has at most half the rows, so that holds one.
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
