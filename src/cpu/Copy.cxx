// Copies between a dense buffer and an image with any strides. Where both are stored along the same axis, a copy is a
// list of runs. Otherwise it goes through tiles that fit the cache: a tile is read along the source's axis, transposed,
// and written along the target's.
#include "cpu/Copy.h"
#include "cpu/Kernels.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace gpudistance::cpu
{
namespace
{
/** The processor prefetches only within the current run, so it would wait for memory at the start of each run. */
void
Prefetch([[maybe_unused]] const void * data, [[maybe_unused]] std::size_t bytes)
{
#ifdef __GNUC__
  constexpr std::size_t line = 64;
  for (std::size_t at = 0; at < bytes; at += line)
    __builtin_prefetch(static_cast<const char *>(data) + at, 0, 2);
  __builtin_prefetch(static_cast<const char *>(data) + bytes - 1, 0, 2);
#endif
}

/** Calls `visit(done, first, count)` for each run along the first axis of the pixels with linear indices from `begin`
 * to `end`, where `done` counts the pixels before it. The image's type must have the size of `T`. */
template <typename T, typename TVisit>
void
ForEachRun(const Layout & image, std::int64_t begin, std::int64_t end, TVisit visit)
{
  T * const pixels = static_cast<T *>(image.data);
  std::int64_t position[Layout::Capacity] = {};
  std::int64_t rest = begin;
  for (int axis = 0; axis < image.rank; rest /= image.size[axis++])
    position[axis] = rest % image.size[axis];

  constexpr std::size_t bytesAhead = 2048;
  const auto fetched = Min<std::size_t>(bytesAhead, image.size[0] * sizeof(T));
  const auto runsAhead = static_cast<std::int64_t>(bytesAhead / fetched);
  const bool prefetches = image.rank > 1 && image.stride[0] == 1;

  std::int64_t offset = image.Offset(begin);
  for (std::int64_t done = 0; done < end - begin;)
  {
    const std::int64_t run = Min(image.size[0] - position[0], end - begin - done);
    if (prefetches && position[1] + runsAhead < image.size[1])
      Prefetch(pixels + offset - position[0] + runsAhead * image.stride[1], fetched);
    visit(done, pixels + offset, run);
    done += run;
    offset -= position[0] * image.stride[0];
    position[0] = 0;
    for (int axis = 1; axis < image.rank; ++axis)
    {
      offset += image.stride[axis];
      if (++position[axis] < image.size[axis])
        break;
      offset -= image.size[axis] * image.stride[axis];
      position[axis] = 0;
    }
  }
}

template <typename T>
void
CopyRun(const T * from, std::int64_t fromStride, T * to, std::int64_t toStride, std::int64_t count)
{
  if (fromStride == 1 && toStride == 1)
    std::copy_n(from, count, to);
  else if (fromStride == -toStride && std::abs(toStride) == 1)
  {
    const T * const first = fromStride == 1 ? from : from + 1 - count;
    std::reverse_copy(first, first + count, toStride == 1 ? to : to + 1 - count);
  }
  else
    for (std::int64_t k = 0; k < count; ++k)
      to[k * toStride] = from[k * fromStride];
}

/** Returns the axis longer than 1 along which the image's pixels are closest, or 0 if there is none. */
int
StoredAxis(const Layout & image)
{
  int best = 0;
  for (int axis = 1; axis < image.rank; ++axis)
    if (image.size[axis] > 1 && image.stride[axis] != 0 &&
        (image.size[best] == 1 || std::abs(image.stride[axis]) < std::abs(image.stride[best])))
      best = axis;
  return best;
}

/** A copy between two images that are stored along different axes. */
template <typename T>
class Transposition
{
public:
  Transposition(const Layout & from, const Layout & to)
    : m_From(from)
    , m_To(to)
    , m_Read(StoredAxis(from))
    , m_Written(StoredAxis(to))
    , m_Width(Min(from.size[m_Read], Side))
    , m_Height(Min(to.size[m_Written], Side))
    , m_IsTall(to.size[m_Written] >= from.size[m_Read])
    , m_IsNarrow(Min(m_Width, m_Height) * MostStretch <= Side)
  {
    // The longer side becomes a power of two. It grows if the other side is short, as that of a few channels is.
    std::int64_t & longer = m_IsTall ? m_Height : m_Width;
    const std::int64_t most = m_IsNarrow ? Side * MostStretch : Side;
    for (longer = 1; longer < Min(most, to.size[m_IsTall ? m_Written : m_Read]); longer *= 2)
      ++m_Rounds;
  }

  [[nodiscard]] std::int64_t
  Tiles() const
  {
    return m_To.count / m_To.size[m_Read] / m_To.size[m_Written] * CeilDivide(m_To.size[m_Read], m_Width) *
           CeilDivide(m_To.size[m_Written], m_Height);
  }

  [[nodiscard]] std::int64_t
  TilePixels() const
  {
    return m_Width * m_Height;
  }

  void
  CopyTiles(std::int64_t begin, std::int64_t end) const
  {
    const Steps fromRows{ m_From.stride[m_Read], m_From.stride[m_Written] };
    const Steps toColumns{ m_To.stride[m_Written], m_To.stride[m_Read] };
    T buffers[2][Side * Side] = {};
    for (std::int64_t number = begin; number < end; ++number)
    {
      const Tile tile = Locate(number);
      if (Shuffles || !m_IsNarrow)
      {
        T *values = buffers[0], *spare = buffers[1];
        CopyRows(tile.from, fromRows, values, { 1, m_Width }, tile.width, tile.height);
        for (int round = 0; Shuffles && round < m_Rounds; ++round, std::swap(values, spare))
          Shuffle(values, spare);
        CopyRows(
          values, Shuffles ? Steps{ 1, m_Height } : Steps{ m_Width, 1 }, tile.to, toColumns, tile.height, tile.width);
      }
      else if (m_IsTall)
        CopyRows(tile.from, { fromRows.row, fromRows.pixel }, tile.to, toColumns, tile.height, tile.width);
      else
        CopyRows(tile.from, fromRows, tile.to, { toColumns.row, toColumns.pixel }, tile.width, tile.height);
    }
  }

private:
  /** A longer side reads more of each page at once, and a shorter one keeps both buffers in the first cache. */
  static constexpr std::int64_t Side = sizeof(T) <= 2 ? 64 : 32;
  static constexpr std::int64_t MostStretch = 4;

  /** Larger pixels are moved one by one, since too few of them fit in a vector. */
  static constexpr bool Shuffles = sizeof(T) <= 2;

  struct Steps
  {
    std::int64_t pixel;
    std::int64_t row;
  };

  struct Tile
  {
    const T * from;
    T * to;
    std::int64_t width;
    std::int64_t height;
  };

  [[nodiscard]] Tile
  Locate(std::int64_t number) const
  {
    Tile tile{ static_cast<const T *>(m_From.data), static_cast<T *>(m_To.data), 0, 0 };
    const auto advance = [&](int axis, std::int64_t side)
    {
      const std::int64_t tiles = CeilDivide(m_To.size[axis], side), first = number % tiles * side;
      number /= tiles;
      tile.from += first * m_From.stride[axis];
      tile.to += first * m_To.stride[axis];
      return Min(side, m_To.size[axis] - first);
    };
    tile.height = advance(m_Written, m_Height);
    tile.width = advance(m_Read, m_Width);
    for (int axis = 0; axis < m_To.rank; ++axis)
      if (axis != m_Read && axis != m_Written)
        advance(axis, 1);
    return tile;
  }

  static void
  CopyRows(const T * from, Steps fromSteps, T * to, Steps toSteps, std::int64_t length, std::int64_t rows)
  {
    if (fromSteps.row == length * fromSteps.pixel && toSteps.row == length * toSteps.pixel)
      return CopyRun(from, fromSteps.pixel, to, toSteps.pixel, length * rows);
    for (std::int64_t row = 0; row < rows; ++row)
      if (length == Side && fromSteps.pixel == 1 && toSteps.pixel == 1)
        std::memcpy(to + row * toSteps.row, from + row * fromSteps.row, Side * sizeof(T));
      else
        CopyRun(from + row * fromSteps.row, fromSteps.pixel, to + row * toSteps.row, toSteps.pixel, length);
  }

  /** Interleaving the two halves of a tile n times transposes it if it has 2^n rows. The reverse does so if it has 2^n
   * columns. Compilers turn both loops into vector shuffles. */
  void
  Shuffle(const T * __restrict from, T * __restrict to) const
  {
    const std::int64_t half = TilePixels() / 2;
    if (m_IsTall)
      for (std::int64_t k = 0; k < half; ++k)
      {
        to[2 * k] = from[k];
        to[2 * k + 1] = from[half + k];
      }
    else
      for (std::int64_t k = 0; k < half; ++k)
      {
        to[k] = from[2 * k];
        to[half + k] = from[2 * k + 1];
      }
  }

  const Layout & m_From;
  const Layout & m_To;
  int m_Read;
  int m_Written;
  /** A tile's sides along the axis that is read, and along the axis that is written. */
  std::int64_t m_Width;
  std::int64_t m_Height;
  bool m_IsTall;
  bool m_IsNarrow;
  int m_Rounds = 0;
};

/** Copies the pixels with linear indices `begin` to `end` from the image to `dense`, or the other way if `TDense` is
 * const. The range's whole slices across the image's stored axis go through tiles, and the rest through runs. */
template <typename TDense>
void
CopyRange(const Layout & image, std::int64_t begin, std::int64_t end, TDense * dense)
{
  using T = std::remove_const_t<TDense>;
  constexpr bool writes = std::is_const_v<TDense>;
  const int axis = StoredAxis(image);
  const std::int64_t slice = std::accumulate(image.size, image.size + axis, std::int64_t{ 1 }, std::multiplies<>());
  for (std::int64_t count = 0; begin < end; begin += count, dense += count)
  {
    const std::int64_t slices = Min((end - begin) / slice, image.size[axis] - begin / slice % image.size[axis]);
    if (slice > 1 && begin % slice == 0 && slices > 1)
    {
      Layout part = image;
      part.data = image.DensePixel(image.Offset(begin));
      part.rank = axis + 1;
      part.size[axis] = slices;
      part.count = count = slices * slice;
      const Layout flat = DenseLayout(part, dense, image.type, Memory::Host);
      const Transposition<T> tiles(writes ? flat : part, writes ? part : flat);
      tiles.CopyTiles(0, tiles.Tiles());
      continue;
    }
    count = slice > 1 ? Min(end - begin, slice - begin % slice) : end - begin;
    ForEachRun<T>(image,
                  begin,
                  begin + count,
                  [&](std::int64_t done, T * first, std::int64_t length)
                  {
                    if constexpr (writes)
                      CopyRun(dense + done, 1, first, image.stride[0], length);
                    else
                      CopyRun(first, image.stride[0], dense + done, 1, length);
                  });
  }
}
} // namespace

void
ReadRange(const Layout & from, std::int64_t begin, std::int64_t end, void * dense)
{
  if (from.dense)
    std::memcpy(dense, from.DensePixel(begin), (end - begin) * PixelBytes(from.type));
  else
    VisitCopiedType(from.type, [&](auto zero) { CopyRange(from, begin, end, static_cast<decltype(zero) *>(dense)); });
}

void
WriteRange(const void * dense, PixelType type, const Layout & to, std::int64_t begin, std::int64_t end)
{
  if (to.type != type)
    NarrowRange(static_cast<const double *>(dense), to, begin, end);
  else if (to.dense)
    std::memcpy(to.DensePixel(begin), dense, (end - begin) * PixelBytes(type));
  else
    VisitCopiedType(type, [&](auto zero) { CopyRange(to, begin, end, static_cast<const decltype(zero) *>(dense)); });
}

void
Copy(const Layout & from, const Layout & to, ThreadPool & pool)
{
  const auto share = [&](std::int64_t count, std::int64_t pixelsEach, const auto & work)
  {
    pool.Run(count,
             pool.Grain(count, pixelsEach),
             [&](std::int64_t begin, std::int64_t end, unsigned int /*worker*/) { work(begin, end); });
  };
  if (to.count > 0 && from.type == to.type && StoredAxis(from) != StoredAxis(to))
    VisitCopiedType(to.type,
                    [&](auto zero)
                    {
                      const Transposition<decltype(zero)> tiles(from, to);
                      share(
                        tiles.Tiles(), tiles.TilePixels(), [&](auto begin, auto end) { tiles.CopyTiles(begin, end); });
                    });
  else if (from.dense)
    share(to.count, 1, [&](auto begin, auto end) { WriteRange(from.DensePixel(begin), from.type, to, begin, end); });
  else
    share(to.count, 1, [&](auto begin, auto end) { ReadRange(from, begin, end, to.DensePixel(begin)); });
}
} // namespace gpudistance::cpu
