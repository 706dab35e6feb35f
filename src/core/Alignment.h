#ifndef gpudistance_core_Alignment_h
#define gpudistance_core_Alignment_h

#include "gpudistance/Grid.h"
#include "gpudistance/View.h"

#include <optional>

namespace gpudistance
{
struct Aligned
{
  /** The prediction, flipped and transposed to run along the reference's axes. */
  ConstView view;
  /** The reference's index of its first voxel. */
  Extents start;
};

/** Takes checked views. Throws, and shows both grids, unless their voxels line up. */
Aligned
AlignPrediction(const ConstView & reference,
                const std::optional<Placement> & referencePlacement,
                const ConstView & prediction,
                const std::optional<Placement> & predictionPlacement);
} // namespace gpudistance

#endif
