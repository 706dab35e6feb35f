// Streams the passes of images that are too large for the GPU. The images stay on the host, and go through in pieces.
#ifndef gpudistance_run_Streamer_h
#define gpudistance_run_Streamer_h

#include "run/Piece.h"

namespace gpudistance
{
/** The back end that the pieces go through. */
struct PieceBackend
{
  /** Makes an executor for the calling thread. Several threads may each use their own at once. */
  std::function<std::unique_ptr<Executor>(ThreadPool &)> makeExecutor;
  std::size_t availableBytes;
  /** The most threads that are useful for copying pieces to and from this back end. */
  unsigned int mostThreads;
};

class Streamer
{
public:
  /** `limit` is the most memory that the pieces may hold together, in bytes, or 0 for no limit. */
  Streamer(PieceBackend backend, ThreadPool & pool, std::size_t limit);

  /** Throws InvalidArgument unless `limit` is 0 or holds one column of this length, for any job. The message gives the
   * least limit that works. */
  static void
  CheckLimit(std::size_t limit, std::int64_t length);

  /** Cuts the columns into pieces, and calls `work` for each. Each thread has its own stream, so some threads copy
   * while the kernels of others run. In a row of `width` columns, a piece starts at a word or lies within one word. */
  void
  ForPieces(const Columns & columns,
            std::int64_t width,
            Footprint footprint,
            const std::function<void(Piece &)> & work);

  /** Runs one pass, whose pointers are to the host. */
  void
  RunPass(const PassTask & task);

  /** Runs all of a transform's passes in strips, which are narrow along the rows and whole on the other axes. The site
   * bits already give the distances along the rows, so strips are independent, and only their results are downloaded.
   * `weight` is the progress for all strips. Returns false, with nothing done, if strips do not apply or do not fit. */
  bool
  TryStrips(const std::vector<PassTask> & passes, Progress & progress, double weight);

  [[nodiscard]] std::size_t
  PeakBytes() const
  {
    return m_PeakBytes;
  }

private:
  PieceBackend m_Backend;
  ThreadPool & m_Pool;
  std::size_t m_Limit;
  /** The most memory for all the pieces that are on the GPU at once. */
  std::size_t m_Budget;
  std::size_t m_PeakBytes = 0;
};
} // namespace gpudistance

#endif
