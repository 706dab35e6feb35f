#include "core/Streamer.h"
#include "core/Message.h"
#include "cuda/Backend.h"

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

/** More threads than this gain nothing on the bus. */
constexpr std::size_t MostWorkers = 16;

/** The largest box whose rows of one voxel's height take at most `bytes`. */
ColumnCounts
LargestBox(ColumnCounts whole, Streamer::Load load, std::size_t bytes)
{
  const auto times = [&](std::int64_t width) {
    return static_cast<std::int64_t>(bytes / (width * load.voxelBytes + CeilDivide(width, WordBits) * load.wordBytes));
  };
  if (const std::int64_t rows = times(whole.width); rows > 0)
    return { whole.width, Min(rows, whole.rows), std::clamp<std::int64_t>(rows / whole.rows, 1, whole.blocks) };
  std::int64_t width = WordBits;
  while (width > 1 && times(width) == 0)
    width /= 2;
  return { width == WordBits ? width * times(width) : width, 1, 1 };
}

/** The piece's part of the host's bits, on the GPU. Its links still lead to the sites outside it. */
SiteBits
UploadBits(Piece & piece, const PassTask & task)
{
  const SiteBits & whole = task.bits;
  const int length = piece.columns.length;
  SiteBits bits = whole;
  bits.rows.length = static_cast<int>(piece.size.width);
  bits.rows.words = CeilDivide(bits.rows.length, WordBits);
  bits.rows.count = piece.size.rows * length * piece.size.blocks;
  bits.rowStep = piece.size.rows;
  bits.interleave = piece.executor.OwnMemory() == Memory::Device ? length : 1;

  // One buffer, the most aligned array first.
  const std::int64_t words = bits.rows.count * bits.rows.words;
  const std::int64_t sitesAt = task.source == nullptr ? 2 * words : 0, selectedAt = sitesAt + sitesAt / 2;
  std::vector<std::uint32_t> buffer(selectedAt + (task.NeedsKinds() ? words : 0));

  const auto x = static_cast<int>(piece.first.width);
  const int shift = x % WordBits;
  const std::int64_t wholeRowStep = task.columns.step / whole.rows.length;
  for (std::int64_t row = 0; row < bits.rows.count; ++row)
  {
    const std::int64_t layer = piece.first.blocks * length + row / bits.rowStep;
    const std::int64_t wholeRow = layer * wholeRowStep + piece.first.rows + row % bits.rowStep;
    std::int64_t from = wholeRow * whole.rows.words + x / WordBits, to = bits.FirstWord(row);
    for (int w = 0; w < bits.rows.words; ++w, ++from, to += bits.interleave)
    {
      const std::uint32_t valid = bits.rows.Valid(w);
      if (task.NeedsKinds())
        buffer[selectedAt + row * bits.rows.words + w] = whole.selected[from] >> shift & valid;
      if (task.source != nullptr)
        continue;
      const std::uint32_t sites = whole.sites[from], outside = sites & ~(valid << shift);
      const Gaps gaps = GapsInWord(outside, whole.links[from], x + w * WordBits);
      buffer[2 * to] = w * WordBits - gaps.before;
      buffer[2 * to + 1] = w * WordBits + gaps.after;
      buffer[sitesAt + to] = sites >> shift & valid;
    }
  }

  const Layout onHost = MakeLayout(ConstView(buffer.data(), { static_cast<std::int64_t>(buffer.size()) }));
  auto * const copy = piece.workspace.Keep<std::uint32_t>(onHost.count);
  piece.executor.Import(onHost, copy);
  bits.links = reinterpret_cast<Links *>(copy);
  bits.sites = copy + sitesAt;
  bits.selected = copy + selectedAt;
  return bits;
}
} // namespace

Piece::Piece(Executor & gpu, const Columns & whole, std::int64_t wholeWidth, ColumnCounts corner, ColumnCounts counts)
  : executor(gpu)
  , workspace(gpu)
  , first(corner)
  , size(counts)
  , columns{ whole.length, size.width * size.rows, size.width * size.rows * size.blocks }
  , m_WholeStep(whole.step)
  , m_Start(whole.Start(first.blocks * whole.step + first.rows * wholeWidth + first.width))
{
}

