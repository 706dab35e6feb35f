#ifndef gpudistance_app_Staging_h
#define gpudistance_app_Staging_h

#include "IO/Format.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace gpudistance::app
{
/** Where writing to `path` leads: itself, or the end of its symbolic links, which need not exist yet. */
Path
FollowLinks(const Path & path);

/** Output that is written beside its place, and moved there only when all of it is whole.
 *
 * Each output gets a hidden folder, where it has its final name, so a detached header names its data file rightly.
 * The place of a symbolic link is that of its target.
 * The folders go when the staging does, and also when a signal such as Ctrl-C ends the process. One at a time. */
class Staging
{
public:
  Staging();
  Staging(const Staging &) = delete;
  Staging &
  operator=(const Staging &) = delete;
  ~Staging();

  /** Takes one output's files, as FilesWritten() lists them, and returns where to write it for now.
   * Throws if they cannot be made. */
  Path
  Add(const std::vector<Path> & files);

  /** Moves every output to its place, or none. */
  void
  Commit();

private:
  struct Move
  {
    Path from;
    Path to;
  };

  /** A move from nowhere removes its target. */
  static void
  Undo(const std::vector<Move> & moves);

  void
  RemoveFolders();

  /** If a signal has come, tidies up and lets it take its course. The mutex must be held. */
  void
  ObeySignal();

  void
  RestoreSignals();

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
