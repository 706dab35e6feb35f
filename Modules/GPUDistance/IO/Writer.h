#ifndef gpudistance_app_Writer_h
#define gpudistance_app_Writer_h

#include "IO/Inspection.h"
#include "IO/Staging.h"

namespace gpudistance::app
{
/** Writes a volume in the format that `path` names, and checks that all of it reached the disk. The file gets to `path`
 * when the staging is committed. Several components make a vector or, in a PNG, a colour. With the fields `segments`, a
 * NRRD file is a 3D Slicer segmentation, and the components are its layers. `stored` comes from the input file. A NIfTI
 * file gets `names` as an extension. */
void
Write(const Volume & volume,
      const Path & path,
      bool compress,
      Staging & staging,
      const Fields & segments = {},
      const StoredGeometry & stored = {},
      unsigned int threads = 1,
      const LabelTable & names = {});
} // namespace gpudistance::app

#endif
