#ifndef gpudistance_Morphology_h
#define gpudistance_Morphology_h

#include "gpudistance/Context.h"
#include "gpudistance/Error.h"
#include "gpudistance/Value.h"
#include "gpudistance/View.h"

/** \file
 * Opening and closing by a ball or an ellipsoid. Each label is treated as its own mask. The ball holds the voxels
 * whose centres are within MarginSlack times the radius of its own centre. */

namespace gpudistance
{
/** The options of Opening() and Closing(). */
struct MorphologyOptions
{
  /** The radius in the unit of the spacing: one for a ball, or one for each axis, x first. The list may leave out axes
   * of length 1, as AxesFor() describes. Each must be finite and 0 or more. */
  std::vector<double> radii;
  /** The value of the background. Every other value is a label. */
  Value background = 0;
  /** The labels that are opened or closed. An empty list means all labels. The others stay as they are. */
  std::vector<Value> labels;
  /** Whether the image may lack some of `labels`, as a piece of a larger image does. Otherwise that is an error. */
  bool allowsAbsentLabels = false;
  /** Axes whose radii are ignored. Each index on these axes is treated as a separate image. At most three other axes
   * may be longer than 1. */
  std::vector<int> batchAxes;
  /** The name of each axis in warnings. An empty list means x, y and z. */
  std::vector<std::string> axisNames;
};

/** Removes the parts of each label into which the ball does not fit. The image's edge does not stop the ball.
 *
 * \code
 * const std::uint8_t labels[] = { 0, 1, 1, 1, 0, 2, 2, 0 };
 * std::uint8_t opened[8];
 * MorphologyOptions options;
 * options.radii = { 1 };
 * Opening(ConstView(labels, { 8 }), View(opened, { 8 }), options); // opened is 0 1 1 1 0 0 0 0
 * \endcode
 *
 * \param input A label image. A float image must hold labels as Labels.h defines them.
 * \param output Receives the labels. It has the input's type and size, and must not overlap the input.
 * \param options The radii, and the labels that they apply to.
 * \param context Where and how the call runs. The call may wait for the GPU.
 * \return A report that warns of each axis whose spacing is too coarse for its radius. */
GPUDISTANCE_EXPORT Report
Opening(const ConstView & input, const View & output, const MorphologyOptions & options, const Context & context = {});

/** Fills the background that a ball cannot reach from outside a label. It removes nothing, and takes only background.
 * A voxel that several labels would fill goes to the nearest of them, and in a tie to the lowest label. The space
 * outside the image counts as background, so nothing sticks to the image's edge.
 *
 * \code
 * const std::uint8_t labels[] = { 0, 1, 1, 0, 1, 0, 0, 2 };
 * std::uint8_t closed[8];
 * MorphologyOptions options;
 * options.radii = { 1 };
 * Closing(ConstView(labels, { 8 }), View(closed, { 8 }), options); // closed is 0 1 1 1 1 0 0 2
 * \endcode
 *
 * \param input A label image. A float image must hold labels as Labels.h defines them.
 * \param output Receives the labels. It has the input's type and size, and must not overlap the input.
 * \param options The radii, and the labels that they apply to.
 * \param context Where and how the call runs. The call waits for the GPU.
 * \return A report that warns of each axis whose spacing is too coarse for its radius. */
GPUDISTANCE_EXPORT Report
Closing(const ConstView & input, const View & output, const MorphologyOptions & options, const Context & context = {});
} // namespace gpudistance

#endif
