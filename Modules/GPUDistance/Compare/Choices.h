#ifndef gpudistance_app_Choices_h
#define gpudistance_app_Choices_h

#include "Support/LabelChoice.h"
#include "Support/Lengths.h"

#include <map>

/** \file
 * The labels and tolerances of a comparison, as users type them. Wrong text gets a UsageError that names `option`. */

namespace gpudistance::app
{
struct PairChoice
{
  LabelChoice reference;
  LabelChoice prediction;
  /** The option that asked for it. */
  std::string option;
};

struct Tolerances
{
  /** Unset for the engine's default. */
  std::optional<TypedLength> usual;
  /** By the reference's label. */
  std::map<LabelChoice, TypedLength> ofLabels;
};

/** What the summary's distances make of a label that only one image has. */
struct Missed
{
  bool isSkipped = false;
  /** What it counts as otherwise. Unset for the diagonal of its reference. */
  std::optional<double> distance;
};

/** `L[,L...]`: numbers or names, each paired with itself. */
std::vector<PairChoice>
ParseOwnPairs(const std::string & option, const std::string & text);

/** `REFERENCE=PREDICTION[,...]`. */
std::vector<PairChoice>
ParsePairs(const std::string & option, const std::string & text);

/** Appends those that are new. A label of the reference can have only one partner. */
void
AddPairs(std::vector<PairChoice> & pairs, const std::vector<PairChoice> & more);

/** Each text is `MM` or `LABEL=MM[,...]`. */
Tolerances
ParseTolerances(const std::string & option, const std::vector<std::string> & texts);

/** A distance, or `skip`. */
Missed
ParseMissed(const std::string & option, const std::string & text);
} // namespace gpudistance::app

#endif