/** A box with several rows has their whole width, so they are one run. */
Layout
Piece::PartOf(const void * image, PixelType type) const
{
  ConstView view;
  view.data = static_cast<const std::byte *>(image) + m_Start * PixelBytes(type);
  view.type = type;
  view.size = { columns.step, columns.length, size.blocks };
  view.stride = { 1, m_WholeStep, m_WholeStep * columns.length };
  return MakeLayout(view);
}

void *
Piece::Keep(PixelType type)
{
  return workspace.Keep<std::byte>(columns.count * columns.length * static_cast<std::int64_t>(PixelBytes(type)));
}

void *
Piece::Upload(const void * image, PixelType type)
{
  void * const part = Keep(type);
  executor.Import(PartOf(image, type), part);
  return part;
}

void
Piece::Download(const void * part, void * image, PixelType type)
{
  executor.Export(part, type, PartOf(image, type));
}

Streamer::Streamer(Team & team, std::size_t limit)
  : m_Team(team)
  , m_Limit(limit)
  , m_Device(cuda::StartDevice({}))
  // The memory pool rounds up, and other programs may be growing.
  , m_Budget(Min(limit > 0 ? limit : SIZE_MAX, cuda::AvailableBytes() / 2))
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
  const std::size_t columnBytes = columns.length * (load.voxelBytes + load.wordBytes);
  const std::size_t least = columnBytes + (columns.length + WorkingMargin) * WorkingBytes;
  const auto workers = static_cast<unsigned int>(
    std::clamp<std::size_t>(m_Budget / Max(SmallestUsefulBytes, WordBits * least), 1, m_Team.Workers(MostWorkers, 1)));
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
  m_Team.Run(
    count,
    share,
    [&](std::int64_t begin, std::int64_t end, unsigned int worker)
    {
      const Progress silent;
      Team alone(1, silent);
      const std::unique_ptr<Executor> gpu = cuda::MakeThreadExecutor(m_Device, alone);
      gpu->Limit(each);
      for (std::int64_t number = begin; number < end; ++number)
      {
        const ColumnCounts first{ number % across * box.width,
                                  number / across % down * box.rows,
                                  number / across / down * box.blocks };
        const ColumnCounts size{ Min(box.width, whole.width - first.width),
                                 Min(box.rows, whole.rows - first.rows),
                                 Min(box.blocks, whole.blocks - first.blocks) };
        Piece piece(*gpu, columns, width, first, size);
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
  const PixelType targetType = task.finishes ? task.resultType : task.cellType;
  const bool reads = task.source != nullptr, needsBits = !reads || task.NeedsKinds();
  const bool writesApart = task.target != nullptr && task.target != task.source;
  const Load load{ (reads ? PixelBytes(task.cellType) : 0) + (writesApart ? PixelBytes(targetType) : 0) +
                     (task.nearest != nullptr ? sizeof(*task.nearest) : 0),
                   (reads ? 0 : sizeof(Links) + sizeof(*task.bits.sites)) +
                     (task.NeedsKinds() ? sizeof(*task.bits.selected) : 0) };
  ForPieces(task.columns,
            needsBits ? task.bits.rows.length : task.columns.step,
            load,
            [&](Piece & piece)
            {
              PassTask part = task;
              part.columns = piece.columns;
              if (needsBits)
                part.bits = UploadBits(piece, task);
              void * const cells = reads ? piece.Upload(task.source, task.cellType) : nullptr;
              part.source = cells;
              if (task.target != nullptr)
                part.target = writesApart ? piece.Keep(targetType) : cells;
              if (task.nearest != nullptr)
                part.nearest = static_cast<std::int32_t *>(piece.Keep(PixelType::Int32));
              piece.executor.RunPass(part);
              if (task.target != nullptr)
                piece.Download(part.target, task.target, targetType);
              if (task.nearest != nullptr)
                piece.Download(part.nearest, task.nearest, PixelType::Int32);
            });
}
} // namespace gpudistance
