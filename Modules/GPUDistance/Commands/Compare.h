#ifndef gpudistance_app_Compare_h
#define gpudistance_app_Compare_h

#include "Commands/Shared/Command.h"
#include "Compare/Comparison.h"

namespace gpudistance::app
{
/** What a parsed `compare` command is to score, for a program that presents the scores in its own way. */
Comparison
ComparisonOf(const Command & command);
} // namespace gpudistance::app

#endif
