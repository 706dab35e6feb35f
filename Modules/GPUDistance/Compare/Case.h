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
  Missed missed;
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
  /** Whether it is a stack of pictures that took its spacing along z from the other image. */
  bool hasBorrowedDepth = false;
  /** The second place that its file gives it, if any. */
  std::optional<Geometry> otherGeometry{};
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
  /** The unit of the options' sampling and tolerances, and so of the scores, as Geometry::unit. */
  double unit = 1;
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
  /** The unit of the spacing and of all distances, as Geometry::unit. */
  double unit = 1;
  /** From one corner of the whole reference image to the opposite one. */
  double diagonal = 0;
  /** The engine's. They are held back, so that one line can speak for many cases. */
  std::set<std::string> warnings{};
};

/** Refuses what the two headers show cannot work, before it reads any voxel. One thread at a time. The scores will be
 * in `unit` or, if that is 0, in the reference's. Those of two images in pixels stay in pixels. */
LoadedCase
ReadCase(const CaseFiles & files, const Scoring & scoring, bool isOneOfMany, double unit, Reporter & reporter);

ScoredCase
ScoreCase(const LoadedCase & loaded, const Scoring & scoring, Reporter & reporter);
} // namespace gpudistance::app

#endif
