#ifndef gpudistance_app_IO_Itk_Bmp_h
#define gpudistance_app_IO_Itk_Bmp_h

#include "IO/Payload.h"

#include "itkBMPImageIO.h"

/** \file
 * Checks and corrects what ITK reads from a BMP file. */

namespace gpudistance::app
{
/** Returns the place and the size of the rows of pixels. Throws if ITK would misread them. */
Payload
BmpPayload(const Path & path, const itk::BMPImageIO & io);

/** Corrects the pixels that `io` has read into `picture`, and returns them as labels. `backgroundDoubt` receives the
 * result of `PaletteDoubt()`. */
Volume
LabelsOfBmp(Volume & picture, const itk::BMPImageIO & io, std::string & backgroundDoubt);
} // namespace gpudistance::app

#endif
