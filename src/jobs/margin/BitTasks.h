// Grows a set of voxels at one bit a voxel. Each row of the shape (see Shape.h) costs one OR for 128 voxels.
//
// The rows are taken widest first, and fold like Horner's rule: OR in the image's rows that the widest rows of the
// shape point to, widen the sum along x by as much as the next rows are narrower, and go on. A thread does this for one
// chunk of 128 source voxels. What the sum spills over the chunk's ends is OR-ed into the result as well, so threads
// share nothing. The source is a padded copy of the bits, in which no row of the shape needs a check of bounds.
#ifndef gpudistance_jobs_margin_BitTasks_h
#define gpudistance_jobs_margin_BitTasks_h

#include "base/Atomic.h"
#include "jobs/margin/Shape.h"
#include "steps/Items.h"

#include <cstring>

namespace gpudistance
{
struct alignas(16) Chunk
{
  static constexpr int Words = 4;
  /** How far a sum may spill over each end of its chunk. */
  static constexpr int LongestReach = 64;

  std::uint64_t low;
  std::uint64_t high;
};

/** The padded bits. A column is the chunks at one x in one item of the batch, and has y running fastest. The padding
 * lies between its slices and between the columns. A brick is up to 8 x 8 rows of a column, and has flags. */
struct PaddedBits
{
  static constexpr int Side = 8;
  static constexpr std::uint32_t HasSet = 1;
  static constexpr std::uint32_t HasClear = 2;

  struct Brick
  {
    std::int64_t column;
    int y;
    int z;
  };

  /** The length of a row, in voxels and in words and in chunks. */
  int length, words, chunksInRow;
  int sizeY, sizeZ;
  int bricksY, bricksZ;
  std::int64_t sliceStride, columnStride;
  /** The first chunk that is not padding. */
  Chunk * chunks;
  std::uint32_t * flags;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Brick
  BrickAt(std::int64_t number) const
  {
    const std::int64_t layer = number / bricksY, column = layer / bricksZ;
    return { column, static_cast<int>(number - layer * bricksY), static_cast<int>(layer - column * bricksZ) };
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Chunk *
  At(std::int64_t column, int y, int z) const
  {
    return chunks + column * columnStride + z * sliceStride + y;
  }

  /** Returns where a row starts among unpadded words. `item` counts along the batch. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  FirstWord(std::int64_t item, int y, int z) const
  {
    return ((item * sizeZ + z) * sizeY + y) * words;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint32_t
  Valid(int w) const
  {
    return w < words ? ~0U >> Max(0, (w + 1) * WordBits - length) : 0;
  }
};

/** How the source of the growth follows from the unpadded bits. */
enum class Source : std::uint8_t
{
  SetBits,
  ClearBits,
  /** The set bits, each moved one voxel down along x. */
  MovedDown
};

/** Copies bits into padded bits that start as 0, and writes the flags. An item is a brick. */
struct PadBitsTask
{
  static constexpr int Lanes = WordBits;

  PaddedBits padded;
  const std::uint32_t * bits;
  Source source;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    constexpr int side = PaddedBits::Side;
    const PaddedBits::Brick brick = padded.BrickAt(item);
    const std::int64_t image = brick.column / padded.chunksInRow;
    const int first = static_cast<int>(brick.column - image * padded.chunksInRow) * Chunk::Words;
    const std::uint32_t flip = source == Source::ClearBits ? ~0U : 0;
    std::uint32_t valid[Chunk::Words], set = 0, clear = 0;
    for (int k = 0; k < Chunk::Words; ++k)
      valid[k] = padded.Valid(first + k);
    for (int place = lane.first; place < side * side; place += lane.step)
    {
      const int y = brick.y * side + place % side, z = brick.z * side + place / side;
      if (y >= padded.sizeY || z >= padded.sizeZ)
        continue;
      const std::uint32_t * const row = bits + padded.FirstWord(image, y, z);
      std::uint32_t words[Chunk::Words], any = 0;
      for (int k = 0; k < Chunk::Words; ++k)
      {
        words[k] = (row[Min(first + k, padded.words - 1)] ^ flip) & valid[k];
        if (source == Source::MovedDown)
          words[k] = words[k] >> 1 | (first + k + 1 < padded.words ? row[first + k + 1] << (WordBits - 1) : 0);
        any |= words[k];
        clear |= words[k] ^ valid[k];
      }
      set |= any;
      if (any != 0)
        *padded.At(brick.column, y, z) = { words[0] | std::uint64_t{ words[1] } << WordBits,
                                           words[2] | std::uint64_t{ words[3] } << WordBits };
    }
#ifdef __CUDA_ARCH__
    set = __any_sync(~0U, set != 0);
    clear = __any_sync(~0U, clear != 0);
#endif
    if (lane.first == 0)
      padded.flags[item] = (set != 0 ? PaddedBits::HasSet : 0) | (clear != 0 ? PaddedBits::HasClear : 0);
  }
};

/** The rows of the shape that have one width, and by how much their sum is then widened on each side. */
struct ShapeLevel
{
  int end;
  std::uint8_t down;
  std::uint8_t up;
};

/** ORs the grown bits into `grown`. An item is the 8 rows of a brick in one slice. */
struct GrowBitsTask
{
  static constexpr int Lanes = PaddedBits::Side;

