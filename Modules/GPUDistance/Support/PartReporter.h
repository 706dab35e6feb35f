#ifndef gpudistance_app_PartReporter_h
#define gpudistance_app_PartReporter_h

#include "Support/Reporter.h"

#include <set>

namespace gpudistance::app
{
/** For a step that is done in equal parts: shows their progress as one, and each of their warnings once. */
class PartReporter : public Reporter
{
public:
  PartReporter(Reporter & whole, std::size_t count)
    : m_Whole(whole)
    , m_Count(static_cast<double>(count))
  {
  }

  /** Goes on to the next part. */
  void
  Advance()
  {
    ++m_Done;
  }

  void
  Warn(const std::string & line) override
  {
    if (m_Said.insert(line).second)
      m_Whole.Warn(line);
  }

  void
  Progress(const std::string & step, std::optional<double> done) override
  {
    m_Whole.Progress(step, (m_Done + done.value_or(0)) / m_Count);
  }

private:
  Reporter & m_Whole;
  double m_Count;
  double m_Done = 0;
  std::set<std::string> m_Said;
};
} // namespace gpudistance::app

#endif
