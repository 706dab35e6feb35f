#ifndef gpudistance_app_Margins_h
#define gpudistance_app_Margins_h

#include "Jobs/Measure.h"
#include "Segments/Segments.h"

#include "gpudistance/Margin.h"

/** \file
 * From the margins that users type after `--mm` to those that the engine takes for one image. */

namespace gpudistance::app
{
/** A list of lengths, or `NAME=LENGTH,...` for axes, sides or labels. Throws a UsageError for other text. */
TypedMargins
ParseMargins(const std::string & text);

/** Chooses the labels and segments that have margins of their own, and turns the names in the margins into numbers. */
void
ChooseLabelsOfMargins(Measurement & measurement, const Segments & segments, const Path & file);

/** The margins in the image's unit and along its axes. Labels outside the foreground get none. Throws if the margins do
 * not suit the image. */
MarginOptions
MarginOptionsOf(const Geometry & geometry, const Measurement & measurement);
} // namespace gpudistance::app

#endif
