#ifndef gpudistance_app_Case_h
#define gpudistance_app_Case_h

#include "Compare/Folders.h"
#include "Input/Settings.h"
#include "Segments/Segments.h"
#include "Support/LabelChoice.h"
#include "Support/Lengths.h"

#include "gpudistance/Surface.h"

/** \file
 * A case is one reference and its prediction. Reading and scoring are separate steps, so that the next case can be read
 * while one is scored. Both steps throw Failure. */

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
  /** By the reference's label. */
  std::map<LabelChoice, TypedLength> ofLabels;
};

/** How the summary's mean distances count a label that only one of the two images has. */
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
  Tolerances tolerances;
  double percentile = 95;
  Combine combine = Combine::Max;
  /** Whether to compare two images of one size voxel by voxel, wherever they lie. */
  bool ignoreGeometry = false;
  Missed missed;

  /** Whether the user has chosen no label or segment. */
  [[nodiscard]] bool
  ComparesAll() const
  {
    return pairs.empty() && segments.empty();
  }
};

/** The reference or the prediction of a case. If it has segments, their numbers are its labels. */
struct Segmentation
{
  Path file;
  Volume volume;
  Segments segments;
  /** Names that this file lacks, by the placeholder labels that stand for them. No voxel has such a label. */
  std::map<std::int64_t, std::string> absentNames;
  /** Whether the file is a stack of pictures that took its spacing along z from the other image. */
  bool hasBorrowedDepth = false;
  /** The second geometry of a NIfTI file whose qform and sform differ. */
  std::optional<Geometry> otherGeometry{};
  bool isPlacedBySform = false;
  /** Whether the file states no direction, and so reads as the identity. */
  bool lacksDirection = false;
};

/** The scores of one pair of labels. */
struct Row
{
  /** The labels in the two files. Each is unset if the row is for a name that its file lacks. */
  std::optional<std::int64_t> label;
  std::optional<std::int64_t> predictionLabel;
  /** The reference's name for the label, or else the prediction's. It may be empty. */
  std::string name;
  /** Whether the name alone identifies the row within its case, whatever its labels are. */
  bool isKnownByName = false;
  SurfaceMetrics metrics;
};

struct LoadedCase
{
  CaseFiles files;
  Segmentation reference;
  Segmentation prediction;
  /** The engine's options, in which names have become this case's labels. They hold no pairs. */
  SurfaceOptions options;
  /** The rows to score, starting with the scoring's pairs. Unset to score each label of either image against itself. */
  std::optional<std::vector<Row>> rows;
  /** The unit of the options' sampling and tolerances, and so of the scores, as in Geometry. */
  double unit = 1;
};

struct ScoredCase
{
  CaseFiles files;
  /** The spacing that was measured with, along the reference's axes. */
  std::vector<double> spacing;
  Backend backend = Backend::Auto;
  std::vector<Row> rows;
  /** The labels that have a tolerance of their own but no row. Names that the reference lacks are left out. */
  std::set<LabelChoice> unusedTolerances;
  /** The unit of the spacing and of all distances, as in Geometry. */
  double unit = 1;
  /** The distance from one corner of the whole reference image to the opposite corner. */
  double diagonal = 0;
  /** The engine's warnings. They are held back, so that one line can speak for many cases. */
  std::set<std::string> warnings{};
};

/** Reads both files, after it has refused all that their headers show cannot work. Only one thread may call it at a
 * time. The scores will be in `unit`, or in the reference's unit if that is 0. Two images in pixels stay in pixels. */
LoadedCase
ReadCase(const CaseFiles & files, const Scoring & scoring, bool isOneOfMany, double unit, const Reporter & reporter);

ScoredCase
ScoreCase(const LoadedCase & loaded, const Scoring & scoring, const Reporter & reporter);
} // namespace gpudistance::app

#endif
