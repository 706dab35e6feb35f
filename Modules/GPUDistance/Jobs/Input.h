#ifndef gpudistance_app_Input_h
#define gpudistance_app_Input_h

#include "IO/Reader.h"
#include "Jobs/Settings.h"

/** \file
 * How every job checks an image's header, and reads its voxels. */

namespace gpudistance::app
{
/** Throws unless the image has one value a voxel, or layers or channels that the settings take; all its axes lie in
 * space; and the sampling fits them. A refusal of channels ends in `channelAdvice`. */
void
CheckShape(const Reader & reader, const Settings & settings, const char * channelAdvice = "");

/** Throws if the bytes that are `needed` for a job on this image exceed the memory. */
void
CheckMemory(const Reader & reader, double needed);

/** The file's voxels as labels, in their own pixel type. NaN becomes the background. With a level, the voxels above it
 * become 1 and the others 0. Otherwise float values are rounded as gpudistance/Labels.h describes, and fractions are
 * refused unless the settings choose among them. */
Volume
ReadLabels(const Reader & reader, const Settings & settings);

/** Warns where the job may take the file, or its spacing, otherwise than it was meant. Call it after reading. */
void
WarnOfInput(const Reader & reader, bool usesItsSpacing, Reporter & reporter);
} // namespace gpudistance::app

#endif
