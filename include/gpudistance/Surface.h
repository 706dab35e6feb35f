#ifndef gpudistance_Surface_h
#define gpudistance_Surface_h

#include "gpudistance/Context.h"
#include "gpudistance/Error.h"
#include "gpudistance/Grid.h"
#include "gpudistance/Value.h"
#include "gpudistance/View.h"

#include <map>

/** \file
 * Dice and the surface metrics of two label images. docs/metrics.md has the formulas. */

namespace gpudistance
{
/** How the distances from the reference to the prediction, and those back, become one percentile and one mean. */
enum class Combine : std::uint8_t
{
  /** The larger of the two percentiles, and the mean of all the distances, as in MONAI. */
  Max,
  /** The percentile and the mean of all the distances, as in MedPy. */
  Pooled,
  /** The mean of the two percentiles, and of the two means, as in Plastimatch. */
  Mean
};

/** Writes `max`, `pooled` or `mean`. */
GPUDISTANCE_EXPORT std::ostream &
operator<<(std::ostream & stream, Combine combine);

struct LabelPair
{
  std::int64_t reference = 0;
  std::int64_t prediction = 0;
};

struct SurfaceOptions
{
  Value background = 0;
  /** What to compare, in this order. Empty for each label of either image with itself, in ascending order. */
  std::vector<LabelPair> pairs;
  /** For the surface Dice; and other ones, by the reference's label. */
  double tolerance = 1;
  std::map<std::int64_t, double> labelTolerances;
  /** From 0 to 100. */
  double percentile = 95;
  Combine combine = Combine::Max;
  /** Measures with this, along the reference's axes, instead of its spacing. */
  std::vector<double> sampling;
  /** With both, the images may be cropped, flipped or transposed, as long as their voxels line up within 1% of a voxel.
   * Outside its extent an image is background. Otherwise they must have one size. */
  std::optional<Placement> referencePlacement;
  std::optional<Placement> predictionPlacement;
};

/** The distances from one surface's voxels to the other surface. */
struct DirectedDistances
{
  double maximum = 0;
  double mean = 0;
  double median = 0;
  /** Of the population. */
  double standardDeviation = 0;
  double percentile = 0;
};

/** For a label that only one image has, both Dices are 0 and all distances infinite. For one that neither has, all are
 * NaN. */
struct SurfaceMetrics
{
  LabelPair labels;
  std::int64_t referenceVoxels = 0;
  std::int64_t predictionVoxels = 0;
  double dice = 0;
  double hausdorff = 0;
  double hausdorffPercentile = 0;
  /** The average symmetric surface distance. */
  double assd = 0;
  double surfaceDice = 0;
  /** What `surfaceDice` used. */
  double tolerance = 0;
  /** What `hausdorffPercentile` used. */
  double percentile = 0;
  DirectedDistances referenceToPrediction;
  DirectedDistances predictionToReference;
};

/** Replaces `metrics` with a row for each pair. The images may differ in type and memory; a float image must hold whole
 * numbers. Only the rows leave the GPU, and the call waits for them. */
GPUDISTANCE_EXPORT Report
SurfaceDistances(const ConstView & reference,
                 const ConstView & prediction,
                 std::vector<SurfaceMetrics> & metrics,
                 const SurfaceOptions & = {},
                 const Context & = {});
} // namespace gpudistance

#endif
