#ifndef gpudistance_app_Folders_h
#define gpudistance_app_Folders_h

#include "IO/Format.h"
#include "Support/Reporter.h"

namespace gpudistance::app
{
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

/** Pairs the images that lie directly in two folders by their CaseName(). Where a folder has several images of one
 * case, they are paired by their whole names. A file in an unknown format is a failed case, unless its folder also has
 * an image of that case. Hidden files, notes, tables and a header's data files are left out. Throws if there is no
 * pair. */
Pairing
PairFolders(const Path & reference, const Path & prediction, const Reporter & reporter);
} // namespace gpudistance::app

#endif
