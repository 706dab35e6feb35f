#ifndef gpudistance_app_Case_h
#define gpudistance_app_Case_h

#include "Compare/Choices.h"
#include "Compare/Folders.h"
#include "Segments/Runs.h"

/** \file
 * A case is one reference and its prediction. It is opened, read and scored in three steps, which all throw Failure.
 * Different cases may take these steps at the same time. */

namespace gpudistance::app
{
/** The reference or the prediction of a case. If it has segments, their numbers are its labels. */
struct Segmentation
{
  /** An image file, or a folder with one mask for each segment. */
  Path file;
  /** The file's reader, or one for each mask. */
  std::vector<Reader> readers;
  /** If segments may overlap, this is only the header of a painted layer, and `runs` holds the voxels. */
  Volume volume;
  Segments segments;
  /** The voxels of each segment, in the segments' order, unless `volume` has pixels. */
  std::vector<Runs> runs;
  /** The segments of a folder of masks have numbers only for internal use. Users know them by name. */
  bool isMaskFolder = false;
  /** Whether the segments' names are the data set's, since the file has none. */
  bool hasBorrowedNames = false;
  /** Names that this file lacks, by the placeholder labels that stand for them. No voxel has such a label. */
  std::map<std::int64_t, std::string> absentNames;
  /** Whether the file is a stack of pictures that took its spacing along z from the other image. */
  bool hasBorrowedDepth = false;
  /** The second geometry of a NIfTI file whose qform and sform differ. */
  std::optional<Geometry> otherGeometry;
  bool isPlacedBySform = false;
  /** Whether the file states no direction, and so reads as the identity. */
  bool lacksDirection = false;

  [[nodiscard]] Family
  GetFamily() const
  {
    return FormatOf(readers.front().GetPath()).family;
  }
};

/** The scores of one pair of labels, or of one region. */
struct Row
{
  /** The labels in the two files. Each is unset for a region, and for a name to which its file gives no number. */
  std::optional<std::int64_t> label;
  std::optional<std::int64_t> predictionLabel;
  /** The reference's name for the label, or else the prediction's. It may be empty. */
  std::string name;
  /** Whether the name alone identifies the row within its case, whatever its labels are. */
  bool isKnownByName = false;
  /** The position of the row's region in Scoring::ScoredRegions(). */
  std::optional<std::size_t> region;
  SurfaceMetrics metrics;
};

struct LoadedCase
{
  CaseFiles files;
  Segmentation reference;
  Segmentation prediction;
  /** The scoring's data set, or null if there is none that describes this case. */
  const Dataset * dataset = nullptr;
  /** Whether labels are paired by their names, unless the user pairs them. */
  bool pairsByName = false;
  /** The engine's options, in which names have become this case's labels. They hold no pairs. */
  SurfaceOptions options;
  /** The rows of labels to score, starting with the scoring's pairs. Unset to score each label of either image against
   * itself. */
  std::optional<std::vector<Row>> rows;
  /** The unit of the options' sampling and tolerances, and so of the scores, as in Geometry, or InVoxels. */
  double unit = 1;
  /** As in ScoredCase. */
  std::set<std::int64_t> absentMembers;
  std::set<std::string> warnings;
};

/** Turns the engine's indices into places in a reference. */
struct Frame
{
  /** The grid that was compared on, in the unit of the scores, or in its own if they count voxels. */
  Geometry grid;
  /** For each axis of the file, the axis of that grid. It is unset if a picture's axis of length 1 has none. */
  std::vector<std::optional<unsigned int>> fileAxes;

  /** The index along each axis of the reference's file. */
  [[nodiscard]] std::vector<double>
  IndexOf(const double * index) const;

  /** The coordinates, which grow towards the patient's left, posterior and superior. */
  [[nodiscard]] std::vector<double>
  PointOf(const double * index) const;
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
  /** The numbers in the user's regions that neither image holds. */
  std::set<std::int64_t> absentMembers;
  /** Whether the user has chosen a label to ignore that the reference does not hold. */
  bool lacksIgnored = false;
  /** The unit of the spacing and of all distances, as in LoadedCase. */
  double unit = 1;
  /** The distance from one corner of the whole reference image to the opposite corner. */
  double diagonal = 0;
  Frame frame;
  /** Whether the scoring's data set was applied to this case. */
  bool usesDataset = false;
  /** Warnings that are held back, so that one line can speak for many cases. */
  std::set<std::string> warnings;
};

/** Reads the headers, and refuses all that they show cannot work. The scores will be in `unit`, or in the reference's
 * unit if that is 0. Two images in pixels stay in pixels, and a sampling of 1 gives voxels. The scoring must outlive
 * the case. */
LoadedCase
OpenCase(const CaseFiles & files, const Scoring & scoring, bool isOneOfMany, double unit, const Reporter & reporter);

/** The part of OpenCase() that settles the grid and the unit, and pairs no labels. If the files have no prediction, the
 * reference stands for it too. */
LoadedCase
OpenImages(const CaseFiles & files, const Scoring & scoring, double unit, const Reporter & reporter);

/** The memory that an opened case needs to be read and scored. */
struct Demand
{
  double bytes = 0;
  /** What each thread but the first adds to that. */
  double bytesPerThread = 0;
};

Demand
DemandOf(const LoadedCase & opened);

/** Reads the voxels, from as many files at once as the scoring has threads. The reporter is called on this thread. */
void
ReadCase(LoadedCase & opened, const Scoring & scoring, const Reporter & reporter);

/** The part of ReadCase() that pairs no labels. */
void
ReadImages(LoadedCase & opened, const Scoring & scoring, const Reporter & reporter);

ScoredCase
ScoreCase(const LoadedCase & loaded, const Scoring & scoring, const Reporter & reporter);
} // namespace gpudistance::app

#endif
