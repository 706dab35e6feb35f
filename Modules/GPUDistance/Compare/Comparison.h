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
};

struct Scores
{
  Scoring scoring;
  bool ofFolders = false;
  std::vector<ScoredCase> cases;
  std::vector<FailedCase> failures;
};

/** Hears of each case as soon as it is finished, on the calling thread. */
struct CaseListener
{
  /** Also receives the number of cases that are done, and the number of all cases. */
  std::function<void(const ScoredCase &, std::size_t, std::size_t)> scored;
  std::function<void(const FailedCase &)> failed;
};

/** Scores all cases. In folders, a case that cannot be scored becomes one of the `failures`. Any other error is thrown
 * as a Failure. The reporter is called only on the calling thread. */
Scores
RunComparison(const Comparison & comparison, const Reporter & reporter, const CaseListener & listener);
} // namespace gpudistance::app

#endif
