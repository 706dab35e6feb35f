// Tracks a call's progress as steps of known weight. Only the calling thread may use it.
#ifndef gpudistance_run_Progress_h
#define gpudistance_run_Progress_h

#include "gpudistance/Error.h"

#include <algorithm>
#include <cstdint>
#include <functional>

namespace gpudistance
{
class Progress
{
  /** A stretch is the interval of the call's progress, within 0 to 1, that the current steps fill. */
  struct Stretch
  {
    double from = 0;
    double width = 1;
    double totalWeight = 1;
    double doneWeight = 0;
    double stepWeight = 0;
  };

public:
  /** Divides the current stretch into consecutive parts, for as long as it exists. A part may be divided again. */
  class Parts
  {
  public:
    explicit Parts(Progress & progress)
      : m_Progress(progress)
      , m_Whole(progress.m_Stretch)
    {
    }

    ~Parts()
    {
      m_Progress.m_Stretch = m_Whole;
    }
    Parts(const Parts &) = delete;
    Parts &
    operator=(const Parts &) = delete;

    /** Begins the next part, which ends at this share of the whole. */
    void
    NextUpTo(double end)
    {
      m_Progress.m_Stretch = { m_Whole.from + m_End * m_Whole.width, (end - m_End) * m_Whole.width };
      m_End = end;
      m_Progress.Update(0);
    }

    /** Begins part `number` of `count` equal parts. */
    void
    Next(std::int64_t number, std::int64_t count)
    {
      NextUpTo(static_cast<double>(number + 1) / static_cast<double>(count));
    }

  private:
    Progress & m_Progress;
    Stretch m_Whole;
    double m_End = 0;
  };

  explicit Progress(std::function<bool(double)> report = {})
    : m_Report(std::move(report))
  {
  }

  /** Fills the current stretch with steps whose weights will add up to `totalWeight`. */
  void
  Start(double totalWeight)
  {
    m_Stretch = { m_Stretch.from, m_Stretch.width, totalWeight };
  }

  /** Ends the current step, and begins the next. */
  void
  BeginStep(double weight)
  {
    m_Stretch.doneWeight += m_Stretch.stepWeight;
    m_Stretch.stepWeight = weight;
    Update(0);
  }

  /** Reports how much of the current step is done. Throws Cancelled if the caller wants to stop. */
  void
  Update(double share) const
  {
    const double done = (m_Stretch.doneWeight + share * m_Stretch.stepWeight) / m_Stretch.totalWeight;
    // A step may sweep the image several times, and a call may start again. The caller's number never goes back.
    m_Reached = std::max(m_Reached, m_Stretch.from + m_Stretch.width * std::min(1.0, done));
    if (m_Report && !m_Report(m_Reached))
      throw Cancelled("the call was cancelled");
  }

private:
  std::function<bool(double)> m_Report;
  mutable double m_Reached = 0;
  Stretch m_Stretch;
};
} // namespace gpudistance

#endif
