#ifndef gpudistance_jobs_metrics_Alignment_h
#define gpudistance_jobs_metrics_Alignment_h

#include "gpudistance/Surface.h"

namespace gpudistance
{
/** Two images with the same number of axes, which run the same way. */
struct Aligned
{
  /** If the prediction has more axes, the reference gains some of length 1 after its own. */
  ConstView reference;
  /** Flipped and transposed to run along the reference's axes. */
  ConstView prediction;
  /** The reference's index of the prediction's first voxel. */
  Extents start;
  /** What to measure with, along the reference's axes. */
  std::vector<double> spacing;
};

/** The views need no pixels. Throws, and shows both grids, unless their voxels line up. */
Aligned
Align(const ConstView & reference,
      const ConstView & prediction,
      const SurfaceOptions & options,
      const OptionNames & names);
} // namespace gpudistance

#endif
