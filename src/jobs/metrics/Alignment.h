#ifndef gpudistance_jobs_metrics_Alignment_h
#define gpudistance_jobs_metrics_Alignment_h

#include "gpudistance/Surface.h"

namespace gpudistance
{
/** What errors call the two images. */
struct ImageNames
{
  const char * reference = "reference";
  const char * prediction = "prediction";
};

/** Two images with the same number of axes, which run the same way. */
struct Aligned
{
  /** If the prediction has more axes, the reference gains axes of length 1 after its own. */
  ConstView reference;
  /** Flipped and transposed to run along the reference's axes. */
  ConstView prediction;
  /** The index in the reference of the prediction's first voxel. */
  Extents start;
  /** The spacing and the directions to measure with, along the reference's axes. */
  std::vector<double> spacing;
  Directions directions;
  ImageNames names;
  /** Where the prediction lay before it was flipped and transposed. */
  GridMatch match{};
  /** Whether the prediction had to be flipped or transposed. */
  bool isTurned = false;

  [[nodiscard]] bool
  CoverOneBox() const
  {
    return prediction.size == reference.size && start == Extents(start.size());
  }
};

/** Lines the images up, without reading pixels. If their voxels do not line up, it throws an error that shows why. */
Aligned
Align(const ConstView & reference,
      const ConstView & prediction,
      const SurfaceOptions & options,
      const OptionNames & names,
      const ImageNames & images = {});
} // namespace gpudistance

#endif
