#include "Support/System.h"

#include <algorithm>
#include <csignal>
#include <fstream>
#include <limits>

#ifdef _WIN32
#  ifndef NOMINMAX
#    define NOMINMAX
#  endif
#  include <io.h>
#  include <windows.h>
#  ifdef _MSC_VER
#    pragma warning(disable : 4996) // The POSIX names, without an underscore, serve every system.
#  endif
#else
#  include <fcntl.h>
#  include <sys/resource.h>
#  include <unistd.h>
#endif

namespace gpudistance::app
{
namespace
{
std::recursive_mutex captureMutex;
} // namespace

std::uint64_t
MemoryBytes()
{
  std::uint64_t bytes = std::numeric_limits<std::uint64_t>::max();
#ifdef _WIN32
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof(status);
  if (GlobalMemoryStatusEx(&status))
    bytes = status.ullTotalPhys;
#else
  if (const long pages = sysconf(_SC_PHYS_PAGES); pages > 0)
    bytes = static_cast<std::uint64_t>(pages) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  for (const char * name : { "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes" })
    if (std::uint64_t limit = 0; std::ifstream(name) >> limit)
      bytes = std::min(bytes, limit);
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
#endif
  return bytes;
}

std::vector<int>
StopSignals()
{
#ifdef _WIN32
  return { SIGINT, SIGTERM, SIGBREAK };
#else
  return { SIGINT, SIGTERM, SIGHUP, SIGXFSZ };
#endif
}

File
DuplicateStderr()
{
#ifdef _WIN32
  const int descriptor = dup(fileno(stderr));
#else
  // Where stdout is closed, dup() would take its number, and results would seem to be written.
  const int descriptor = fcntl(fileno(stderr), F_DUPFD, STDERR_FILENO + 1);
#endif
  return File(descriptor < 0 ? nullptr : fdopen(descriptor, "w"));
}

bool
IsTerminal(std::FILE * stream)
{
  return isatty(fileno(stream)) != 0;
}

ErrorCapture::ErrorCapture()
  : m_Turn(captureMutex)
  , m_Earlier(DuplicateStderr())
  , m_Collected(m_Earlier ? std::tmpfile() : nullptr)
{
  std::fflush(stderr);
  if (m_Collected)
    dup2(fileno(m_Collected.get()), fileno(stderr));
}

ErrorCapture::~ErrorCapture()
{
  std::fflush(stderr);
  if (m_Collected)
    dup2(fileno(m_Earlier.get()), fileno(stderr));
}

std::string
ErrorCapture::GetText() const
{
  std::string text;
  std::fflush(stderr);
  if (m_Collected && std::fseek(m_Collected.get(), 0, SEEK_SET) == 0)
  {
    for (int character = 0; (character = std::fgetc(m_Collected.get())) != EOF;)
      text += static_cast<char>(character);
  }
  return text;
}
} // namespace gpudistance::app
