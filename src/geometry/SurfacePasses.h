#ifndef gpudistance_geometry_SurfacePasses_h
#define gpudistance_geometry_SurfacePasses_h

#include "geometry/Sites.h"
#include "geometry/Squares.h"
#include "run/Run.h"
#include "transform/Plan.h"

namespace gpudistance
{
/** Measures each voxel's squared distance to the nearest crossing, on a grid without shear that has an active axis.
 * \param spec Gives the grid, and must have `hasRealSites`. `T` is its type of cells.
 * \param one,other Two dense images to work in.
 * \return The squares in those images, in units of LastSpacing(). */
template <typename T>
Squares<T>
MeasureToSurface(const TransformSpec & spec, const Outline & outline, T * one, T * other, const Call & call);
} // namespace gpudistance

#endif
