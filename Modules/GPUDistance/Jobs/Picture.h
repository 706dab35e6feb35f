#ifndef gpudistance_app_Picture_h
#define gpudistance_app_Picture_h

#include "Jobs/Measure.h"

namespace gpudistance::app
{
/** The preview of what was measured, with the input's outline. */
Volume
PictureOf(const Volume & input, const Volume & shown, const Measurement & measurement);
} // namespace gpudistance::app

#endif
