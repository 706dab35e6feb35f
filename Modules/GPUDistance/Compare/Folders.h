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

/** A case that has no scores. */
struct FailedCase
{
  std::string name;
  std::string cause;
};

struct Pairing
{
  /** In the order of their names. */
  std::vector<CaseFiles> cases;
  std::vector<FailedCase> unpaired;
};

/** The file's name without its format's suffix, and without a `.seg` before that. */
std::string
CaseName(const Path & file);

/** Pairs the images that lie directly in two folders by their CaseName() or, where a folder has several with that, by
 * their whole name. A file in another format is a case that fails, unless its folder has an image of that name.
 * Hidden files, notes, tables and a header's data files are left out. Throws if there is no pair. */
Pairing
PairFolders(const Path & reference, const Path & prediction, Reporter & reporter);
} // namespace gpudistance::app

#endif
