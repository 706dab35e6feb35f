#ifndef gpudistance_app_ImageIO_h
#define gpudistance_app_ImageIO_h

#include "IO/Inspection.h"

#include "itkImageIOBase.h"

/** \file
 * What the users of ITK's ImageIO classes share. */

namespace gpudistance::app
{
itk::IOComponentEnum
ComponentOf(PixelType type);

/** Gives an image the pixel type, origin and directions that a reader found, and this spacing. */
void
TakeTypeAndPlace(Inspection & inspection, const itk::ImageIOBase & io, const std::vector<double> & spacing);

/** Makes the next Read() or Write() take the whole image. */
void
SelectWholeImage(itk::ImageIOBase & io);
} // namespace gpudistance::app

#endif
