#ifndef gpudistance_app_Console_h
#define gpudistance_app_Console_h

#include "Support/Reporter.h"
#include "Support/System.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace gpudistance::app
{
/** Messages on stderr and, where that is a terminal and the work takes long, a line of progress that is rubbed out. */
class Console : public Reporter
{
public:
  /** Progress is shown once the work has taken longer than `patience`. */
  explicit Console(File stream = DuplicateStderr(), std::chrono::milliseconds patience = std::chrono::seconds(1));
  Console(const Console &) = delete;
  Console &
  operator=(const Console &) = delete;
  ~Console() override;

  /** Whole lines, as they are. */
  void
  Write(const std::string & lines);

  /** One line, after the program's name, with any control characters spelled out. */
  void
  Say(const std::string & line);

  void
  Warn(const std::string & line) override;

  void
  Progress(const std::string & step, std::optional<double> done) override;

  /** Rubs the progress out, until there is more. */
  void
  EndProgress();

private:
  /** Puts `line` in place of the last one. The mutex must be held. */
  void
  Show(const std::string & line);

  /** ITK's readers and writers report no progress, so a thread keeps the line's clock going. */
  void
  Tick(std::chrono::milliseconds patience);

  File m_Stream;
  std::string m_Step;
  std::optional<double> m_Done;
  std::string m_Shown;
  bool m_Finished = false;
  std::mutex m_Mutex;
  std::condition_variable m_Wake;
  std::thread m_Ticker;
};
} // namespace gpudistance::app

#endif
