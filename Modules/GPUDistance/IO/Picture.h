#ifndef gpudistance_app_IO_Picture_h
#define gpudistance_app_IO_Picture_h

#include "Support/Volume.h"

#include <vector>

/** \file
 * Turns the colours, transparency and palettes of PNG, TIFF and BMP files into labels. */

namespace gpudistance::app
{
/** The most samples that a pixel of a picture has: red, green, blue and alpha. */
constexpr unsigned int MostPictureSamples = 4;

/** Makes one label of each pixel's components, of which alpha is the last. The label is the grey value; or 1 in a mask
 * of one colour on black; or the alpha value if only the transparency shows a mask. Throws if the picture has two masks
 * or several colours, and then ends the message with `hint`. */
Volume
LabelsOfPicture(const Volume & picture, bool hasAlpha, const char * hint = "");

struct PaletteEntry
{
  bool isBlack = false;
  bool isTransparent = false;
};

/** Returns the reason why index 0 may not be the background, if the palette shows it in a colour while another index in
 * the picture is black or transparent. Otherwise the result is empty. */
std::string
PaletteDoubt(const Volume & indices, const std::vector<PaletteEntry> & palette);
} // namespace gpudistance::app

#endif
