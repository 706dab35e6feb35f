// The expected values: each voxel is compared with every site that could be its nearest. Nothing here is separable.
#ifndef gpudistance_test_BruteForce_h
#define gpudistance_test_BruteForce_h

#include "support/TestImage.h"

namespace gpudistance::test
{
using Mask = std::vector<bool>;

struct Space
{
  Extents size;
  /** 0 on a batch axis. */
  std::vector<long double> weight;

  /** The weighted squared distance between two voxels of one batch item. */
  [[nodiscard]] long double
  Squared(std::int64_t a, std::int64_t b) const;
};

/** Each voxel's nearest site, by linear index: the lowest in a tie, and -1 where its batch item has none. */
std::vector<std::int64_t>
NearestSites(const Space & space, const Mask & sites);

/** The foreground voxels with a background voxel among their full neighbourhood in the image and the batch item. */
Mask
Contour(const Space & space, const Mask & foreground);
} // namespace gpudistance::test

#endif
