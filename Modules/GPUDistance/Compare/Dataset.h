#ifndef gpudistance_app_Dataset_h
#define gpudistance_app_Dataset_h

#include "IO/Format.h"
#include "Support/LabelChoice.h"
#include "Support/Reporter.h"

#include <set>

/** \file
 * Reads the `labels` of a `dataset.json`. nnU-Net maps each name to a label or to a list of labels, and the Medical
 * Segmentation Decathlon maps each label to a name. */

namespace gpudistance::app
{
/** A named union of labels. */
struct RegionChoice
{
  std::string name;
  std::vector<LabelChoice> labels;
  /** Whether the data set defines it. Its labels are then the data set's numbers. */
  bool isFromDataset = false;

  [[nodiscard]] bool
  Holds(const LabelChoice & label) const;

  /** Whether it holds every label of the other region. */
  [[nodiscard]] bool
  Covers(const RegionChoice & other) const;
};

/** Returns the region that has this name, or null. */
const RegionChoice *
FindRegion(const std::vector<RegionChoice> & regions, const LabelChoice & name);

struct Dataset
{
  Path file;
  /** The names of single labels, without the background. */
  std::map<std::int64_t, std::string> names;
  std::vector<RegionChoice> regions;
  std::optional<std::int64_t> ignored;
  /** Whether the user has named the file, and so vouches that it describes the images. */
  bool isChosen = false;

  /** Whether the label has a name, or belongs to a region. */
  [[nodiscard]] bool
  Lists(std::int64_t label) const;

  /** Returns the lowest label that has this name. */
  [[nodiscard]] std::optional<std::int64_t>
  LabelNamed(const std::string & name) const;

  /** The labels of a region that have no name, and lie in no smaller region within it. An image may call them by the
   * region's name, as KiTS calls label 1 of the region "kidney". */
  [[nodiscard]] std::set<std::int64_t>
  OwnLabelsOf(const RegionChoice & region) const;
};

/** Reads a file that the user has named. Throws if it is malformed, or has no labels. */
Dataset
ReadDataset(const Path & file);

/** Reads the `dataset.json` in a folder, or else in its parent, or else beside a link's target. Other programs use that
 * name too, so a file without labels is passed over with a warning. Throws if the file is malformed. */
std::optional<Dataset>
FindDataset(const Path & folder, const Reporter & reporter);
} // namespace gpudistance::app

#endif
