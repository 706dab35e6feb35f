#ifndef gpudistance_app_Writers_h
#define gpudistance_app_Writers_h

#include "IO/Format.h"

#include "gpudistance/Units.h"

/** \file
 * NRRD and MetaImage are written by the libraries under ITK's writers, which state no unit and claim an orientation
 * for every image. `files` has one name, or those of a data file and its header. Each function returns why it failed,
 * or nothing. */

namespace gpudistance::app
{
/** The level of zlib that ITK uses. Higher ones take much longer, and gain little on distance maps. */
constexpr int QuickCompression = 2;

inline std::string
UnitInHeader(const Geometry & geometry)
{
  return geometry.unit == 0 ? "pixel" : UnitName(geometry.unit);
}

/** With `segments` the file is a 3D Slicer segmentation, and the components are its layers. */
std::string
WriteNrrd(const Volume & volume, const Fields & segments, const std::vector<Path> & files, bool compress);

std::string
WriteMeta(const Volume & volume, const std::vector<Path> & files, bool compress);
} // namespace gpudistance::app

#endif
