#ifndef gpudistance_app_MergedWarnings_h
#define gpudistance_app_MergedWarnings_h

#include "Support/Reporter.h"

#include <set>
#include <vector>

namespace gpudistance::app
{
/** Collects the warnings of a job's parts. Those that differ only in the axes that they name become one. */
class MergedWarnings : public Reporter
{
public:
  explicit MergedWarnings(Reporter & whole)
    : m_Whole(whole)
  {
  }

  void
  Warn(const std::string & line) override;

  void
  Progress(const std::string & step, std::optional<double> done) override
  {
    m_Whole.Progress(step, done);
  }

  /** Passes the warnings on. */
  void
  Flush();

private:
  struct Warning
  {
    std::string before;
    std::set<char> axes;
    std::string after;
  };

  Reporter & m_Whole;
  std::vector<Warning> m_Warnings;
};
} // namespace gpudistance::app

#endif
