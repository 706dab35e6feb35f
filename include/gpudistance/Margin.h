#ifndef gpudistance_Margin_h
#define gpudistance_Margin_h

#include "gpudistance/Context.h"
#include "gpudistance/Distance.h"
#include "gpudistance/Error.h"
#include "gpudistance/Grid.h"
#include "gpudistance/Value.h"
#include "gpudistance/View.h"

#include <map>

/** \file
 * Growing and shrinking labels by a distance.
 *
 * A growing label takes the background voxels that lie within the margin, and where several labels reach a voxel, the
 * nearest one takes it. A shrinking label loses the voxels that have another value within the margin. The image's edge
 * does not shrink a label. With different margins along the axes, the shape that is grown is an ellipsoid. */

namespace gpudistance
{
/** A distance is within a margin or a tolerance up to this factor, because files round their spacing. */
constexpr double MarginSlack = 1 + 1e-5;

/** How far an object's sides move, in the unit of the spacing. Each list has one number for each axis, x first. `low`
 * moves the side that faces the low indices, and `high` moves the opposite side. Positive margins grow and negative
 * margins shrink, and one call cannot do both. */
struct Margins
{
  std::vector<double> low;
  std::vector<double> high;
  /** ResolveMargins() and ResolveNamedMargins() set this if they assign anatomical sides to oblique axes. Margin()
   * copies the warning into its report. */
  std::string warning{};
};

/** Another name for Margins. */
using ResolvedMargins = Margins;

/** Turns a user's list of margins into a low and a high margin on each axis.
 * \param given One margin for all axes, or one for each axis. A 3-D image may also take six: left, right, anterior,
 *   posterior, inferior and superior, each of which is assigned to the nearest axis.
 * \param directions The direction of each of the image's axes.
 * \param size The image's size. If it is given, the list may leave out axes of length 1, as AxesFor() describes.
 * \throws InvalidArgument If the list does not fit the image, or its margins are not finite or have mixed signs. */
GPUDISTANCE_EXPORT ResolvedMargins
ResolveMargins(const std::vector<double> & given, const Directions & directions, const Extents & size = {});

/** Turns named margins into a low and a high margin on each axis. An axis or a side that is not named gets 0.
 * \param given Margins by voxel axis (`x`, `y`, `z`), or for a 3-D image by side (`left`, `right`, `anterior`,
 *   `posterior`, `inferior`, `superior`), in upper or lower case.
 * \param directions The direction of each of the image's axes.
 * \throws InvalidArgument If a name is unknown or repeated, axes and sides are mixed, or the margins are not finite or
 *   have mixed signs. */
GPUDISTANCE_EXPORT ResolvedMargins
ResolveNamedMargins(const std::map<std::string, double> & given, const Directions & directions);

/** Returns whether `name` is an anatomical side, such as `left`. Only an image of known orientation has such sides. */
GPUDISTANCE_EXPORT bool
IsSideName(std::string_view name);

/** Returns whether two orientations of a 3-D image assign each anatomical side to the same end of the same axis.
 * \param one,other The directions to compare, such as those of a NIfTI file's qform and sform. */
GPUDISTANCE_EXPORT bool
AgreeOnSides(const Directions & one, const Directions & other);

/** The margins of one label. */
struct LabelMargins
{
  Value label = 0;
  Margins margins;
};

/** The options of Margin() and PaddingForMargin(). */
struct MarginOptions
{
  /** How far the labels move. ResolveMargins() makes these margins from a user's numbers. */
  Margins margins;
  /** The value of the background. Every other value is a label. */
  Value background = 0;
  /** The labels that grow or shrink. An empty list means all labels. */
  std::vector<Value> labels;
  /** Axes whose margins are ignored. Each index on these axes is treated as a separate image. */
  std::vector<int> batchAxes;
  /** Whether the growing labels also replace other labels. Otherwise they replace only the background. */
  bool overwrite = false;
  /** Whether to keep only the shell of each moving label: the voxels between its old edge and its new edge. */
  bool shell = false;
  /** Gives each listed label its own margins. If this list is used, `margins` and `labels` must be empty. Where growing
   * labels meet, the label that is nearest in units of its own margin wins. A tie between different margins goes to
   * the margins that are listed first. */
  std::vector<LabelMargins> labelMargins{};
  /** Allows more than three spatial axes. Without this option or `batchAxes`, an image is refused if more than three
   * axes are left once the axes of length 1 at either end are dropped. Such an image is far more often a batch or a
   * time series than a 4-D object. */
  bool allAxesAreSpatial = false;
  /** The name of each axis in warnings. An empty list means x, y and z. */
  std::vector<std::string> axisNames{};
  /** Boundary::Between measures the margin between voxel centres. Boundary::Surface measures it from a label's
   * crossings, which lie half-way between its voxels and their neighbours of another value. */
  Boundary boundary = Boundary::Between;
};

/** Grows or shrinks the labels of an image by a distance.
 *
 * \code
 * const std::uint8_t labels[] = { 0, 0, 0, 5, 0, 0 };
 * std::uint8_t grown[6];
 * MarginOptions options;
 * options.margins = { { 2 }, { 1 } };
 * Margin(ConstView(labels, { 6 }), View(grown, { 6 }), options); // grown is 0 5 5 5 5 0
 * \endcode
 *
 * \param input A label image. A float image must hold labels as Labels.h defines them, and the call waits for the GPU
 *   to check its values.
 * \param output Receives the labels. It has the input's type and size, and must not overlap the input.
 * \param options The margins, and the labels that they apply to.
 * \param context Where and how the call runs.
 * \return A report that warns of each axis whose spacing is too coarse for its margin. For an input on the host, the
 *   report also warns of a margin that the image's edge cuts off. */
GPUDISTANCE_EXPORT Report
Margin(const ConstView & input, const View & output, const MarginOptions & options, const Context & context = {});

/** The number of voxels to add on each axis: `low` before the first voxel, and `high` after the last. */
struct Padding
{
  Extents low;
  Extents high;
};

/** Finds the least padding with which the image's edge would cut off nothing that Margin() grows. On a sheared
 * grid, it may find a few voxels more.
 * \param input,options The arguments that Margin() would get.
 * \param context Where and how the call runs. The call waits for the GPU. */
GPUDISTANCE_EXPORT Padding
PaddingForMargin(const ConstView & input, const MarginOptions & options, const Context & context = {});
} // namespace gpudistance

#endif
