#ifndef gpudistance_app_LabelChoice_h
#define gpudistance_app_LabelChoice_h

#include "gpudistance/Value.h"

#include <string>
#include <vector>

/** \file
 * Parses labels, which users give by number or by name. Wrong text gets a UsageError that names `option`. */

namespace gpudistance::app
{
/** A label's number, or its name in the file. */
using LabelChoice = std::variant<std::int64_t, std::string>;

/** Whether the text is a name, because it has a character that no list of numbers has. */
bool
IsName(const std::string & text);

LabelChoice
ParseChoice(const std::string & option, const std::string & text);

/** Throws if the user has chosen the background value as a label. */
void
CheckIsNoBackground(const Value & label, const Value & background);

/** Converts a value to a label. Throws unless it is a whole number. */
std::int64_t
WholeLabel(const std::string & option, const Value & value);

/** The number or the name, for a message. */
std::string
ChoiceText(const LabelChoice & choice);

/** Splits `A=B,C=D`. Only the first comma after an `=` ends an item, and only before another `=`, so that names can
 * have commas. The error shows `form`, such as `LABEL=MM`. */
std::vector<std::pair<std::string, std::string>>
SplitAssignments(const std::string & option, const std::string & text, const char * form);
} // namespace gpudistance::app

#endif
