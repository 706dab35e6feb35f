#ifndef gpudistance_app_Preview_h
#define gpudistance_app_Preview_h

#include "Jobs/Measure.h"

namespace gpudistance::app
{
/** A picture of the middle slices of `shown`, in true proportion, with the input's outline and a key to the colours. */
Volume
DrawPreview(const Volume & input, const Volume & shown, const Measurement & measurement);
} // namespace gpudistance::app

#endif
