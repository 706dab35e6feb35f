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
  explicit Progress(std::function<bool(double)> report = {})
    : m_Report(std::move(report))
  {
  }

  /** Gives the steps that follow this stretch of the whole call, and stays at its beginning until they Start(). */
  void
  Narrow(double from, double to)
  {
    m_From = from;
    m_Width = to - from;
    Start(1);
    BeginStep(0);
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
    // A step that is several sweeps reports each from 0.
    m_Reached = std::max(m_Reached, m_From + m_Width * std::min(1.0, (m_Done + share * m_Step) / m_Total));
    if (m_Report && !m_Report(m_Reached))
      throw Cancelled("the call was cancelled");
  }

private:
  std::function<bool(double)> m_Report;
  mutable double m_Reached = 0;
  double m_From = 0;
  double m_Width = 1;
  double m_Total = 1;
  double m_Done = 0;
  double m_Step = 0;
};
} // namespace gpudistance

#endif
