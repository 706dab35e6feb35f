#ifndef gpudistance_Passes_h
#define gpudistance_Passes_h

#include "gpudistance/Distance.h"

/** \file
 * An unsigned distance map in stages, for images that are handled in pieces.
 *
 * The transform measures along one axis at a time, and needs the image to be whole only along that axis. So one stage
 * can run the first axes on slabs, and another stage can run the remaining axes on bundles of columns. The result keeps
 * the contract of Distance(), so with equal spacing it has the same bits. */

namespace gpudistance
{
/** Describes one stage, and the whole image that its pieces belong to. */
struct Stage
{
  /** The size of the whole image. A piece must be whole along the axes that the stage measures. */
  Extents wholeSize;
  /** The spacing of the whole image. The spacing of a piece's view is ignored. */
  std::vector<double> spacing;
  /** The type of the finished map: Float32 or Float64. */
  PixelType resultType = PixelType::Float32;
  /** The stage measures along the axes from `firstAxis` to `endAxis - 1`. */
  int firstAxis = 0;
  int endAxis = 0;
};

/** Returns the pixel type of the intermediate image, which one stage hands to the next. That image has one value for
 * each voxel, and the value is 0 at a site. The type and the other values may change between releases, so give the
 * image only to the next stage of the same release.
 * \param stage Any stage of the map.
 * \param options The options that every stage takes. */
GPUDISTANCE_EXPORT PixelType
IntermediateType(const Stage & stage, const DistanceOptions & options = {});

/** Runs one stage on one piece of the image.
 *
 * \code
 * const std::uint8_t mask[2][3] = { { 1, 0, 0 }, { 0, 0, 0 } };
 * const Stage alongX{ { 3, 2 }, {}, PixelType::Float32, 0, 1 }, alongY{ { 3, 2 }, {}, PixelType::Float32, 1, 2 };
 * double storage[6]; // Large enough for any intermediate type.
 * View intermediate(storage, { 3, 2 });
 * intermediate.type = IntermediateType(alongX);
 * float map[6];
 * RunStage(ConstView(&mask[0][0], { 3, 2 }), intermediate, alongX);
 * RunStage(intermediate, View(map, { 3, 2 }), alongY); // map is 0 1 2, 1 1.41 2.24
 * \endcode
 *
 * \param input A piece of the label image in the first stage, and of the intermediate image in later stages.
 * \param output Receives the distances in the last stage, and the intermediate values in earlier stages.
 * \param stage The axes to measure along, and the whole image's size and spacing.
 * \param options The options of the map, which must be the same in every stage.
 * \param context Where and how the call runs.
 * \return The back end that ran, and the memory that it used. */
GPUDISTANCE_EXPORT Report
RunStage(const ConstView & input,
         const View & output,
         const Stage & stage,
         const DistanceOptions & options = {},
         const Context & context = {});
} // namespace gpudistance

#endif
