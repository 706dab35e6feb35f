// What the tests of the surface metrics share.
#ifndef gpudistance_test_Surfaces_h
#define gpudistance_test_Surfaces_h

#include "gpudistance/Surface.h"
#include "support/RandomLabels.h"

namespace gpudistance::test
{
class SurfaceRouteTest : public RouteTest
{
protected:
  /** The route's output memory is the prediction's. */
  std::vector<SurfaceMetrics>
  Compare(TestImage reference, TestImage prediction, const SurfaceOptions & options = {});
};

/** A prediction on the reference's grid. If it `isMoved`, it is cropped, shifted, transposed and flipped, and `options`
 * gets both placements. Its positions are indices in the reference. */
RandomLabels
RandomPrediction(Random & random, const RandomLabels & reference, bool isMoved, SurfaceOptions & options);
} // namespace gpudistance::test

#endif
