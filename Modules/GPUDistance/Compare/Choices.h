#ifndef gpudistance_app_Choices_h
#define gpudistance_app_Choices_h

#include "Compare/Dataset.h"
#include "Input/Settings.h"
#include "Support/LabelChoice.h"
#include "Support/Lengths.h"

#include "gpudistance/Surface.h"

/** \file
 * What the user asks of a comparison, and how it is typed. Wrong text gets a UsageError that names `option`. */

namespace gpudistance::app
{
/** A label of the reference and the label of the prediction to compare it with, as the user gave them. */
struct PairChoice
{
  LabelChoice reference;
  LabelChoice prediction;
  /** The option that asked for the pair, for messages. */
  std::string option;
};

/** The tolerances of the surface Dice. */
struct Tolerances
{
  /** Applies to the labels that have none of their own. Unset for the engine's default. */
  std::optional<TypedLength> usual;
  /** By the reference's label, or by a region's name. */
  std::map<LabelChoice, TypedLength> ofLabels;
  /** Every row gets one more surface Dice for each of these. */
  std::vector<TypedLength> further;
};

/** How the summary's distances count a label that only one of the two images has. */
struct Missed
{
  bool isSkipped = false;
  /** The distance that such a label counts as, unless it is skipped. Unset for the diagonal of the reference image. */
  std::optional<double> distance;
};

/** How to score a case. The foreground's labels are not used, since `pairs` chooses the labels. */
struct Scoring : Settings
{
  std::vector<PairChoice> pairs;
  std::vector<RegionChoice> regions;
  /** The reference's label whose voxels count in neither image. Unset for the data set's, if it has one. */
  std::optional<LabelChoice> ignored;
  std::optional<Dataset> dataset;
  Tolerances tolerances;
  double percentile = 95;
  Combine combine = Combine::Max;
  Weighting weighting = Weighting::Voxels;
  /** Whether to compare two images of one size voxel by voxel, wherever they lie. */
  bool ignoreGeometry = false;
  bool listsPoints = false;
  Missed missed;

  /** Whether the user has chosen no label, segment or region. */
  [[nodiscard]] bool
  ComparesAll() const
  {
    return pairs.empty() && segments.empty() && regions.empty();
  }

  /** The regions that get rows: the user's, or else those of the data set if it applies and nothing was chosen. */
  [[nodiscard]] const std::vector<RegionChoice> &
  ScoredRegions(bool usesDataset) const
  {
    return usesDataset && ComparesAll() ? dataset->regions : regions;
  }

  /** The region that Row::region names. */
  [[nodiscard]] const RegionChoice &
  RegionAt(std::size_t number) const
  {
    return ScoredRegions(dataset.has_value()).at(number);
  }
};

/** Reads `L[,L...]`, and pairs each number or name with itself. */
void
AddLabels(std::vector<PairChoice> & pairs, const std::string & option, const std::string & text);

/** Reads `REFERENCE=PREDICTION[,...]`. */
void
AddPairs(std::vector<PairChoice> & pairs, const std::string & option, const std::string & text);

/** Reads `NAME=L[,L...]`. */
void
AddRegion(std::vector<RegionChoice> & regions, const std::string & option, const std::string & text);

/** Reads `MM[,MM...]` or `LABEL=MM[,...]`. */
void
AddTolerances(Tolerances & tolerances, const std::string & option, const std::string & text);

/** Reads a distance, or the word `skip`. */
Missed
ParseMissed(const std::string & option, const std::string & text);
} // namespace gpudistance::app

#endif
