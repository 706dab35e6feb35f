#ifndef gpudistance_app_Input_h
#define gpudistance_app_Input_h

#include "Files/Reader.h"
#include "Jobs/Settings.h"

/** \file
 * What every job checks in the header of an image that it is to read. */

namespace gpudistance::app
{
/** Throws unless it has one value a voxel, and as many axes as the sampling. */
void
CheckShape(const Reader & reader, const Settings & settings);

/** Throws if the bytes that are `needed` for a job on this image exceed the memory. */
void
CheckMemory(const Reader & reader, double needed);

/** Warns if the job will use a spacing that the file does not mean. */
void
WarnOfSpacing(const Reader & reader, const Settings & settings, Reporter & reporter);
} // namespace gpudistance::app

#endif
