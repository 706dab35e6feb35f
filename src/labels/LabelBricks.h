// Cuts a label image into bricks of up to 64 voxels, such as 4 x 4 x 4, so that a set of a brick's voxels is one 64-bit
// mask. The voxels of a label, and those on its surface, then follow from comparisons and shifts. A table holds each
// voxel's offset in the brick, so the same code serves any number of axes and any strides.
#ifndef gpudistance_labels_LabelBricks_h
#define gpudistance_labels_LabelBricks_h

#include "labels/LabelImage.h"
#include "steps/Items.h"

#include <vector>

namespace gpudistance
{
constexpr int BrickBits = 6;
constexpr int BrickVoxels = 1 << BrickBits;

/** A set of one brick's voxels. The first axis runs fastest. */
using BrickMask = std::uint64_t;
constexpr BrickMask WholeBrick = ~BrickMask{};

GPUDISTANCE_SHARED_INLINE int
CountVoxels(BrickMask mask)
{
#ifdef __CUDA_ARCH__
  return __popcll(mask);
#else
  return static_cast<int>(std::bitset<BrickVoxels>(mask).count());
#endif
}

/** `mask` must not be empty. */
GPUDISTANCE_SHARED_INLINE int
FirstVoxel(BrickMask mask)
{
#if defined(__GNUC__) && !defined(__CUDA_ARCH__)
  return __builtin_ctzll(mask);
#else
  const auto low = static_cast<std::uint32_t>(mask);
  return low != 0 ? TrailingZeros(low) : WordBits + TrailingZeros(static_cast<std::uint32_t>(mask >> WordBits));
#endif
}

struct BrickAxis
{
  /** The image's size and stride. */
  int size;
  std::int64_t stride;
  /** A brick has 2^`sideBits` voxels along the axis, and neighbours are 2^`stepBits` apart in a mask. */
  int sideBits;
  int stepBits;
  /** The voxels that come first along the axis. */
  BrickMask lowFace;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE int
  Side() const
  {
    return 1 << sideBits;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE int
  BrickCount() const
  {
    return (size + Side() - 1) >> sideBits;
  }

  /** The voxels at one position along the axis. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE BrickMask
  Layer(int position) const
  {
    return lowFace << (position << stepBits);
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE int
  PositionOf(int voxel) const
  {
    return voxel >> stepBits & (Side() - 1);
  }
};

/** Returns a bit for each of four consecutive pixels, which is set if the pixel's `counted` bits are `sought`. */
template <typename T>
inline BrickMask
MatchQuad(const T * pixels, T counted, T sought)
{
  const auto pixel = [&](int k) { return std::uint64_t{ pixels[k] }; };
  if constexpr (sizeof(T) <= 2)
  {
    // The four share a word. A carry sets the top bit of each that differs, and a product gathers those bits.
    constexpr int bits = 8 * sizeof(T);
    constexpr std::uint64_t ones = 1 | 1ULL << bits | 1ULL << 2 * bits | 1ULL << 3 * bits;
    constexpr std::uint64_t tops = ones << (bits - 1), rest = tops - ones;
    constexpr std::uint64_t gather = 1 | 1ULL << (bits - 1) | 1ULL << 2 * (bits - 1) | 1ULL << 3 * (bits - 1);
    const std::uint64_t word = pixel(0) | pixel(1) << bits | pixel(2) << 2 * bits | pixel(3) << 3 * bits;
    const std::uint64_t differing = (word & counted * ones) ^ sought * ones;
    return (~(((differing & rest) + rest) | differing) & tops) * gather >> 4 * (bits - 1) & 15;
  }
  else
  {
    const auto bit = [&](int k) { return BrickMask{ (pixel(k) & counted) == sought } << k; };
    return bit(0) | bit(1) | bit(2) | bit(3);
  }
}

/** The place of one brick in an image. */
struct PlacedBrick
{
  /** The position and the offset of its first voxel, which may lie outside the image. */
  int corner[MaximumRank];
  std::int64_t offset;
  /** Its voxels that lie inside the image. */
  BrickMask inside;
  /** Whether its voxels come in fours that follow each other in memory, and are all inside or all outside. */
  bool hasQuads;
};

/** A label image in the back end's memory, as bricks. `T` is always the unsigned type of the pixel's size. */
struct LabelBricks
{
  LabelBricks() = default;

  /** `sideBits` gives the bricks' shape, as BrickShape() returns it. The image must have voxels. */
  LabelBricks(const LabelImage & image, const std::vector<int> & sideBits);

  const void * pixels;
  PixelType type;
  bool isBool;
  std::uint64_t minusZero;
  /** The key of the voxels that make no surface, if there are any. */
  bool hasIgnored = false;
  std::uint64_t ignored = 0;
  int rank;
  std::int64_t count;
  /** The voxels that a brick has. They are fewer than 64 only in a tiny image. */
  BrickMask voxels;
  BrickAxis axes[MaximumRank];
  std::int64_t offsets[BrickVoxels];

  /** Completes a brick whose corner is set. */
  GPUDISTANCE_SHARED_INLINE void
  Place(PlacedBrick & brick) const
  {
    brick.offset = 0;
    brick.inside = voxels;
    for (int number = 0; number < rank; ++number)
    {
      const BrickAxis & axis = axes[number];
      const int first = brick.corner[number];
      brick.offset += first * axis.stride;
      if (first < 0 || first + axis.Side() > axis.size)
        for (int k = 0; k < axis.Side(); ++k)
          if (first + k < 0 || first + k >= axis.size)
            brick.inside &= ~axis.Layer(k);
    }
    brick.hasQuads = axes[0].stride == 1 && axes[0].Side() >= 4 && brick.corner[0] >= 0 &&
                     brick.corner[0] + axes[0].Side() <= axes[0].size;
  }

  /** Finds a brick by its linear index. */
  GPUDISTANCE_SHARED_INLINE void
  Locate(std::int64_t index, PlacedBrick & brick) const
  {
    for (int number = 0; number < rank; ++number)
    {
      const int along = axes[number].BrickCount();
      const std::int64_t rest = index < along ? 0 : index / along;
      brick.corner[number] = static_cast<int>(index - rest * along) << axes[number].sideBits;
      index = rest;
    }
    Place(brick);
  }

  /** Returns those of a brick's `wanted` voxels whose label has this key. With a `shift`, it looks at the pixels that
   * lie so much further in memory. `among` is the whole brick or a face, and holds all the wanted voxels. */
  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE BrickMask
  Match(const PlacedBrick & brick,
        std::uint64_t key,
        BrickMask wanted,
        std::int64_t shift = 0,
        BrickMask among = WholeBrick) const
  {
    // A bool's 1 is any byte but 0, and a float's 0 has either sign.
    const bool isTrue = isBool && key != 0;
    const auto sought = static_cast<T>(isTrue ? 0 : key), counted = static_cast<T>(~(key == 0 ? minusZero : 0));
    const std::int64_t offset = brick.offset + shift;
    const auto at = [&](int voxel) { return static_cast<const T *>(pixels) + (offset + offsets[voxel]); };
    BrickMask found = 0;
#ifdef __CUDA_ARCH__
    // The threads of a warp want different voxels, but are fast only if they read the same entries of the table, and
    // if they start many loads before they wait for one. So they read all the voxels where that is safe.
    if (wanted != 0 && brick.inside == WholeBrick)
    {
      const auto bit = [&](int voxel) { return BrickMask{ (*at(voxel) & counted) == sought } << voxel; };
      constexpr int batch = 16;
      if (among == WholeBrick)
      {
#  pragma unroll
        for (int voxel = 0; voxel < BrickVoxels; ++voxel)
          found |= bit(voxel);
      }
      else
        for (BrickMask left = among; left != 0;)
        {
#  pragma unroll
          for (int k = 0; k < batch; ++k, left &= left - 1)
            found |= bit(FirstVoxel(left | ~(WholeBrick / 2)));
        }
    }
    else
      for (BrickMask left = wanted != 0 ? among : 0; left != 0; left &= left - 1)
        if (const int voxel = FirstVoxel(left); (wanted >> voxel & 1) != 0)
          found |= BrickMask{ (*at(voxel) & counted) == sought } << voxel;
#else
    if (brick.hasQuads && (among & among >> 1) != 0)
    {
      constexpr BrickMask firstOfQuads = WholeBrick / 15;
      const BrickMask pairs = wanted | wanted >> 1;
      for (BrickMask left = (pairs | pairs >> 2) & firstOfQuads; left != 0; left &= left - 1)
        found |= MatchQuad(at(FirstVoxel(left)), counted, sought) << FirstVoxel(left);
    }
    else
      for (BrickMask left = wanted; left != 0; left &= left - 1)
        found |= (left & (0 - left)) * ((*at(FirstVoxel(left)) & counted) == sought);
#endif
    return wanted & (isTrue ? ~found : found);
  }

  /** Of the brick's voxels that have a label, which are `own`, returns those that share a face with the outside of the
   * image, or with another value that is not the ignored one. */
  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE BrickMask
  Surface(const PlacedBrick & brick, std::uint64_t key, BrickMask own) const
  {
    const BrickMask closed = hasIgnored ? own | Match<T>(brick, ignored, brick.inside & ~own) : own;
    BrickMask inner = own;
    for (int number = 0; number < rank; ++number)
    {
      const BrickAxis & axis = axes[number];
      const int step = 1 << axis.stepBits;
      inner &= (closed << step | axis.lowFace) & (closed >> step | axis.Layer(axis.Side() - 1));
    }
    // Only the voxels that are left need their neighbours in other bricks.
    const auto lookAcross = [&](BrickMask face, std::int64_t shift, bool isEdge)
    {
      BrickMask open = inner & face;
      if (!isEdge)
        open &= ~Match<T>(brick, key, open, shift, face);
      if (!isEdge && hasIgnored)
        open &= ~Match<T>(brick, ignored, open, shift, face);
      inner &= ~open;
    };
    for (int number = 0; number < rank && inner != 0; ++number)
    {
      const BrickAxis & axis = axes[number];
      lookAcross(axis.lowFace, -axis.stride, brick.corner[number] == 0);
      lookAcross(axis.Layer(axis.Side() - 1), axis.stride, brick.corner[number] + axis.Side() >= axis.size);
    }
    return own & ~inner;
  }

  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint64_t
  KeyAt(std::int64_t offset) const
  {
    const T pixel = static_cast<const T *>(pixels)[offset];
    return pixel == minusZero ? 0 : isBool ? 1 : pixel;
  }

  /** Calls `visit(key, own)` for each value in the brick but the background, with the voxels that have it. */
  template <typename T, typename TVisit>
  GPUDISTANCE_SHARED_INLINE void
  ForEachLabel(const PlacedBrick & brick, std::uint64_t background, const TVisit & visit) const
  {
    for (BrickMask left = brick.inside; left != 0;)
    {
      const std::uint64_t key = KeyAt<T>(brick.offset + offsets[FirstVoxel(left)]);
      const BrickMask own = Match<T>(brick, key, left);
      left &= ~own;
      if (key != background)
        visit(key, own);
    }
  }
};

/** Returns the exponent of 2 that is a brick's side along each axis, such that bricks are about cubes in space. */
std::vector<int>
BrickShape(const Layout & image, const std::vector<double> & spacing);

/** Tasks over bricks have one bit for each brick, and an item is a word of these bits. On a GPU, a lane is a brick. */
constexpr int BricksInItem = WordBits;

/** Such an item takes about as long as a pass takes for this many voxels. */
constexpr int SweepEffort = 256;

/** Calls `visit(brick)` for the lane's bricks whose bit is set in `chosen`. Returns the bits, of all the lanes, for
 * which that has returned true. */
template <typename TBricks, typename TVisit>
GPUDISTANCE_SHARED_INLINE std::uint32_t
ForEachBrick(const TBricks & bricks, std::int64_t item, Lane lane, std::uint32_t chosen, const TVisit & visit)
{
  std::uint32_t found = 0;
  PlacedBrick brick;
  for (std::uint32_t left = lane.step == 1 ? chosen : chosen & 1U << lane.first; left != 0; left &= left - 1)
  {
    bricks.Locate(item * BricksInItem + TrailingZeros(left), brick);
    found |= std::uint32_t{ visit(brick) } << TrailingZeros(left);
  }
#ifdef __CUDA_ARCH__
  found = __ballot_sync(~0U, found != 0);
#endif
  return found;
}
} // namespace gpudistance

#endif
