#ifndef gpudistance_app_LabelChoice_h
#define gpudistance_app_LabelChoice_h

#include "gpudistance/Value.h"

#include <string>
#include <vector>

/** \file
 * Labels as users type them, by number or by name. Wrong text gets a UsageError that names `option`. */

namespace gpudistance::app
{
/** A label's number, or its name in the file. */
using LabelChoice = std::variant<std::int64_t, std::string>;

/** Whether the text holds more than numbers do. */
bool
IsName(const std::string & text);

LabelChoice
ParseChoice(const std::string & option, const std::string & text);

/** The value, which must be a whole number. */
std::int64_t
WholeLabel(const std::string & option, const Value & value);

/** The number, or the name as it is. */
std::string
ChoiceText(const LabelChoice & choice);

/** Splits `A=B,C=D`. Only the first comma after an `=` ends an item, and only before another `=`, so that names can
 * have commas. The error shows `form`, such as `LABEL=MM`. */
std::vector<std::pair<std::string, std::string>>
SplitAssignments(const std::string & option, const std::string & text, const char * form);
} // namespace gpudistance::app

#endif
