#ifndef gpudistance_app_Case_h
#define gpudistance_app_Case_h

#include "Compare/Choices.h"
#include "Compare/Folders.h"
#include "Files/LabelNames.h"
#include "Jobs/Settings.h"

#include "gpudistance/Surface.h"

#include <set>

/** \file
 * One reference and its prediction. Reading and scoring are apart, so that they can overlap. Both throw Failure. */

namespace gpudistance::app
{
/** How to score. Of the foreground, only the background value counts. */
struct Scoring : Settings
{
  /** Empty for every label. */
  std::vector<PairChoice> pairs;
  Tolerances tolerances;
  double percentile = 95;
  Combine combine = Combine::Max;
};

struct Segmentation
{
  Volume volume;
  LabelNames names;
};

struct LoadedCase
{
  CaseFiles files;
  Segmentation reference;
  Segmentation prediction;
  /** The scoring, with this case's numbers for its names. */
  SurfaceOptions options;
};

struct Row
{
  /** Unset for a name that the file does not have. */
  std::optional<std::int64_t> label;
  std::optional<std::int64_t> predictionLabel;
  /** The reference's name for it, or else the prediction's, or else empty. */
  std::string name;
  SurfaceMetrics metrics;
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
ReadCase(const CaseFiles & files, const Scoring & scoring, Reporter & reporter);

ScoredCase
ScoreCase(const LoadedCase & loaded, const Scoring & scoring, Reporter & reporter);
} // namespace gpudistance::app

#endif
