#ifndef gpudistance_Passes_h
#define gpudistance_Passes_h

#include "gpudistance/Distance.h"

/** \file
 * An unsigned distance map in stages, for images that are handled in pieces.
 *
 * The transform takes the axes in turn, and a pass needs only its own axis whole. So the first axes can be run on
 * slabs, and the others on bundles of columns. The result keeps the contract of Distance(), so with equal spacing it
 * has the same bits. */

namespace gpudistance
{
struct Stage
{
  /** The size of the whole image. A piece must be whole along the axes that the stage measures. */
  Extents wholeSize;
  /** The spacing of the whole image. The pieces' own is not read. */
  std::vector<double> spacing;
  /** The type of the finished map: Float32 or Float64. */
  PixelType resultType = PixelType::Float32;
  /** The stage measures along the axes from `firstAxis` up to, and without, `endAxis`. */
  int firstAxis = 0;
  int endAxis = 0;
};

/** The type of the image between two stages, which has one value a voxel, and 0 at a site. The type and the other
 * values may change with the release, so give them only to the next stage of the same one. */
GPUDISTANCE_EXPORT PixelType
IntermediateType(const Stage & stage, const DistanceOptions & = {});

/** Runs one stage on one piece. The first stage reads labels, the last writes distances, and all else that is read or
 * written is the intermediate. Every stage takes the same options. */
GPUDISTANCE_EXPORT Report
RunStage(const ConstView & input,
         const View & output,
         const Stage & stage,
         const DistanceOptions & = {},
         const Context & = {});
} // namespace gpudistance

#endif
