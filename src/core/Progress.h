// A call's progress, as steps of known weight. For the calling thread only.
#ifndef gpudistance_core_Progress_h
#define gpudistance_core_Progress_h

#include "gpudistance/Error.h"

#include <algorithm>
#include <functional>

namespace gpudistance
{
class Progress
{
public:
  explicit Progress(const std::function<bool(double)> & report)
    : m_Report(report)
  {
  }

  /** Starts again from nothing, with steps whose weights will add up to `total`. */
  void
  Start(double total)
  {
    m_Total = total;
    m_Done = 0;
    m_Step = 0;
  }

  /** Ends the step in hand, and begins the next. */
  void
  BeginStep(double weight)
  {
    m_Done += m_Step;
    m_Step = weight;
    Update(0);
  }

  /** Reports how much of the step is done. Throws Cancelled if the caller wants to stop. */
  void
  Update(double share) const
  {
    if (m_Report && !m_Report(std::min(1.0, (m_Done + share * m_Step) / m_Total)))
      throw Cancelled("the call was cancelled");
  }

private:
  const std::function<bool(double)> & m_Report;
  double m_Total = 1;
  double m_Done = 0;
  double m_Step = 0;
};
} // namespace gpudistance

#endif
