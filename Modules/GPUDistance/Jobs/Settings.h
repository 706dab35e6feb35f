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
  /** Whether the user has given the background value, if only as the default, 0, or the labels to compare. */
  bool isBackgroundSettled = false;
  /** Whether a voxel may have several values, each of which stands for a label. */
  bool channels = false;
  /** Whether the labels of the foreground may be values between whole numbers. */
  bool takesFractionalLabels = false;
  /** The names of segments as they were typed. Only a file can tell which commas are a part of a name. */
  std::vector<std::string> segments;
  /** One number, one an axis, or two for a single slice, in the result's unit. Empty for the image's spacing. */
  std::vector<double> sampling;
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

/** The unit of a job's lengths, as Geometry::unit. The sampling of an image in pixels is in millimetres. */
double
UnitOf(const Geometry & geometry, const Settings & settings);

/** The distances between neighbours that a job uses. CheckShape() must have passed. */
Triple
SamplingOf(const Geometry & geometry, const Settings & settings);

/** How the engine's messages spell our options. */
OptionNames
FlagNames();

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

/** Has each voxel's components along a first axis, and no geometry. */
View
ComponentViewOf(const Volume & volume);

Placement
PlacementOf(const Geometry & geometry);
} // namespace gpudistance::app

#endif
