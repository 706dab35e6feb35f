#ifndef gpudistance_app_OutputFile_h
#define gpudistance_app_OutputFile_h

#include "IO/Format.h"

#include <deque>
#include <fstream>
#include <future>

namespace gpudistance::app
{
/** A file that is written from start to end, plain or as gzip. Its blocks are compressed side by side, and joined into
 * one standard stream. The bytes do not depend on the number of threads. */
class OutputFile
{
public:
  OutputFile(const Path & path, bool compress, unsigned int threads);

  void
  Append(const void * data, std::size_t bytes);

  /** False, with the reason in errno, unless all has been written. */
  [[nodiscard]] bool
  Close();

private:
  struct Compressed
  {
    std::string bytes;
    std::size_t plainBytes = 0;
    unsigned long checksum = 0;
  };

  static Compressed
  Compress(const std::string & block, bool isLast);

  void
  StartBlock(bool isLast);

  void
  WriteOldest();

  std::ofstream m_File;
  bool m_Compresses;
  unsigned int m_Threads;
  std::string m_Block;
  std::deque<std::future<Compressed>> m_Pending;
  unsigned long m_Checksum = 0;
  std::uint64_t m_PlainBytes = 0;
};
} // namespace gpudistance::app

#endif
