// The tasks that reorder bits from the order of an image's memory into rows. An item is a run of words in one row, or
// in 32 rows that are neighbours in memory. Each word of the result is written by one lane.
#ifndef gpudistance_steps_PackingTasks_h
#define gpudistance_steps_PackingTasks_h

#include "steps/Items.h"

namespace gpudistance
{
/** Where each voxel's bit is, and where it must go. */
struct BitOrder
{
  /** The most words of a row in one item. They fill a cache line. */
  static constexpr int Lanes = 16;

  struct Axis
  {
    int size;
    /** The distance between neighbours: in bits of the source, and in words of the result. */
    std::int64_t bitStep;
    std::int64_t wordStep;
  };

  struct Place
  {
    std::int64_t bit;
    std::uint32_t * row;
    int firstWord;
    int endWord;
    /** The position along `others[0]`. */
    int position;
  };

  const std::uint32_t * from;
  std::int64_t lastWord;
  std::uint32_t * to;
  /** The length of a row in voxels and in words, and the distance in the source between its bits. */
  int length;
  int words;
  std::int64_t bitStep;
  /** The other axes, in the order of memory. The first has neighbouring bits in the source. */
  int rank;
  Axis others[MaximumRank];

  /** Returns the number of items, if each takes `height` positions along `others[0]`. */
  [[nodiscard]] std::int64_t
  Items(int height) const
  {
    std::int64_t items = CeilDivide(words, Lanes);
    for (int axis = 0; axis < rank; ++axis)
      items *= CeilDivide(others[axis].size, axis == 0 ? height : 1);
    return items;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Place
  Locate(std::int64_t item, int height) const
  {
    const auto take = [&](int count)
    {
      const auto rest = static_cast<int>(item % count);
      item /= count;
      return rest;
    };
    const int position = take(CeilDivide(others[0].size, height)) * height;
    const int first = take(CeilDivide(words, Lanes)) * Lanes;
    Place place{ position, to + position * others[0].wordStep, first, Min(first + Lanes, words), position };
    for (int axis = 1; axis < rank; ++axis)
    {
      const int at = take(others[axis].size);
      place.bit += at * others[axis].bitStep;
      place.row += at * others[axis].wordStep;
    }
    return place;
  }

  /** Returns the 32 bits of the source from this one on. Those past its end have any value. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint32_t
  Window(std::uint64_t bit) const
  {
    const auto word = static_cast<std::int64_t>(bit / WordBits);
    return static_cast<std::uint32_t>((std::uint64_t{ from[Min(word + 1, lastWord)] } << WordBits | from[word]) >>
                                      bit % WordBits);
  }
};

/** Transposes tiles of 32 by 32 bits, by swapping ever smaller blocks across the diagonal. */
struct TransposeBitsTask : BitOrder
{
  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    const Place place = Locate(item, WordBits);
    for (int w = place.firstWord + lane.first; w < place.endWord; w += lane.step)
    {
      std::uint32_t tile[WordBits];
      for (int k = 0; k < WordBits; ++k)
        tile[k] = w * WordBits + k < length ? Window(place.bit + (w * WordBits + k) * bitStep) : 0;
      SwapBlocks<WordBits / 2>(tile);
      for (int k = 0; k < WordBits; ++k)
        if (place.position + k < others[0].size)
          place.row[k * others[0].wordStep + w] = tile[k];
    }
  }

  template <int VSide>
  static GPUDISTANCE_SHARED_INLINE void
  SwapBlocks(std::uint32_t * tile)
  {
    constexpr std::uint32_t lowHalves = ~0U / ((1U << VSide) + 1);
    for (int first = 0; first < WordBits; first += 2 * VSide)
      for (int k = first; k < first + VSide; ++k)
      {
        const std::uint32_t differing = (tile[k] >> VSide ^ tile[k + VSide]) & lowHalves;
        tile[k] ^= differing << VSide;
        tile[k + VSide] ^= differing;
      }
    if constexpr (VSide > 1)
      SwapBlocks<VSide / 2>(tile);
  }
};

/** For an image with a few channels last, which would leave a tile nearly empty. A window of the source holds several
 * of a row's bits, and each round moves pairs of groups of them together. */
struct GatherBitsTask : BitOrder
{
  static constexpr int MostRounds = 4;

  explicit GatherBitsTask(const BitOrder & order)
    : BitOrder(order)
  {
    while (((2 << rounds) - 1) * bitStep < WordBits)
      ++rounds;
    for (int round = 0; round <= rounds; ++round)
      for (int k = 0; k < 1 << rounds; ++k)
        groups[round] |= 1U << ((k >> round << round) * bitStep + k % (1 << round));
  }

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    const Place place = Locate(item, 1);
    for (int w = place.firstWord + lane.first; w < place.endWord; w += lane.step)
    {
      const int count = Min(WordBits, length - w * WordBits);
      std::uint32_t word = 0;
      for (int k = 0; k < count; k += 1 << rounds)
      {
        std::uint32_t bits = Window(place.bit + (w * WordBits + k) * bitStep) & groups[0];
        if (bits == groups[0])
          bits = groups[rounds];
        else
          for (int round = 0; round < rounds && bits != 0; ++round)
            bits = (bits | bits >> ((bitStep - 1) << round)) & groups[round + 1];
        word |= bits << k;
      }
      place.row[w] = word & ~0U >> (WordBits - count);
    }
  }

  int rounds = 0;
  /** Where the wanted bits of a window are, after each number of rounds. */
  std::uint32_t groups[MostRounds + 1] = {};
};
} // namespace gpudistance

#endif
