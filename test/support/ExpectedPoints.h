// Finds surface points by brute force, and holds the rows of the surface metrics against them.
#ifndef gpudistance_test_ExpectedPoints_h
#define gpudistance_test_ExpectedPoints_h

#include "gpudistance/Surface.h"
#include "support/RandomLabels.h"

namespace gpudistance::test
{
/** Expects equal numbers, or two NaNs. */
void
ExpectSame(double found, double expected);

/** Computes a row's figures from the points that it lists. The percentiles by voxels are left to SurfaceTest.cxx. */
void
ExpectFiguresOfPoints(const SurfaceMetrics & row, const SurfaceOptions & options);

/** Checks which rows there are, and each row's points and figures. The rows must list their points. */
void
ExpectRowsAndPoints(const std::vector<SurfaceMetrics> & rows,
                    const RandomLabels & reference,
                    const RandomLabels & prediction,
                    const SurfaceOptions & options,
                    bool isSheared = false);
} // namespace gpudistance::test

#endif
