#ifndef gpudistance_app_Settings_h
#define gpudistance_app_Settings_h

#include "Input/Foreground.h"
#include "Support/Reporter.h"

#include "gpudistance/Context.h"
#include "gpudistance/Grid.h"

/** \file
 * The settings that every command on images shares, and how the settings and the images reach the engine. */

namespace gpudistance::app
{
struct Settings
{
  Foreground foreground;
  /** If it is set, the voxels above this level are label 1, and the others are background. A command that needs the
   * grey values sets the level of `foreground` too. */
  std::optional<double> level;
  /** Whether the user has said what the background is, by giving its value (even 0) or the labels to compare. */
  bool isBackgroundSettled = false;
  /** Whether a voxel may have several values, each of which stands for a label, as in a one-hot file. */
  bool channels = false;
  /** Whether the chosen labels form one foreground. If so, they need not be whole numbers. If not, each label is an
   * object of its own. */
  bool mergesLabels = false;
  /** The names of the chosen segments, as they were typed. Only the file can tell which commas are a part of a name. */
  std::vector<std::string> segments;
  /** The names among the labels that were chosen with `--label`. Their numbers depend on the file. */
  std::vector<std::string> labelNames;
  /** The spacing to measure with: one number, one for each axis, or two for a single slice. Empty for the image's. */
  std::vector<double> sampling;
  /** The back end, the GPU, and the limits on threads and GPU memory. */
  Context context;
};

/** Throws if the user demands CUDA and CUDA cannot run. */
void
CheckBackend(const Context & context);

/** The unit of all lengths in a result, as in Geometry. For an image in pixels, a given sampling is in millimetres. */
double
UnitOf(const Geometry & geometry, const Settings & settings);

/** Whether lengths count voxels, as with `--sampling 1`. The voxels are then cubes, even in a sheared image. */
bool
CountsVoxels(const Settings & settings);

/** The name of the unit of a result's lengths. */
std::string
UnitNameOf(const Geometry & geometry, const Settings & settings);

/** The spacing to measure with. CheckShape() must have passed. */
Triple
SamplingOf(const Geometry & geometry, const Settings & settings);

/** The context for a call of the engine. The engine's messages then name the command line's options, and its progress
 * reaches the reporter as the step `measuring`. */
Context
ContextOf(const Settings & settings, const Reporter & reporter = {});

/** The number of threads that the user has chosen, or else one for each core. */
unsigned int
ThreadsOf(const Settings & settings);

/** The image's length along each of its two or three axes. */
Extents
SizeOf(const Geometry & geometry);

/** Describes a volume with one value a voxel to the engine. The view's spacing is the one to measure with. */
View
ViewOf(const Volume & volume, const Settings & settings = {});

/** Describes a volume whose components lie along an extra first axis. The view has no spacing or directions. */
View
ComponentViewOf(const Volume & volume);

Placement
PlacementOf(const Geometry & geometry);
} // namespace gpudistance::app

#endif
