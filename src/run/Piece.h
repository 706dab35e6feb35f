// A box of whole columns of the host's images, on its way through the GPU.
#ifndef gpudistance_run_Piece_h
#define gpudistance_run_Piece_h

#include "run/ThreadPool.h"
#include "run/Workspace.h"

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

/** What a piece holds on the GPU for each voxel, and for each word of a row's bits. */
struct Load
{
  std::size_t voxelBytes;
  std::size_t wordBytes;

  /** For Piece::RunPasses(). */
  static Load
  Of(const std::vector<PassTask> & passes);

  [[nodiscard]] std::size_t
  RowBytes(std::int64_t width) const
  {
    return width * voxelBytes + CeilDivide(width, WordBits) * wordBytes;
  }
};

/** On the GPU, its part of each image is dense. Where it has bits, it must not cut a word unless it lies within it. */
class Piece
{
public:
  /** `pool` is the executor's. */
  Piece(Executor & gpu,
        ThreadPool & pool,
        const Columns & whole,
        std::int64_t wholeWidth,
        ColumnCounts first,
        ColumnCounts size);

  /** Room on the GPU for its part of an image. */
  void *
  Keep(PixelType type);

  /** The same, with that part of a dense image on the host in it. */
  void *
  Upload(const void * image, PixelType type);

  void
  Download(const void * part, void * image, PixelType type);

  /** Their pointers are to the host, and the first has this piece's columns. Several need all the rows and blocks, and
   * their cells then stay on the GPU. */
  void
  RunPasses(const std::vector<PassTask> & passes);

  Executor & executor;
  const Columns columns;

private:
  [[nodiscard]] Layout
  PartOf(const void * image, PixelType type) const;

  /** Its links still lead to the sites outside the piece. */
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
