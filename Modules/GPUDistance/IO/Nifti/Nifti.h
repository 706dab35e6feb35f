#ifndef gpudistance_app_Nifti_h
#define gpudistance_app_Nifti_h

#include "IO/Inspection.h"

#include "nifti1_io.h"

/** \file
 * What reading and writing NIfTI share. */

namespace gpudistance::app
{
struct ZnzCloser
{
  void
  operator()(znzFile file) const
  {
    znzclose(file);
  }
};
/** A file that may be compressed. */
using ZnzFile = std::unique_ptr<znzptr, ZnzCloser>;

constexpr std::array<std::pair<short, PixelType>, 10> NiftiTypes{ { { DT_UINT8, PixelType::UInt8 },
                                                                    { DT_INT8, PixelType::Int8 },
                                                                    { DT_UINT16, PixelType::UInt16 },
                                                                    { DT_INT16, PixelType::Int16 },
                                                                    { DT_UINT32, PixelType::UInt32 },
                                                                    { DT_INT32, PixelType::Int32 },
                                                                    { DT_UINT64, PixelType::UInt64 },
                                                                    { DT_INT64, PixelType::Int64 },
                                                                    { DT_FLOAT32, PixelType::Float32 },
                                                                    { DT_FLOAT64, PixelType::Float64 } } };

/** Gives an image that has its sides the spacing, origin, directions and unit of a header. */
void
PlaceAsNifti(Inspection & inspection, const nifti_1_header & header);

/** Sets the fields of a header that place it: from those that were stored, or else from the geometry. Lengths in a unit
 * that NIfTI lacks are converted. */
void
PlaceNifti(nifti_1_header & header, const Geometry & geometry, const StoredGeometry & stored);

/** Fills `scaled`, which is of a floating-point type, with `slope * stored + offset`. Whole numbers that the scale
 * could only come near are restored. */
void
ApplyScale(const Volume & stored, double slope, double offset, const Volume & scaled);

/** `files` has one name, or the two of a pair. Returns why it failed, or nothing. */
std::string
WriteNifti(const Volume & volume, const StoredGeometry & stored, const std::vector<Path> & files, unsigned int threads);
} // namespace gpudistance::app

#endif
