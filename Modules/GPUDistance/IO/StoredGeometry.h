#ifndef gpudistance_app_StoredGeometry_h
#define gpudistance_app_StoredGeometry_h

#include "Support/Volume.h"

struct nifti_1_header;

namespace gpudistance::app
{
/** How a file states its geometry. An output of the same format states it likewise, so that a program finds both in
 * the same place, whichever of the fields it goes by. */
struct StoredGeometry
{
  /** With its two transforms, their codes and its unit. */
  std::shared_ptr<const nifti_1_header> nifti;
  /** What was read from that header. A result that was padded differs from it. */
  Geometry geometry;
  /** Whether a TIFF has its unit in an ImageJ description. */
  bool isCalibratedForImageJ = false;
};
} // namespace gpudistance::app

#endif
