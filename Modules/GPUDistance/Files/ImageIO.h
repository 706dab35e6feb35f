#ifndef gpudistance_app_ImageIO_h
#define gpudistance_app_ImageIO_h

#include "Files/Format.h"

#include "itkImageIOBase.h"

#include <optional>

/** \file
 * ITK's ImageIO classes, made directly, so that the programs link only these three. */

namespace gpudistance::app
{
/** For NRRD, MetaImage or PNG. */
itk::ImageIOBase::Pointer
MakeImageIO(Family family);

itk::IOComponentEnum
ComponentOf(PixelType type);

std::optional<PixelType>
PixelTypeOfComponent(itk::IOComponentEnum component);

/** Makes the next Read() or Write() take the whole image. */
void
SelectWholeImage(itk::ImageIOBase & io);
} // namespace gpudistance::app

#endif
