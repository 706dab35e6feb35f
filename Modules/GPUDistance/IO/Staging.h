#ifndef gpudistance_app_Staging_h
#define gpudistance_app_Staging_h

#include "IO/Format.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace gpudistance::app
{
/** Returns the file that writing to `path` changes: `path`, or the end of its symbolic links, which need not exist yet.
 */
Path
FollowLinks(const Path & path);

/** Holds outputs while they are written, and moves them to their destinations only when all of them are complete.
 *
 * Each output is written under its final name in a hidden folder beside its destination, so a detached header names its
 * data file correctly. The destination of a symbolic link is its target. The folders are removed when the staging is
 * destroyed, and also when a signal such as Ctrl-C ends the process. Only one staging may exist at a time. */
class Staging
{
public:
  Staging();
  Staging(const Staging &) = delete;
  Staging &
  operator=(const Staging &) = delete;
  ~Staging();

  /** Takes one output's files, as FilesWritten() lists them, and returns the temporary path to write it to. Throws if
   * the files cannot be made. */
  Path
  Add(const std::vector<Path> & files);

  /** Moves all the outputs to their destinations or, if one move fails, none of them. */
  void
  Commit();

private:
  struct Move
  {
    Path from;
    Path to;
  };

  /** Removes the hidden folders, and restores the signal handlers. */
  void
  CleanUp();

  /** If a signal is pending, removes the folders and raises the signal again. The mutex must be held. */
  void
  HandlePendingSignal();

  std::vector<Path> m_Folders;
  std::vector<Move> m_Moves;
  std::vector<std::pair<int, void (*)(int)>> m_EarlierHandlers;
  std::mutex m_Mutex;
  std::condition_variable m_Wake;
  bool m_Finished = false;
  std::thread m_Watcher;
};
} // namespace gpudistance::app

#endif
