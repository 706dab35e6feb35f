#ifndef gpudistance_app_WriteSegmentation_h
#define gpudistance_app_WriteSegmentation_h

#include "Files/Format.h"

namespace gpudistance::app
{
/** Writes a NRRD file as 3D Slicer does, with the layers on an axis of the kind `list`, which ITK's writer cannot
 * make. Returns the cause of a failure, or nothing. */
std::string
WriteSegmentation(const Volume & volume, const Fields & fields, const Path & path, bool compress);
} // namespace gpudistance::app

#endif
