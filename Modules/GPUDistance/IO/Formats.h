#ifndef gpudistance_app_Formats_h
#define gpudistance_app_Formats_h

#include "IO/Inspection.h"

/** \file
 * The entry points of each format's folder. Reader.cxx and Writer.cxx choose among them. */

namespace gpudistance::app
{
/** Each of these reads a header. It decodes voxels only if the image's size or meaning depends on them. */
Inspection
InspectMeta(const Path & path);
Inspection
InspectNifti(const Path & path);
Inspection
InspectNrrd(const Path & path);
Inspection
InspectPng(const Path & path);
Inspection
InspectTiff(const Path & path, bool withChannels);
Inspection
InspectWithItk(const Path & path);

/** The zlib level that ITK uses. Higher levels take much longer, and gain little on distance maps. */
constexpr int QuickCompression = 2;

/** Each of these writes a volume, or throws a Failure with the cause. `files` has one name, or two with the output's
 * own name last. ITK's writers are not used, since they state no unit and claim an orientation for every image. */
void
WriteMeta(const Volume & volume, const std::vector<Path> & files, bool compress);
void
WriteNifti(const Volume & volume,
           const LabelTable & names,
           const StoredGeometry & stored,
           const std::vector<Path> & files,
           unsigned int threads);
void
WriteNrrd(const Volume & volume, const Fields & segments, const std::vector<Path> & files, bool compress);
void
WritePng(const Volume & volume, const Path & path);
void
WriteTiff(const Volume & volume, const StoredGeometry & stored, const Path & path, bool compress);
} // namespace gpudistance::app

#endif
