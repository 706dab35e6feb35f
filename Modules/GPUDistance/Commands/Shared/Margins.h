#ifndef gpudistance_app_Margins_h
#define gpudistance_app_Margins_h

#include "IO/Reader.h"
#include "Input/Settings.h"
#include "Support/LabelChoice.h"
#include "Support/Lengths.h"

#include "gpudistance/Margin.h"

namespace gpudistance::app
{
/** The value of `--mm`, as the user typed it. Only one of the three members is filled. */
struct TypedMargins
{
  /** One margin for all axes, one for each axis, or one for each side of the patient. */
  std::vector<TypedLength> list;
  /** Margins by the name of an axis or a side. */
  std::map<std::string, TypedLength> ofDirections;
  /** Margins by label, in the order in which they were typed. */
  std::vector<std::pair<LabelChoice, TypedLength>> ofLabels;
};

/** Reads a list of lengths, or `NAME=LENGTH,...` for axes, sides or labels. Throws a UsageError for other text. */
TypedMargins
ParseMargins(const std::string & option, const std::string & text);

/** Sets the margins of `options` for one image: in its unit, along its axes, and with numbers for its segments' names.
 * Labels that have margins of their own are also chosen in the settings. Throws if the margins do not suit the image.
 */
void
ResolveTypedMargins(const TypedMargins & typed, const Reader & reader, Settings & settings, MarginOptions & options);
} // namespace gpudistance::app

#endif
