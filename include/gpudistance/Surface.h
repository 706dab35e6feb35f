#ifndef gpudistance_Surface_h
#define gpudistance_Surface_h

#include "gpudistance/Context.h"
#include "gpudistance/Error.h"
#include "gpudistance/Grid.h"
#include "gpudistance/Value.h"
#include "gpudistance/View.h"

#include <map>

/** \file
 * Dice and the surface metrics of two label images, a reference and a prediction.
 *
 * Each label has a surface in each image, which is a set of points as Weighting describes. Every point gets its
 * distance to the nearest point of the label's surface in the other image. The metrics summarise these distances. */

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

/** Which points make up a surface, and how much each of them counts. */
enum class Weighting : std::uint8_t
{
  /** The points are the label's voxels that have another value across a face. Each counts once. */
  Voxels,
  /** The points are the voxel corners that the label's outline passes, as in DeepMind's `surface-distance`. Each counts
   * with the area of its marching-cubes triangles, or in 2-D with the length of its marching-squares lines. */
  Area
};

/** Writes `voxels` or `area`. */
GPUDISTANCE_EXPORT std::ostream &
operator<<(std::ostream & stream, Weighting weighting);

/** A label of the reference, and the label of the prediction that it is compared with. */
struct LabelPair
{
  std::int64_t reference = 0;
  std::int64_t prediction = 0;
};

/** A named union of labels, which is scored as one structure. Regions may share labels. */
struct LabelRegion
{
  std::string name;
  std::vector<std::int64_t> labels;
  /** The region's labels in the prediction, if they differ from `labels`. */
  std::vector<std::int64_t> predictionLabels{};
  /** Replaces SurfaceOptions::tolerance for this region. */
  std::optional<double> tolerance{};
};

/** The options of SurfaceDistances(). */
struct SurfaceOptions
{
  /** The value of the background. Every other value is a label. */
  Value background = 0;
  /** The labels to compare, in the order of the results. If this list and `regions` are empty, each label of either
   * image is compared with the same label of the other, in ascending order. Masks are often saved with the value 255,
   * so in an image whose only label is 255, that label also stands for 1, unless the other image has both 1 and 255. */
  std::vector<LabelPair> pairs;
  /** The distance up to which a surface voxel counts as a match in the surface Dice, widened by MarginSlack. */
  double tolerance = 1;
  /** Replaces `tolerance` for some labels of the reference. */
  std::map<std::int64_t, double> labelTolerances;
  /** The percentile for the robust Hausdorff distance, from 0 to 100. 95 gives HD95. */
  double percentile = 95;
  /** How the two directions become one percentile and one mean. */
  Combine combine = Combine::Max;
  /** If this list is not empty, it replaces the spacing along the reference's axes. A sheared grid keeps its angles. */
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
  /** Whether to compare two images of the same size voxel by voxel, wherever they lie. The spacing and the angles are
   * then taken from the image that has kept its geometry. */
  bool ignoreGeometry = false;
  /** Axes of the reference that distances do not run along. Each index on these axes is a separate pair of images. */
  std::vector<int> batchAxes{};
  /** Allows more than three spatial axes. Without this option or `batchAxes`, the images are refused if more than three
   * axes are left once the axes of length 1 at either end are dropped. Such an image is far more often a batch or a
   * time series than a 4-D object. */
  bool allAxesAreSpatial = false;
  /** Set this instead of `tolerance` if the user has chosen no tolerance and the spacing's unit is known. The tolerance
   * is then 1 mm. For voxels under 0.05 mm, 1 mm would pass any result, so the tolerance and the surface Dice are NaN
   * instead, and the report has a warning. */
  bool usesDefaultTolerance = false;
  /** The unit of the spacing in millimetres, for the default tolerance and the volumes. NaN says that the spacing is no
   * length, as for a picture in pixels. */
  double millimetresPerUnit = 1;
  /** Which points make up a surface. With Weighting::Area, the images may have at most three spatial axes. */
  Weighting weighting = Weighting::Voxels;
  /** Unions of labels to compare. Their rows follow those of `pairs`. */
  std::vector<LabelRegion> regions{};
  /** The voxels that have this label in the reference count in neither image, and make no surface. It gets no row. */
  std::optional<std::int64_t> ignoredLabel{};
  /** More tolerances at which every row gets a surface Dice, in SurfaceMetrics::furtherSurfaceDices. */
  std::vector<double> furtherTolerances{};
  /** Whether each row also lists the points of its two surfaces. */
  bool listsPoints = false;
  /** Whether a percentile by voxels has its rank computed in float32, as in PyTorch and so in MONAI. That can move the
   * result in its fifth digit. */
  bool ranksInFloat32 = false;
  /** Whether to measure as if the axes were perpendicular, as for distances in voxels. Placements still line the images
   * up. */
  bool ignoresShear = false;
};

/** Statistics of the distances from the points of one surface to the other surface. */
struct DirectedDistances
{
  double maximum = 0;
  double mean = 0;
  double median = 0;
  /** The population standard deviation, which divides by the number of distances. */
  double standardDeviation = 0;
  /** The distance at SurfaceOptions::percentile. */
  double percentile = 0;
};

/** The points of one surface, in the order of their indices with the first axis running fastest. */
struct SurfacePoints
{
  /** For each point in turn, its index along each of the reference's axes. A voxel's corner lies at half steps. */
  std::vector<double> indices;
  /** Each point's distance to the other surface, which is infinite if that surface has no points. */
  std::vector<double> distances;
  /** Each point's area, or 1 if the weighting is by voxels. */
  std::vector<double> weights;
};

