#ifndef gpudistance_Clearance_h
#define gpudistance_Clearance_h

#include "gpudistance/Surface.h"

/** \file
 * The clearance between one structure and the others.
 *
 * A label's surface is its crossings: the points half-way between each of its voxels and each face neighbour that has
 * another value. The image's edge makes no crossings, and neither does an axis of length 1. */

namespace gpudistance
{
/** The options of Clearance(). */
struct ClearanceOptions
{
  /** The label of the structure to measure from. The image must have it. */
  std::int64_t label = 1;
  /** The labels to measure to, in the order of the results. Each must be present. If this list is empty, they are all
   * the image's other labels, or all the labels of a second image, in ascending order. */
  std::vector<std::int64_t> labels{};
  /** The value of the background. Every other value is a label. */
  Value background = 0;
  /** Whether the signed distances are positive inside the other structure, as for a tumour in an ablation zone.
   * The report then has a warning if the structure or a measured label touches an edge that makes no crossings. */
  bool inside = false;
  /** The signed distance that ClearanceRow::shareUnderMargin refers to. It must be finite, and 0 or more. */
  std::optional<double> margin{};
  /** The shares of the surface's area, from 0 to 1, for which each row gives the signed distance. */
  std::vector<double> quantiles{ 0.05, 0.5, 0.95 };
  /** If this list is not empty, it replaces the spacing along the image's axes. A sheared grid keeps its angles. */
  std::vector<double> sampling{};
  /** Where the images lie in space. For two images, set both or neither; they line up as SurfaceOptions describes. */
  std::optional<Placement> placement{};
  std::optional<Placement> otherPlacement{};
  /** Whether to line up two images of the same size voxel by voxel, wherever they lie. */
  bool ignoreGeometry = false;
  /** The unit of the spacing in millimetres, for the overlap's volume. NaN says that the spacing is no length. */
  double millimetresPerUnit = 1;
  /** Axes of the image that distances do not run along. Each index on these axes is a separate image, or pair of
   * images, which must have the labels that are named. */
  std::vector<int> batchAxes{};
  /** Whether to measure as if the axes were perpendicular, as for distances in voxels. */
  bool ignoresShear = false;
};

/** The signed distance that a share of a surface's area does not exceed. */
struct ClearanceQuantile
{
  double share = 0;
  double distance = 0;
};

/** The clearance from the structure to one other label. Lengths are in the unit of the spacing.
 *
 * A place is a crossing's index along each axis of the first image, of which one ends in .5. Of several crossings that
 * are equally good, it is the first in the order in which the first axis runs fastest. The places are empty if either
 * structure fills the whole image, and so has no surface. */
struct ClearanceRow
{
  /** The other label, which this row measures to. */
  std::int64_t label = 0;
  /** The least distance between the two surfaces, or 0 if the structures overlap. */
  double distance = 0;
  /** The places on the structure and on the other label at which the two surfaces are nearest. */
  std::vector<double> index;
  std::vector<double> otherIndex;
  /** The number of voxels that lie in both structures. */
  std::int64_t overlapVoxels = 0;
  /** The volume of the overlap. It is NaN unless there are three spatial axes and a known unit. */
  double overlapMillilitres = 0;
  /** Each crossing of the structure has a signed distance to the other surface, which is negative if both its voxels
   * are in the other structure, or with ClearanceOptions::inside if neither is. This is the least of them. The signed
   * figures are NaN if the structure has no surface, and the distances are infinite if the other label has none. */
  double signedMinimum = 0;
  /** The place of the crossing that has the least signed distance. */
  std::vector<double> signedMinimumIndex;
  /** For each of ClearanceOptions::quantiles, the first signed distance whose share of the area reaches it. Each
   * crossing counts with the area of its voxels' common face. */
  std::vector<ClearanceQuantile> signedQuantiles;
  /** The share of the area whose signed distance, times MarginSlack, is under the margin. It is NaN without a margin.
   */
  double shareUnderMargin = 0;
  /** Which item of a batch the row belongs to, as a linear index over the batch axes. The lowest axis runs fastest. */
  std::int64_t item = 0;
};

/** Returns the numbers of `row` under the names that tables, JSON files and Python dictionaries give them: `distance`,
 * `overlap_ml`, `signed_minimum`, one such as `signed_q5` for each quantile in percent, and `share_under_margin`. */
GPUDISTANCE_EXPORT std::vector<NamedFigure>
NamedFigures(const ClearanceRow & row);

/** Measures from one label of an image to its other labels.
 *
 * \code
 * const std::uint8_t labels[] = { 1, 1, 2, 0, 0, 3 };
 * std::vector<ClearanceRow> rows;
 * Clearance(ConstView(labels, { 6 }), rows); // The distances from label 1 are 0 to label 2, and 3 to label 3.
 * \endcode
 *
 * \param image A label image of up to three spatial axes. A float image must hold labels as Labels.h defines them.
 * \param rows Is replaced by one row for each other label. If there is none, the report has a warning. In a
 *   batch, the rows of each item follow each other.
 * \param options Which labels are measured, and which figures are wanted.
 * \param context Where and how the call runs. Only the rows leave the GPU, and the call waits for them. A dry run knows
 *   no labels, so it reports only the scratch that does not depend on them.
 * \return The back end that ran, the memory that it used, and any warnings.
 * \throws InvalidArgument If a label is absent, or a view or an option is not valid. */
GPUDISTANCE_EXPORT Report
Clearance(const ConstView & image,
          std::vector<ClearanceRow> & rows,
          const ClearanceOptions & options = {},
          const Context & context = {});

/** Measures from one label of `image` to the labels of `other`, where the same number is another structure too. The two
 * images may differ in type and in memory. Each is background outside its extent, and the edge that makes no surface is
 * that of the box around both. But if they cover different boxes, and the foreground of each touches every side of its
 * own image, they count as cropped to their objects, and that edge is a surface too.
 *
 * \param image The label image that holds the structure.
 * \param other The label image that holds the labels to measure to.
 * \param rows,options,context As for a single image.
 * \return The back end that ran, the memory that it used, and any warnings.
 * \throws InvalidArgument If the images' voxels do not line up, a label is absent, or a view or an option is not
 *   valid. */
GPUDISTANCE_EXPORT Report
Clearance(const ConstView & image,
          const ConstView & other,
          std::vector<ClearanceRow> & rows,
          const ClearanceOptions & options = {},
          const Context & context = {});
} // namespace gpudistance

#endif
