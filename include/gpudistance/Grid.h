#ifndef gpudistance_Grid_h
#define gpudistance_Grid_h

#include "gpudistance/Export.h"
#include "gpudistance/View.h"

#include <optional>
#include <string>
#include <vector>

/** \file
 * An image's axes, and its place in space. As in ITK and DICOM, the coordinates grow towards the patient's left,
 * posterior and superior. An axis of length 1 is not a direction in space, so it makes no surface and no border. */

namespace gpudistance
{
/** Margins and surface metrics refuse an image with more axes than this, unless their options say which are spatial. */
constexpr std::size_t MostSpatialAxes = 3;

/** Where an image lies in space. */
struct Placement
{
  /** The coordinates of the centre of the view's first voxel. */
  std::vector<double> origin;
  /** The direction of each axis. */
  Directions directions;
};

/** Where the voxels of one image lie on the grid of another. Each list has an entry for each axis of that grid. */
struct GridMatch
{
  /** The image's axis that runs along the grid's axis, or -1 where the image is one voxel thick. */
  std::vector<int> axis;
  /** Whether the image's axis runs the other way. */
  std::vector<bool> flipped;
  /** The index on the grid of the image's first voxel. */
  Extents origin;
};

/** Finds the axes that a list of spacings or margins is meant for. Such a list may leave out axes of length 1: either
 * all of them, or some at one end of the image.
 * \param count The length of the list.
 * \param size The size of the image.
 * \return The axes in ascending order, or nothing if no choice of axes fits or several do. */
GPUDISTANCE_EXPORT std::optional<std::vector<int>>
AxesFor(std::size_t count, const Extents & size);

/** Checks whether an image is sheared, as from a tilted gantry. Its distances are exact too, but take longer.
 * \param directions The directions of the image's axes.
 * \return A description for the user, or an empty string if the axes are perpendicular. */
GPUDISTANCE_EXPORT std::string
DescribeShear(const Directions & directions);
} // namespace gpudistance

#endif
