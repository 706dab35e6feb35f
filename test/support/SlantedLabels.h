// Random label images on grids of any angles, and what brute force needs to measure on them.
#ifndef gpudistance_test_SlantedLabels_h
#define gpudistance_test_SlantedLabels_h

#include "support/RandomLabels.h"

#include <array>

namespace gpudistance::test
{
/** A position or an offset in voxels. */
using Place = std::array<long double, 4>;

/** A crossing lies between two voxels, and its place is `fraction` of the way from the first to the second. */
struct Crossing
{
  std::int64_t voxels[2];
  std::size_t axis;
  long double fraction;
};

enum class Slant : std::uint8_t
{
  None,
  /** One pair of axes is sheared. */
  Tilt,
  Any
};

struct SlantedLabels : RandomLabels
{
  /** Without a `given` size, it has 1 to 4 axes. Of four sheared axes, one is a batch axis. */
  SlantedLabels(Random & random, Slant slant, const Extents & given = {});

  /** Calls Choose(), and leaves at most three spatial axes unless `allowsFour`. */
  template <typename TOptions>
  void
  ChooseVolume(Random & random, TOptions & options, bool allowsFour = false)
  {
    Choose(random, options);
    if (size.size() == 4 && options.batchAxes.empty() && !allowsFour)
    {
      options.batchAxes = { static_cast<int>(Between(random, 0, 3)) };
      isBatch[options.batchAxes.front()] = true;
    }
  }

  /** Returns the position of `voxel` minus that of `site`. */
  [[nodiscard]] Place
  Offset(std::int64_t voxel, std::int64_t site) const;

  [[nodiscard]] Place
  Offset(std::int64_t voxel, const Crossing & crossing) const;

  /** Returns the squared length of an offset in space, which is infinite across a batch axis. With `margins`, the
   * part along each axis is first divided by the margin on its side. */
  [[nodiscard]] double
  Square(const Place & offset, const Margins * margins = nullptr) const;

  /** Returns the half-way crossings between all the neighbours whose `kinds` differ. */
  [[nodiscard]] std::vector<Crossing>
  Crossings(const Values & kinds) const;
};
} // namespace gpudistance::test

#endif
