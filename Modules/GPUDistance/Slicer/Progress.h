#ifndef gpudistance_app_Progress_h
#define gpudistance_app_Progress_h

#include "Support/Reporter.h"

#include <chrono>
#include <mutex>

namespace gpudistance::app
{
/** Progress as 3D Slicer's tags on stdout. Warnings go on to another reporter, and are kept for the module's panel. */
class SlicerProgress : public Reporter
{
public:
  /** Says that the work has started. The title must need no escapes in XML. */
  SlicerProgress(std::string title, Reporter & console);

  void
  Warn(const std::string & line) override;

  void
  Progress(const std::string & step, std::optional<double> done) override;

  /** Says that it has succeeded. */
  void
  Finish();

  /** On one line. */
  [[nodiscard]] const std::string &
  GetWarnings() const
  {
    return m_Warnings;
  }

private:
  /** Only a rise is shown, which keeps the tags few. */
  void
  Show(int percent);

  std::string m_Title;
  Reporter & m_Console;
  std::string m_Warnings;
  int m_Percent = -1;
  std::chrono::steady_clock::time_point m_Start = std::chrono::steady_clock::now();
  std::mutex m_Mutex;
};
} // namespace gpudistance::app

#endif
