#ifndef gpudistance_app_Comparison_h
#define gpudistance_app_Comparison_h

#include "Compare/Case.h"

namespace gpudistance::app
{
/** Two files, or two folders. */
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

/** What is told of each case as soon as it is known, on the calling thread. */
struct CaseListener
{
  /** With the count of pairs that are done, and of all. */
  std::function<void(const ScoredCase &, std::size_t, std::size_t)> scored;
  std::function<void(const FailedCase &)> failed;
};

/** In folders, a case that cannot be scored is one of the `failures`. Any other trouble is thrown as a Failure. The
 * reporter is only called on the calling thread. */
Scores
RunComparison(const Comparison & comparison, Reporter & reporter, const CaseListener & listener);
} // namespace gpudistance::app

#endif
