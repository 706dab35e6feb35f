#ifndef gpudistance_app_ReadLabels_h
#define gpudistance_app_ReadLabels_h

#include "IO/Reader.h"
#include "Input/Settings.h"
#include "Support/Errors.h"

/** \file
 * How every command checks an image's header and reads its voxels. */

namespace gpudistance::app
{
/** Checks the header against the settings. The image must have one value a voxel, unless it has layers or the settings
 * allow channels. All of its axes must lie in space, and the sampling must fit them. The message that refuses channels
 * ends with `channelAdvice`. */
void
CheckShape(const Reader & reader, const Settings & settings, const char * channelAdvice = "");

/** Throws if the work on this image needs more bytes than the machine has. */
void
CheckMemory(const Reader & reader, double needed);

/** ReadLabels() has refused a file's fractions. */
class NotLabels : public Failure
{
public:
  using Failure::Failure;
};

/** Reads the voxels as labels, in the file's own pixel type. NaN becomes the background. With a level, the voxels above
 * it become 1 and the others 0. Otherwise float values are rounded as gpudistance/Labels.h describes, and fractions are
 * refused unless the settings choose labels to merge. If the foreground itself has a level, the grey values are left as
 * they are. */
Volume
ReadLabels(const Reader & reader, const Settings & settings);

/** Warns where the file, or its spacing, may have been understood differently than it was meant. Call it after reading.
 */
void
WarnOfInput(const Reader & reader, bool usesItsSpacing, const Reporter & reporter);
} // namespace gpudistance::app

#endif
