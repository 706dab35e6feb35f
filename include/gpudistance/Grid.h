#ifndef gpudistance_Grid_h
#define gpudistance_Grid_h

#include "gpudistance/Export.h"
#include "gpudistance/View.h"

#include <optional>
#include <string>
#include <vector>

/** \file
 * An image's axes, and its place in space. As in ITK and DICOM, the coordinates grow to the patient's left, posterior
 * and superior. An axis of length 1 is no direction in space: it makes no surface and no border. */

namespace gpudistance
{
/** The most axes that margins and surface metrics take for space, unless they are told otherwise. */
constexpr std::size_t MostSpatialAxes = 3;

struct Placement
{
  /** The centre of the view's first voxel. */
  std::vector<double> origin;
  Directions directions;
};

/** The axes, in ascending order, that a list of `count` spacings or margins is meant for. A list may leave out axes of
 * length 1: all of them, or some at one end of the image. Returns nothing if that leaves no choice, or several. */
GPUDISTANCE_EXPORT std::optional<std::vector<int>>
AxesFor(std::size_t count, const Extents & size);

/** The warning that an image whose axes are not perpendicular deserves, or else nothing. */
GPUDISTANCE_EXPORT std::string
DescribeShear(const Directions & directions);
} // namespace gpudistance

#endif
