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
/** How the distances in the two directions, from the reference to the prediction and back, are combined into one
 * percentile and one mean. */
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

/** A label of the reference, and the label of the prediction that it is compared with. */
struct LabelPair
{
  std::int64_t reference = 0;
  std::int64_t prediction = 0;
};

struct SurfaceOptions
{
  Value background = 0;
  /** The labels to compare, in the order of the results. If the list is empty, each label of either image is compared
   * with the same label of the other, in ascending order. Masks are often saved with the value 255, so in an image
   * whose only label is 255, that label also stands for 1, unless the other image has both 1 and 255. */
  std::vector<LabelPair> pairs;
  /** The distance up to which a surface voxel counts as a match in the surface Dice, widened by MarginSlack. */
  double tolerance = 1;
  /** Replaces `tolerance` for some labels of the reference. */
  std::map<std::int64_t, double> labelTolerances;
  /** The percentile for the robust Hausdorff distance, from 0 to 100. 95 gives HD95. */
  double percentile = 95;
  Combine combine = Combine::Max;
  /** If this list is not empty, it replaces the spacing along the reference's axes. */
  std::vector<double> sampling;
  /** Where the two images lie in space. Set both or neither.
   *
   * With placements, the images may be cropped, flipped or transposed, as long as their voxels line up within 1% of a
   * voxel. Each image counts as background outside its extent. But two images of the same size that cover different
   * boxes are refused if either has its origin at 0, because that image has probably lost its geometry.
   *
   * Without placements, the images must have the same size, apart from axes of length 1. */
  std::optional<Placement> referencePlacement;
  std::optional<Placement> predictionPlacement;
  /** Whether to compare two images of the same size voxel by voxel, wherever they lie. The spacing is then taken from
   * the image that has kept its geometry. */
  bool ignoreGeometry = false;
  /** Axes of the reference that distances do not run along. Each index on these axes is a separate pair of images. */
  std::vector<int> batchAxes{};
  /** Allows more than three spatial axes. Without this option or `batchAxes`, the images are refused if more than three
   * axes are left once the axes of length 1 at either end are dropped. Such an image is far more often a batch or a
   * time series than a 4-D object. */
  bool allAxesAreSpatial = false;
  /** The unit of the spacing, in millimetres. Set this instead of `tolerance` if the user has chosen no tolerance and
   * the unit is known. The tolerance is then 1 mm. For voxels under 0.05 mm, 1 mm would pass any result, so the
   * tolerance and the surface Dice are NaN instead, and the report has a warning. */
  std::optional<double> unitForDefaultTolerance{};
};

/** Statistics of the distances from the voxels of one surface to the other surface. */
struct DirectedDistances
{
  double maximum = 0;
  double mean = 0;
  double median = 0;
  /** The population standard deviation, which divides by the number of distances. */
  double standardDeviation = 0;
  double percentile = 0;
};

/** The results for one pair of labels, also called a row. If only one image has its label, the Dice and the surface
 * Dice are 0 and all distances are infinite. If neither image has its label, all of these are NaN. */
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
  /** The tolerance that `surfaceDice` was computed with. */
  double tolerance = 0;
  /** The percentile that `hausdorffPercentile` was computed with. */
  double percentile = 0;
  DirectedDistances referenceToPrediction;
  DirectedDistances predictionToReference;
  /** Which item of a batch the row belongs to, as a linear index over the batch axes. The lowest axis runs fastest. */
  std::int64_t item = 0;
};

/** One number of a result, under the name that tables, JSON files and Python dictionaries give it. */
struct NamedFigure
{
  std::string name;
  double value = 0;
};

/** Returns the metrics of `row` with their names: `dice`, `hausdorff`, `hausdorff95`, `assd` and `surface_dice`. The
 * number in the third name is the row's percentile. */
GPUDISTANCE_EXPORT std::vector<NamedFigure>
NamedFigures(const SurfaceMetrics & row);

/** Returns the statistics of one direction with their names: `maximum`, `mean`, `median`, `standard_deviation` and
 * `percentile`. */
GPUDISTANCE_EXPORT std::vector<NamedFigure>
NamedFigures(const DirectedDistances & distances);

/** Checks whether each image has a label that the other lacks, which suggests that they number their labels
 * differently. SurfaceDistances() reports this warning itself for a single pair of images, unless `pairs` is set.
 * \param rows The results for one pair of images.
 * \param names How the warning spells the option that pairs labels.
 * \return A warning for the user, or an empty string. */
GPUDISTANCE_EXPORT std::string
DescribeUnpaired(const std::vector<SurfaceMetrics> & rows, const OptionNames & names = {});

/** Returns the spacing that SurfaceDistances() would measure with, along the reference's axes.
 * \param reference,prediction,options The arguments that SurfaceDistances() would get. The views need no pixels.
 * \param names How an error spells the options that it recommends.
 * \throws InvalidArgument If the images' voxels do not line up. */
GPUDISTANCE_EXPORT std::vector<double>
ComparedSpacing(const ConstView & reference,
                const ConstView & prediction,
                const SurfaceOptions & options = {},
                const OptionNames & names = {});

/** Rates how likely it is that one image was made on the other's grid. A NIfTI file states two placements, its qform
 * and its sform, and other programs keep only one of them. So try each, and compare the images in the best rated.
 * \param reference,prediction,options The arguments that SurfaceDistances() would get. The views need no pixels.
 * \return 0 if the voxels do not line up. Otherwise 1, plus 1 if the axes run alike, plus 2 if both cover one box. */
GPUDISTANCE_EXPORT int
RatePlacements(const ConstView & reference, const ConstView & prediction, const SurfaceOptions & options);

/** Computes Dice, the Hausdorff distances, the average surface distance and the surface Dice for each pair of labels.
 * An axis along which both images together are one voxel thick makes no surface, and one image may lack such an axis.
 *
 * \code
 * const std::uint8_t truth[] = { 0, 1, 1, 0, 0 }, guess[] = { 0, 0, 1, 1, 0 };
 * std::vector<SurfaceMetrics> rows;
 * SurfaceDistances(ConstView(truth, { 5 }), ConstView(guess, { 5 }), rows); // rows[0].dice is 0.5
 * \endcode
 *
 * \param reference,prediction Two label images, which may differ in type and in memory. A float image must hold labels
 *   as Labels.h defines them.
 * \param metrics Is replaced by one row for each pair of labels. In a batch, the rows of each item follow each other.
 * \param options The labels to compare, the metrics' parameters, and where the images lie.
 * \param context Where and how the call runs. Only the rows leave the GPU, and the call waits for them.
 * \return The back end that ran, the memory that it used, and any warnings.
 * \throws InvalidArgument If the images' voxels do not line up, or a view or an option is not valid. */
GPUDISTANCE_EXPORT Report
SurfaceDistances(const ConstView & reference,
                 const ConstView & prediction,
                 std::vector<SurfaceMetrics> & metrics,
                 const SurfaceOptions & options = {},
                 const Context & context = {});
} // namespace gpudistance

#endif
