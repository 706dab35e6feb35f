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
  /** The larger of the two percentiles, and the mean of all the distances. */
  Max,
  /** The percentile and the mean of all the distances, as in MedPy. */
  Pooled,
  /** The mean of the two percentiles, and of the two means. */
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
  /** What to compare, in this order. Empty for each label of either image with itself, in ascending order.
   * In an image whose only label is 255, as masks are often saved, that label also stands for 1. */
  std::vector<LabelPair> pairs;
  /** For the surface Dice; and other ones, by the reference's label. Each holds up to MarginSlack times its value. */
  double tolerance = 1;
  std::map<std::int64_t, double> labelTolerances;
  /** From 0 to 100. */
  double percentile = 95;
  Combine combine = Combine::Max;
  /** Measures with this, along the reference's axes, instead of its spacing. */
  std::vector<double> sampling;
  /** With both, the images may be cropped, flipped or transposed, as long as their voxels line up within 1% of a voxel.
   * Outside its extent an image is background. Otherwise they must have one size, apart from axes of length 1.
   * Two images of one size that cover different boxes are refused if either has its origin at 0, since that image has
   * probably lost its geometry. */
  std::optional<Placement> referencePlacement;
  std::optional<Placement> predictionPlacement;
  /** Compares two images of one size voxel by voxel, with the spacing of the one that has kept its geometry. */
  bool ignoreGeometry = false;
  /** Axes of the reference that are not measured along: each index on them is a pair of images of its own. */
  std::vector<int> batchAxes{};
  /** Without this or `batchAxes`, the images are refused if more than three axes are left once the axes of length 1 at
   * either end are dropped. Such an image is far more often a batch or a time series than a 4-D object. */
  bool allAxesAreSpatial = false;
  /** Set this in place of `tolerance` if the user has chosen none, and the spacing's unit is known: the millimetres in
   * that unit. The tolerance is then 1 mm. But for voxels under 0.05 mm, where that would pass any result, the
   * tolerance and the surface Dice are NaN, and the report has a warning. */
  std::optional<double> unitForDefaultTolerance{};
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
  /** The row's place in a batch: the linear index over the batch axes, of which the lowest runs fastest. */
  std::int64_t item = 0;
};

/** One number of a result, under the name that tables, JSON files and Python dictionaries give it. */
struct NamedFigure
{
  std::string name;
  double value = 0;
};

/** The metrics of a row: `dice`, `hausdorff`, `hausdorff95` (the 95 follows the percentile), `assd` and `surface_dice`.
 */
GPUDISTANCE_EXPORT std::vector<NamedFigure>
NamedFigures(const SurfaceMetrics & row);

/** The statistics of one direction: `maximum`, `mean`, `median`, `standard_deviation` and `percentile`. */
GPUDISTANCE_EXPORT std::vector<NamedFigure>
NamedFigures(const DirectedDistances & distances);

/** The warning that rows deserve if each image has a label that the other lacks, since the two may number their labels
 * differently; or else nothing. SurfaceDistances() reports it for a single pair of images whose labels it has paired.
 */
GPUDISTANCE_EXPORT std::string
DescribeUnpaired(const std::vector<SurfaceMetrics> & rows, const OptionNames & names = {});

/** The spacing that SurfaceDistances() measures with, along the reference's axes. The views need no pixels. Like that
 * call, it throws if the images' voxels do not line up. */
GPUDISTANCE_EXPORT std::vector<double>
ComparedSpacing(const ConstView & reference,
                const ConstView & prediction,
                const SurfaceOptions & = {},
                const OptionNames & = {});

/** Replaces `metrics` with a row for each pair of labels, item after item. The images may differ in type and memory. A
 * float image must hold labels, as Labels.h defines them. An axis along which both images together are one voxel thick
 * makes no surface, and one image may lack such an axis. Only the rows leave the GPU, and the call waits for them. */
GPUDISTANCE_EXPORT Report
SurfaceDistances(const ConstView & reference,
                 const ConstView & prediction,
                 std::vector<SurfaceMetrics> & metrics,
                 const SurfaceOptions & = {},
                 const Context & = {});
} // namespace gpudistance

#endif
