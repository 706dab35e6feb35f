#ifndef gpudistance_app_Comparison_h
#define gpudistance_app_Comparison_h

#include "Compare/Case.h"

namespace gpudistance::app
{
/** What to compare: two files, or two folders. */
struct Comparison
{
  Path reference;
  Path prediction;
  Scoring scoring;
  /** The file that describes the data set, or an empty path for none. Unset to look for one near the reference. */
  std::optional<Path> datasetFile{};
  /** Whether the data set's ignored label is scored like any other. */
  bool ignoresNothing = false;
  /** If this is set, the scores come with a preview, which the caller is to write to this file. */
  std::optional<Path> previewFile{};
};

struct Scores
{
  /** The comparison's scoring, with its data set. */
  Scoring scoring;
  bool ofFolders = false;
  std::vector<ScoredCase> cases;
  std::vector<FailedCase> failures;
  /** Why the data set's file that was found could not be used. The cases were then scored without it. */
  std::string datasetError;
  /** The picture of the worst row, if it was asked for and there is a row. */
  std::optional<Volume> preview;
};

/** Hears of each case in order, on the calling thread. */
struct CaseListener
{
  /** Also receives the number of cases that are done, and the number of all cases. In folders, the surfaces'
   * points are dropped after this call. */
  std::function<void(const ScoredCase &, std::size_t, std::size_t)> scored;
  /** Also hears of a data set's file that could not be used, as a case without a name. */
  std::function<void(const FailedCase &)> failed;
};

/** Scores all cases. In folders, a case that cannot be scored becomes one of the `failures`. Any other error is thrown
 * as a Failure. The reporter is called only on the calling thread. */
Scores
RunComparison(const Comparison & comparison, const Reporter & reporter, const CaseListener & listener);
} // namespace gpudistance::app

#endif
