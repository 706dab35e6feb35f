#ifndef gpudistance_app_TextOutput_h
#define gpudistance_app_TextOutput_h

#include "IO/Format.h"

/** \file
 * The tables and values that a module returns. An empty path stands for one that is not wanted. */

namespace gpudistance::app
{
/** Throws if the file could not be written, or might take the place of an image. */
void
CheckTextOutput(const Path & path);

/** The file arrives whole or not at all. */
void
WriteText(const std::string & text, const Path & path);
} // namespace gpudistance::app

#endif
