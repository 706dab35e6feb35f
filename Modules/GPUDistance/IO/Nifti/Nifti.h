#ifndef gpudistance_app_Nifti_h
#define gpudistance_app_Nifti_h

#include "IO/Formats.h"

#include "nifti1_io.h"

/** \file
 * What the parts of the NIfTI reader and the writer share. */

namespace gpudistance::app
{
/** NIfTI's code for each pixel type, in the order of PixelType. */
constexpr std::array<short, 10> NiftiTypes{ DT_UINT8, DT_INT8,   DT_UINT16, DT_INT16,   DT_UINT32,
                                            DT_INT32, DT_UINT64, DT_INT64,  DT_FLOAT32, DT_FLOAT64 };

/** Sets the spacing, origin, directions and unit of an image from its header. The sides must be set already. */
void
ReadNiftiGeometry(Inspection & inspection, const nifti_1_header & header);

/** Sets the geometry fields of a header: as the input file had them if they still apply, and otherwise from `geometry`.
 * Lengths in a unit that NIfTI lacks are converted. */
void
WriteNiftiGeometry(nifti_1_header & header, const Geometry & geometry, const StoredGeometry & stored);

/** Looks for a label table among the extensions, which lie between two offsets of the header's file. A table that
 * cannot be read gets a warning, and any other damage is passed over. The byte order must be set already. */
void
ReadNiftiLabelTable(Inspection & inspection, const Path & headerFile, std::size_t start, std::size_t end);

/** Returns the bytes of the extension that holds a table, or none for an empty table. */
std::string
NiftiExtensionOf(const LabelTable & table);
} // namespace gpudistance::app

#endif
