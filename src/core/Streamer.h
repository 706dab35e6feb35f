// Work on whole columns, for images that stay on the host: it goes through the GPU in pieces. Each of the team's
// threads uploads, solves and downloads its own piece on its own stream, so some copy while the others' kernels run.
#ifndef gpudistance_core_Streamer_h
#define gpudistance_core_Streamer_h

#include "core/Team.h"
#include "core/Workspace.h"

namespace gpudistance
{
/** A dense image's columns, in three directions: along `width` neighbours, over the `rows` of those that follow them
 * in memory, and over the `blocks` that lie a whole column apart. A box is counted alike. */
struct ColumnCounts
{
  std::int64_t width;
  std::int64_t rows;
  std::int64_t blocks;
};

/** A box of an image's columns, which is a dense image on the GPU. */
class Piece
{
public:
  Piece(Executor & gpu, const Columns & whole, std::int64_t wholeWidth, ColumnCounts corner, ColumnCounts counts);

  /** Room on the GPU for its part of an image. */
  void *
  Keep(PixelType type);

  /** The same, with that part of a dense image on the host in it. */
  void *
  Upload(const void * image, PixelType type);

  void
  Download(const void * part, void * image, PixelType type);

  Executor & executor;
  Workspace workspace;
  const ColumnCounts first;
  const ColumnCounts size;
  const Columns columns;

private:
  [[nodiscard]] Layout
  PartOf(const void * image, PixelType type) const;

  std::int64_t m_WholeStep;
  std::int64_t m_Start;
};

class Streamer
{
public:
  /** What a piece holds on the GPU for each voxel, and for each word of a row's bits. */
  struct Load
  {
    std::size_t voxelBytes;
    std::size_t wordBytes;
  };

  /** Uses the current GPU. `limit` is in bytes, or 0 for none. */
  Streamer(Team & team, std::size_t limit);

  /** Throws InvalidArgument, with the least limit that works, unless `limit` is 0 or holds any job's column of this
   * length. */
  static void
  CheckLimit(std::size_t limit, std::int64_t length);

  /** Calls `work` from several threads at once. A piece never cuts a word of a row of `width` columns, unless it lies
   * within that word. */
  void
  ForPieces(const Columns & columns, std::int64_t width, Load load, const std::function<void(Piece &)> & work);

  /** The task's pointers are to the host. */
  void
  RunPass(const PassTask & task);

  [[nodiscard]] std::size_t
  PeakBytes() const
  {
    return m_PeakBytes;
  }

private:
  Team & m_Team;
  std::size_t m_Limit;
  int m_Device;
  /** For all the pieces that are in hand at once. */
  std::size_t m_Budget;
  std::size_t m_PeakBytes = 0;
};
} // namespace gpudistance

#endif
