#ifndef gpudistance_app_NrrdHeader_h
#define gpudistance_app_NrrdHeader_h

#include "IO/Format.h"

#include "NrrdIO.h"

/** \file
 * The text of a NRRD header, and how it reaches the NRRD library. */

namespace gpudistance::app
{
/** Reads up to and with the empty line that ends the header. */
std::string
NrrdHeaderText(std::istream & file);

/** The library's nrrdLoad(), but a detached header may have spaces at the ends of its lines, and its last line may have
 * no end. Returns the cause of a failure, or nothing. */
std::string
LoadNrrd(const Path & path, Nrrd & nrrd, NrrdIoState & state);
} // namespace gpudistance::app

#endif
