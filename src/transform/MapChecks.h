// The checks that all the distance maps share.
#ifndef gpudistance_transform_MapChecks_h
#define gpudistance_transform_MapChecks_h

#include "transform/Plan.h"

namespace gpudistance
{
/** Checks the options and the grid of a whole image. The result lacks its `image`. */
TransformSpec
CheckMapOptions(const Extents & size, const std::vector<double> & spacing, const MapOptions & options);

/** Checks the options and the input, which becomes the result's `image`. */
TransformSpec
CheckMapInput(const ConstView & input, const MapOptions & options);

/** Checks a distance output, and makes its type the spec's. */
Layout
CheckDistanceOutput(const View & output, TransformSpec & spec);
} // namespace gpudistance

#endif
