// The CPU back end's scratch for a call on dense images, apart from each thread's buffer. The programs ask before they
// read a file, so the views need no pixels. This header is not installed, and no part of the public interface.
#ifndef gpudistance_core_Scratch_h
#define gpudistance_core_Scratch_h

#include "gpudistance/Margin.h"

namespace gpudistance::detail
{
/** For any distance map or, if it `findsNearest`, a feature transform. `distanceType` is that of its distance output.
 */
GPUDISTANCE_EXPORT std::size_t
ScratchForMap(const ConstView & input, std::optional<PixelType> distanceType, bool findsNearest);

GPUDISTANCE_EXPORT std::size_t
ScratchForMargin(const ConstView & input, const MarginOptions & options);

/** Surface metrics keep two maps of the largest label's bounding box. */
constexpr std::size_t ScratchForBoxVoxel = 2 * sizeof(double);
} // namespace gpudistance::detail

#endif
