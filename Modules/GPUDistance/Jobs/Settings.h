#ifndef gpudistance_app_Settings_h
#define gpudistance_app_Settings_h

#include "Jobs/Foreground.h"
#include "Support/Reporter.h"

#include "gpudistance/Context.h"
#include "gpudistance/Grid.h"

/** \file
 * What every job can be told, and how that and its images reach the engine. */

namespace gpudistance::app
{
struct Settings
{
  Foreground foreground;
  /** If it is set, the voxels above it are label 1, and the others are background. */
  std::optional<double> level;
  /** The names of segments as they were typed. Only a file can tell which commas are a part of a name. */
  std::vector<std::string> segments;
  /** One number, one an axis, or two for a single slice. Empty for the image's spacing. */
  std::vector<double> sampling;
  /** The one spacing that two may have been meant as, such as `1.5` for `1,5`; or empty. */
  std::string likelySampling;
  std::optional<Backend> backend;
  /** The GPU's number. */
  std::optional<int> device;
  /** 0 for the default. */
  unsigned int threads = 0;
  /** In bytes. 0 for no limit. */
  std::size_t gpuMemory = 0;
};

/** Throws if the back end that is demanded cannot run. */
void
CheckBackend(const Settings & settings);

/** The last axis of a 3-D image along which it is one voxel thick. Such an image is a single slice. */
std::optional<unsigned int>
ThinAxisOf(const Geometry & geometry);

/** The sampling as it was given, but a single number once for each axis. */
std::vector<double>
GivenSampling(const Geometry & geometry, const Settings & settings);

/** The distances between neighbours that a job uses. */
Triple
SamplingOf(const Geometry & geometry, const Settings & settings);

/** Its progress is the reporter's step `measuring`. */
Context
ContextOf(const Settings & settings, Reporter & reporter);

/** One side for each of its two or three axes. */
Extents
SizeOf(const Geometry & geometry);

/** With the volume's own dimension, pixel type, spacing and directions. */
View
ViewOf(const Volume & volume);

/** The same with the spacing that a job uses. */
View
SampledViewOf(const Volume & volume, const Settings & settings);

Placement
PlacementOf(const Geometry & geometry);
} // namespace gpudistance::app

#endif
