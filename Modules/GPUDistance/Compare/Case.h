#ifndef gpudistance_app_Case_h
#define gpudistance_app_Case_h

#include "Compare/Choices.h"
#include "Compare/Folders.h"
#include "Jobs/Settings.h"
#include "Segments/Segments.h"

#include "gpudistance/Surface.h"

#include <set>

/** \file
 * One reference and its prediction. Reading and scoring are apart, so that they can overlap. Both throw Failure. */

namespace gpudistance::app
{
/** How to score. Of the foreground, only the background value counts. */
struct Scoring : Settings
{
  std::vector<PairChoice> pairs;
  Tolerances tolerances;
  double percentile = 95;
  Combine combine = Combine::Max;
  /** Compares two images of one size voxel by voxel. */
  bool ignoreGeometry = false;
};

/** Whether no label or segment is chosen. */
inline bool
ComparesAll(const Scoring & scoring)
{
  return scoring.pairs.empty() && scoring.segments.empty();
}

/** One side of a case. Its labels are its segments' numbers. */
struct Segmentation
{
  Path file;
  Volume volume;
  Segments segments;
  /** Numbers that no voxel has, and the names that they stand for, which the file lacks. */
  std::map<std::int64_t, std::string> absentNames;
};

struct Row
{
  /** Unset for a name that the file does not have. */
  std::optional<std::int64_t> label;
  std::optional<std::int64_t> predictionLabel;
  /** The reference's name for it, or else the prediction's, or else empty. */
  std::string name;
  /** Whether its name alone tells it from the case's other rows, whatever its labels. */
  bool isKnownByName = false;
  SurfaceMetrics metrics;
};

struct LoadedCase
{
  CaseFiles files;
  Segmentation reference;
  Segmentation prediction;
  /** The scoring without its pairs, and with this case's numbers for its names. */
  SurfaceOptions options;
  /** What to score, those of the scoring's pairs first. Unset for each label of either image with itself. */
  std::optional<std::vector<Row>> rows;
};

struct ScoredCase
{
  CaseFiles files;
  /** What was measured with, along the reference's axes. */
  std::vector<double> spacing;
  Backend backend = Backend::Auto;
  std::vector<Row> rows;
  /** The labels with a tolerance of their own but no row, apart from names that the reference lacks. */
  std::set<LabelChoice> unusedTolerances;
};

/** Refuses what the two headers show cannot work, before it reads any voxel. One thread at a time. */
LoadedCase
ReadCase(const CaseFiles & files, const Scoring & scoring, bool isOneOfMany, Reporter & reporter);

ScoredCase
ScoreCase(const LoadedCase & loaded, const Scoring & scoring, Reporter & reporter);
} // namespace gpudistance::app

#endif
