#ifndef gpudistance_Thickness_h
#define gpudistance_Thickness_h

#include "gpudistance/Distance.h"

/** \file
 * Local thickness, after Hildebrand and Rüegsegger. */

namespace gpudistance
{
/** The options of LocalThickness(). */
struct ThicknessOptions
{
  /** The value of the background. Every other value is a label. */
  Value background = 0;
  /** If this list is not empty, the foreground is the voxels that have one of these values. Each must be in the
   * image. */
  std::vector<Value> labels;
  /** Axes that no ball extends along. Each index on these axes is treated as a separate image. At most three other axes
   * may be longer than 1. */
  std::vector<int> batchAxes;
  /** Target::Background gives the thickness of the spaces between the foreground. */
  Target to = Target::Foreground;
  /** Whether each label of the foreground is measured as its own mask. Otherwise the labels form one object. */
  bool perLabel = true;
};

/** Gives each voxel of an object the diameter of the largest ball that holds the voxel and fits into the object. The
 * other voxels get 0. A ball lies about a voxel's centre, its radius is that voxel's distance to the nearest voxel
 * outside the object, and it holds what is nearer than 1 - 1e-5 times its radius. The image's edge does not limit a
 * ball, so an object that fills the image is infinitely thick.
 *
 * \code
 * const std::uint8_t mask[] = { 0, 1, 1, 1, 1, 0 };
 * float thickness[6];
 * LocalThickness(ConstView(mask, { 6 }), View(thickness, { 6 })); // thickness is 0 4 4 4 4 0
 * \endcode
 *
 * \param input A label image. A float image must hold labels as Labels.h defines them.
 * \param output Receives the diameters, in any real type and in the unit of the input's spacing.
 * \param options Which voxels are measured.
 * \param context Where and how the call runs. The call waits for the GPU to check a float image, or named labels.
 * \return The back end that ran, and the memory that it used. */
GPUDISTANCE_EXPORT Report
LocalThickness(const ConstView & input,
               const View & output,
               const ThicknessOptions & options = {},
               const Context & context = {});
} // namespace gpudistance

#endif
