// Work on whole columns, for images that stay on the host: it goes through the GPU in pieces.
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
  /** Its free memory. */
  std::size_t availableBytes;
  /** The most threads that can feed it usefully. */
  unsigned int mostThreads;
};

class Streamer
{
public:
  /** `limit` is the most memory that the pieces may hold together, in bytes, or 0 for no limit. */
  Streamer(PieceBackend backend, ThreadPool & pool, std::size_t limit);

  /** Throws InvalidArgument, with the least limit that works, unless `limit` is 0 or holds any job's column of this
   * length. */
  static void
  CheckLimit(std::size_t limit, std::int64_t length);

  /** Each of the pool's threads calls `work` for its own pieces, on its own stream, so some copy while the others'
   * kernels run. A piece never cuts a word of a row of `width` columns, unless it lies within that word. */
  void
  ForPieces(const Columns & columns, std::int64_t width, Load load, const std::function<void(Piece &)> & work);

  /** The task's pointers are to the host. */
  void
  RunPass(const PassTask & task);

  /** All of a transform's passes, as steps of `weight` in all. The bits hold the distances along the rows, so a strip
   * across them needs no other strip, and only its results cross the bus. False if a strip of one word does not fit. */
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
  /** For all the pieces that are in hand at once. */
  std::size_t m_Budget;
  std::size_t m_PeakBytes = 0;
};
} // namespace gpudistance

#endif