  PaddedBits padded;
  /** For each row of the shape, the distance in chunks from a voxel to its source. */
  const int * offsets;
  int levelCount;
  ShapeLevel levels[2 * Chunk::LongestReach + 1];
  Reach reachY, reachZ;
  /** Whether the result matters at the source's own voxels. */
  bool needsSource;
  std::uint32_t * grown;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE int
  SlicesInBrick() const
  {
    return padded.sizeZ < PaddedBits::Side ? padded.sizeZ : PaddedBits::Side;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  HasWork(std::int64_t number, const PaddedBits::Brick & brick, int chunk, int z) const
  {
    constexpr int side = PaddedBits::Side;
    const std::int64_t inColumn = std::int64_t{ padded.bricksY } * padded.bricksZ;
    const std::uint32_t * const own = padded.flags + number;
    const std::uint32_t inRow =
      *own | own[chunk > 0 ? -inColumn : 0] | own[chunk + 1 < padded.chunksInRow ? inColumn : 0];
    if (!needsSource && (inRow & PaddedBits::HasClear) == 0)
      return false;
    const int firstY = Max(0, brick.y * side - reachY.up) / side;
    const int lastY = Min(padded.sizeY - 1, brick.y * side + side - 1 + reachY.down) / side;
    std::uint32_t near = *own;
    for (int k = Max(0, z - reachZ.up) / side;
         k <= Min(padded.sizeZ - 1, z + reachZ.down) / side && (near & PaddedBits::HasSet) == 0;
         ++k)
      for (int j = firstY; j <= lastY; ++j)
        near |= own[std::int64_t{ k - brick.z } * padded.bricksY + j - brick.y];
    return (near & PaddedBits::HasSet) != 0;
  }

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
#ifdef __CUDA_ARCH__
    constexpr int ownRows = 1;
#else
    constexpr int ownRows = Lanes;
#endif
    const std::int64_t number = item / SlicesInBrick();
    const PaddedBits::Brick brick = padded.BrickAt(number);
    const int y = brick.y * Lanes + lane.first;
    const int z = brick.z * PaddedBits::Side + static_cast<int>(item - number * SlicesInBrick());
    const std::int64_t image = brick.column / padded.chunksInRow;
    const auto chunk = static_cast<int>(brick.column - image * padded.chunksInRow);
    if (z >= padded.sizeZ || !HasWork(number, brick, chunk, z))
      return;

    // Each row's sum has four parts: what it spills below the chunk, the chunk's two halves, and what it spills above.
    std::uint64_t sum[4][ownRows] = {};
    const Chunk * const own = padded.At(brick.column, y, z);
    for (int level = 0, row = 0; level < levelCount; row = levels[level++].end)
    {
      Chunk gathered[ownRows] = {};
      Gather(own, row, levels[level].end, gathered);
      for (int k = 0; k < ownRows; ++k)
      {
        sum[1][k] |= gathered[k].low;
        sum[2][k] |= gathered[k].high;
      }
      for (int step = 0; step < levels[level].down; ++step)
        for (int part = 0; part < 3; ++part)
          for (int k = 0; k < ownRows; ++k)
            sum[part][k] |= sum[part][k] >> 1 | sum[part + 1][k] << 63;
      for (int step = 0; step < levels[level].up; ++step)
        for (int part = 3; part > 0; --part)
          for (int k = 0; k < ownRows; ++k)
            sum[part][k] |= sum[part][k] << 1 | sum[part - 1][k] >> 63;
    }

    for (int k = 0; k < ownRows && y + k < padded.sizeY; ++k)
    {
      std::uint32_t * const words = grown + padded.FirstWord(image, y + k, z);
      for (int half = 0; half < 8; ++half)
        if (const int w = chunk * Chunk::Words - 2 + half; w >= 0 && w < padded.words)
          AtomicOr(words[w], static_cast<std::uint32_t>(sum[half / 2][k] >> half % 2 * WordBits) & padded.Valid(w));
    }
  }

  template <int VRows>
  GPUDISTANCE_SHARED_INLINE void
  Gather(const Chunk * own, int first, int end, Chunk (&gathered)[VRows]) const
  {
#ifdef __CUDA_ARCH__
#  pragma unroll 4
    for (int row = first; row < end; ++row)
    {
      const ulonglong2 source = __ldg(reinterpret_cast<const ulonglong2 *>(own + __ldg(offsets + row)));
      gathered[0] = { gathered[0].low | source.x, gathered[0].high | source.y };
    }
#else
#  if defined(__GNUC__) && !defined(__CUDACC__)
    // Without a vector type, GCC keeps the sums in memory, which takes three times as long.
    using Bits = std::uint64_t __attribute__((vector_size(sizeof(Chunk))));
#  else
    using Bits = std::bitset<8 * sizeof(Chunk)>;
#  endif
    Bits sums[VRows] = {};
    for (int row = first; row < end; ++row)
      for (int k = 0; k < VRows; ++k)
      {
        Bits source;
        std::memcpy(static_cast<void *>(&source), own + offsets[row] + k, sizeof(source));
        sums[k] |= source;
      }
    std::memcpy(gathered, sums, sizeof(sums));
#endif
  }
};
} // namespace gpudistance

#endif
