// Which of an image's axes are directions in space.
#ifndef gpudistance_base_Axes_h
#define gpudistance_base_Axes_h

#include "gpudistance/Context.h"
#include "gpudistance/Grid.h"

namespace gpudistance
{
/** Two directions count as perpendicular up to this cosine. Files round their directions to five or six digits, which
 * must pass, while the least tilt of a CT gantry, half a degree, gives 9e-3. */
constexpr double LargestCosine = 1e-4;

double
Dot(const std::vector<double> & a, const std::vector<double> & b);

/** Throws if more than three axes are left once the axes of length 1 at either end are dropped. */
void
CheckSpatialAxes(const Extents & size, const OptionNames & names);
} // namespace gpudistance

#endif
