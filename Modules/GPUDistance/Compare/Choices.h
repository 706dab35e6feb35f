#ifndef gpudistance_app_Choices_h
#define gpudistance_app_Choices_h

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

/** \file
 * The labels and tolerances of a comparison, as users type them. Wrong text gets a UsageError that names `option`. */

namespace gpudistance::app
{
/** A label's number, or its name in the file. */
using LabelChoice = std::variant<std::int64_t, std::string>;

struct PairChoice
{
  LabelChoice reference;
  LabelChoice prediction;
  /** The option that asked for it. */
  std::string option;
};

struct Tolerances
{
  double usual = 1;
  /** By the reference's label. */
  std::map<LabelChoice, double> ofLabels;
};

/** The number, or the name as it is. */
std::string
ChoiceText(const LabelChoice & choice);

/** `L[,L...]`: numbers or names, each paired with itself. */
std::vector<PairChoice>
ParseOwnPairs(const std::string & option, const std::string & text);

/** `REFERENCE=PREDICTION[,...]`. */
std::vector<PairChoice>
ParsePairs(const std::string & option, const std::string & text);

/** Each text is `MM` or `LABEL=MM[,...]`. */
Tolerances
ParseTolerances(const std::string & option, const std::vector<std::string> & texts);
} // namespace gpudistance::app

#endif
