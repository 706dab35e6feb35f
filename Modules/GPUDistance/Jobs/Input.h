#ifndef gpudistance_app_Input_h
#define gpudistance_app_Input_h

#include "Files/Reader.h"
#include "Jobs/Settings.h"

/** \file
 * What every job checks in the header of an image that it is to read. */

namespace gpudistance::app
{
/** Throws unless it has one value a voxel or is a segmentation with layers, all its axes lie in space, and the sampling
 * fits them. */
void
CheckShape(const Reader & reader, const Settings & settings);

/** Throws if the bytes that are `needed` for a job on this image exceed the memory. */
void
CheckMemory(const Reader & reader, double needed);

/** The file's voxels, as the labels that the settings make of them. */
Volume
ReadLabels(const Reader & reader, const Settings & settings);

/** Warns where the job may take the file, or its spacing, otherwise than it was meant. Call it after reading. */
void
WarnOfInput(const Reader & reader, bool usesItsSpacing, Reporter & reporter);

/** Warns that `option` was taken as two `things`, if it may have been meant as the one number `likely`. */
void
WarnOfDecimalComma(const char * option, const char * things, const std::string & likely, Reporter & reporter);
} // namespace gpudistance::app

#endif
