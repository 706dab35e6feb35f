// A piece is a box of whole columns that is cut out of images on the host, solved on the GPU, and copied back.
#ifndef gpudistance_run_Piece_h
#define gpudistance_run_Piece_h

#include "run/ThreadPool.h"
#include "run/Workspace.h"

namespace gpudistance
{
/** Counts columns in three directions. `width` columns are neighbours in memory and make one row, `rows` rows follow
 * each other and make one block, and the `blocks` start a whole column's span apart. */
struct ColumnCounts
{
  std::int64_t width;
  std::int64_t rows;
  std::int64_t blocks;
};

/** The GPU memory that a piece needs for each voxel, and for each word of site bits. */
struct Footprint
{
  std::size_t voxelBytes;
  std::size_t wordBytes;

  /** Returns what Piece::RunPasses() needs for these passes. */
  static Footprint
  Of(const std::vector<PassTask> & passes);

  [[nodiscard]] std::size_t
  RowBytes(std::int64_t width) const
  {
    return width * voxelBytes + CeilDivide(width, WordBits) * wordBytes;
  }
};

/** On the GPU, a piece's part of each image is dense. If the passes read site bits, the piece must start at the start
 * of a word, or lie within one word. */
class Piece
{
public:
  /** The piece has `size` columns from `first` on. `pool` must be the pool that `gpu` uses. */
  Piece(Executor & gpu,
        ThreadPool & pool,
        const Columns & whole,
        std::int64_t wholeWidth,
        ColumnCounts first,
        ColumnCounts size);

  /** Allocates the piece's part of an image on the GPU. */
  void *
  Keep(PixelType type);

  /** Like Keep(), and fills the memory from a dense image on the host. */
  void *
  Upload(const void * image, PixelType type);

  void
  Download(const void * part, void * image, PixelType type);

  /** Runs passes whose pointers are to the host. The first pass must have this piece's columns. For several passes the
   * piece must span all rows and blocks, and the cells then stay on the GPU between the passes. */
  void
  RunPasses(const std::vector<PassTask> & passes);

  Executor & executor;
  const Columns columns;

private:
  [[nodiscard]] Layout
  PartOf(const void * image, PixelType type) const;

  /** Uploads the piece's part of the bits. The links still lead to the sites outside the piece. */
  SiteBits
  UploadBits(const SiteBits & whole, bool withSites, bool withKinds);

  ThreadPool & m_Pool;
  Workspace m_Workspace;
  Columns m_Whole;
  std::int64_t m_WholeWidth;
  ColumnCounts m_First;
  ColumnCounts m_Size;
};
} // namespace gpudistance

#endif
