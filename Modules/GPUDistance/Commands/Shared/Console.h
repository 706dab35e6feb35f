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
/** Prints messages to stderr. If stderr is a terminal and the work takes long, it also shows a line of progress, which
 * it erases afterwards. */
class Console : public Reporter
{
public:
  /** Progress is shown once the work has taken longer than `patience`. */
  explicit Console(File stream = DuplicateStderr(), std::chrono::milliseconds patience = std::chrono::seconds(1));
  Console(const Console &) = delete;
  Console &
  operator=(const Console &) = delete;
  ~Console();

  /** Prints whole lines as they are. */
  void
  Write(const std::string & lines);

  /** Prints one line after the program's name, with any control characters spelled out. */
  void
  Say(const std::string & line);

  /** Erases the line of progress, until more progress is reported. */
  void
  EndProgress();

private:
  /** Replaces the line of progress. The mutex must be held. */
  void
  Show(const std::string & line);

  /** ITK's readers and writers report no progress, so a thread keeps the elapsed time up to date. */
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

/** Throws unless stdout has accepted all that was written to it. */
void
CheckOutputArrived();

/** Does a program's work, and prints any error as one line on stderr. Returns the exit status: 0 for success, 1 for a
 * failure and 2 for wrong usage. */
int
RunGuarded(const std::function<void(Console &)> & work);
} // namespace gpudistance::app

#endif
