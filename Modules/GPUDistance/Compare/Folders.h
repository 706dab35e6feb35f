#ifndef gpudistance_app_Folders_h
#define gpudistance_app_Folders_h

#include "IO/Format.h"
#include "Support/Reporter.h"

namespace gpudistance::app
{
/** Each side is an image file, or a folder of masks. */
struct CaseFiles
{
  std::string name;
  Path reference;
  Path prediction;
};

/** A case that could not be scored. */
struct FailedCase
{
  std::string name;
  std::string cause;
};

struct Pairing
{
  /** Sorted by name. */
  std::vector<CaseFiles> cases;
  std::vector<FailedCase> unpaired;
};

/** The file's name without its format's suffix, and without a `.seg` before that. */
std::string
CaseName(const Path & file);

/** The images in a case's folder or, if it has one, in its sub-folder `segmentations`, sorted by their CaseName(). The
 * pictures that TotalSegmentator draws as previews are left out. */
std::vector<Path>
MasksIn(const Path & caseFolder);

/** Throws if a file that lies among a case's masks is in an unknown format, and no readable mask has its name. */
void
CheckMasksAreReadable(const Path & caseFolder);

/** Pairs the images that lie directly in two folders by their CaseName(). Where a folder has several images of one
 * case, they are paired by their whole names. A sub-folder stands for an image if the other folder has a case of its
 * name, and one that holds a label map as KiTS has it stands for that file. A folder whose own images have no partners
 * stands for its sub-folder `segmentations`. A file in an unknown format is a failed case, unless its folder also has
 * an image of that case. Hidden files, notes, tables and a header's data files are left out, and so are the
 * references outside a fold of nnU-Net's. Throws if there is no pair. */
Pairing
PairFolders(const Path & referenceFolder, const Path & predictionFolder, const Reporter & reporter);
} // namespace gpudistance::app

#endif