/** The results for one pair of labels or one region, also called a row. If only one image has its label, the Dice and
 * the surface Dice are 0 and all distances are infinite. If neither image has its label, all of these are NaN. If the
 * ignored label leaves a label with voxels but without surface points, the distances and the surface Dice are NaN. */
struct SurfaceMetrics
{
  /** The labels that this row compares. */
  LabelPair labels;
  /** The number of voxels that have the label in the reference. */
  std::int64_t referenceVoxels = 0;
  /** The number of voxels that have the label in the prediction. */
  std::int64_t predictionVoxels = 0;
  /** Twice the number of voxels that have the label in both images, divided by the sum of the two counts. */
  double dice = 0;
  /** The Hausdorff distance: the largest distance from a point of either surface to the other surface. */
  double hausdorff = 0;
  /** The robust Hausdorff distance, which is a percentile of the distances. By default it is HD95. */
  double hausdorffPercentile = 0;
  /** The average symmetric surface distance. */
  double assd = 0;
  /** The share of both surfaces that lies within the tolerance of the other surface. */
  double surfaceDice = 0;
  /** The tolerance that `surfaceDice` was computed with. */
  double tolerance = 0;
  /** The percentile that `hausdorffPercentile` was computed with. */
  double percentile = 0;
  /** The distances from the reference's surface to the prediction's. */
  DirectedDistances referenceToPrediction;
  /** The distances from the prediction's surface to the reference's. */
  DirectedDistances predictionToReference;
  /** Which item of a batch the row belongs to, as a linear index over the batch axes. The lowest axis runs fastest. */
  std::int64_t item = 0;
  /** The name of the row's region, or an empty string. A region's row has 0 in `labels`. */
  std::string region{};
  /** The intersection over the union, which is also called the Jaccard index. */
  double iou = 0;
  /** The share of the prediction's voxels that the reference has too. Like the Dice, it is 0 for a missed label. */
  double precision = 0;
  /** The share of the reference's voxels that the prediction has too. Like the Dice, it is 0 for a missed label. */
  double recall = 0;
  /** The volumes in millilitres. They are NaN unless the images have three spatial axes and a known unit. */
  double referenceMillilitres = 0;
  double predictionMillilitres = 0;
  /** The surfaces' areas, or in 2-D their lengths, in the spacing's unit. They are NaN if the weighting is by voxels.
   */
  double referenceArea = 0;
  double predictionArea = 0;
  /** The surface point that is furthest from the other surface, as its index along each of the reference's axes. It is
   * empty unless `hausdorff` is finite. Of several such points it is the first in the order of SurfacePoints, and one
   * of the reference if there is one. */
  std::vector<double> hausdorffIndex{};
  /** Whether that point lies on the prediction's surface, and not on the reference's. */
  bool hausdorffIsOnPrediction = false;
  /** The surface Dice at each of SurfaceOptions::furtherTolerances. */
  std::vector<double> furtherSurfaceDices{};
  /** The points of the two surfaces. Both lists are empty unless SurfaceOptions::listsPoints is set. */
  SurfacePoints referencePoints{};
  SurfacePoints predictionPoints{};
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

/** Returns the other numbers of `row` with their names: `iou`, `precision`, `recall`, `reference_ml`, `prediction_ml`,
 * `reference_area` and `prediction_area`. */
GPUDISTANCE_EXPORT std::vector<NamedFigure>
FurtherFigures(const SurfaceMetrics & row);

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

/** Returns where SurfaceDistances() would lay the prediction on the reference's grid. If the prediction has more axes
 * and the placements are used, that grid gains axes of length 1 after its own.
 * \param reference,prediction,options The arguments that SurfaceDistances() would get. The views need no pixels.
 * \throws InvalidArgument If the images' voxels do not line up. */
GPUDISTANCE_EXPORT GridMatch
LineUp(const ConstView & reference, const ConstView & prediction, const SurfaceOptions & options = {});

/** Rates how likely it is that one image was made on the other's grid. A NIfTI file states two placements, its qform
 * and its sform, and other programs keep only one of them. So try each, and compare the images in the best rated.
 * \param reference,prediction,options The arguments that SurfaceDistances() would get. The views need no pixels.
 * \return 0 if the voxels do not line up. Otherwise 1, plus 1 if the axes run alike, plus 2 if both cover one box. */
GPUDISTANCE_EXPORT int
RatePlacements(const ConstView & reference, const ConstView & prediction, const SurfaceOptions & options);

/** Computes Dice, the Hausdorff distances, the average surface distance and the surface Dice for each pair of labels.
 * An axis along which both images together are one voxel thick makes no surface, and one image may lack such an axis.
 * A sheared grid is measured with its true angles, and may have at most three spatial axes.
 *
 * \code
 * const std::uint8_t truth[] = { 0, 1, 1, 0, 0 }, guess[] = { 0, 0, 1, 1, 0 };
 * std::vector<SurfaceMetrics> rows;
 * SurfaceDistances(ConstView(truth, { 5 }), ConstView(guess, { 5 }), rows); // rows[0].dice is 0.5
 * \endcode
 *
 * \param reference,prediction Two label images, which may differ in type and in memory. A float image must hold labels
 *   as Labels.h defines them.
 * \param metrics Is replaced by one row for each pair of labels and each region. In a batch, the rows of each item
 *   follow each other.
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
