#ifndef gpudistance_Grid_h
#define gpudistance_Grid_h

#include "gpudistance/Export.h"

#include <string>
#include <vector>

/** \file
 * An image's place in space, which its view leaves out. As in ITK and DICOM, the coordinates grow to the patient's
 * left, posterior and superior. */

namespace gpudistance
{
/** Where each axis points, x first: the columns of ITK's direction matrix. */
using Directions = std::vector<std::vector<double>>;

struct Placement
{
  /** The centre of the view's first voxel. */
  std::vector<double> origin;
  Directions directions;
};

/** The warning that an image whose axes are not perpendicular deserves, or else nothing. */
GPUDISTANCE_EXPORT std::string
DescribeShear(const Directions & directions);
} // namespace gpudistance

#endif
