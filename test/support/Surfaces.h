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

/** Shears the space that both images lie in, mildly or strongly. If `options` has no placements, it gets equal ones. */
void
ShearPlacements(Random & random, std::size_t rank, SurfaceOptions & options);

/** Measures in space, along the directions of the reference's placement. Without one, the axes are perpendicular. */
class TrueGrid
{
public:
  TrueGrid(const Values & spacing, const std::optional<Placement> & placement);

  /** Returns the distance between two indices. */
  [[nodiscard]] double
  Between(const Values & a, const Values & b) const;

  /** Returns the length of a sum of a voxel's faces, each taken as its normal times its area and a factor.
   * \param axes The one to three axes that the voxel has. \param factors One for each of those. */
  [[nodiscard]] double
  AreaOfFaces(const std::vector<int> & axes, const Values & factors) const;

private:
  /** For each axis, the step to the next voxel. It has at least three coordinates. */
  std::vector<std::vector<long double>> m_Steps;
};
} // namespace gpudistance::test

#endif
