#ifndef gpudistance_app_System_h
#define gpudistance_app_System_h

#include <cstdint>
#include <cstdio>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

/** \file
 * All that the programs need from the operating system beyond standard C++. */

namespace gpudistance::app
{
struct FileCloser
{
  void
  operator()(std::FILE * file) const
  {
    std::fclose(file);
  }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

/** The physical memory, or the container's or the process's limit where that is lower. */
std::uint64_t
MemoryBytes();

/** The signals by which a user, a closing terminal or a scheduler stops a program. */
std::vector<int>
StopSignals();

/** Opens a second stream to where stderr leads now, which no ErrorCapture redirects. Null if stderr is closed. */
File
DuplicateStderr();

bool
IsTerminal(std::FILE * stream);

/** Collects all that is written to stderr while it lives. The libraries that read files print their errors there.
 * A process has one stderr, so a capture waits until no other thread has one. */
class ErrorCapture
{
public:
  ErrorCapture();
  ErrorCapture(const ErrorCapture &) = delete;
  ErrorCapture &
  operator=(const ErrorCapture &) = delete;
  ~ErrorCapture();

  /** What has been written so far. */
  [[nodiscard]] std::string
  GetText() const;

private:
  std::unique_lock<std::recursive_mutex> m_Turn;
  File m_Earlier;
  File m_Collected;
};
} // namespace gpudistance::app

#endif
