// The CPU's work on one thread's share. The CUDA back end packs and copies host images with these too.
#ifndef gpudistance_cpu_Kernels_h
#define gpudistance_cpu_Kernels_h

#include "steps/Executor.h"

namespace gpudistance::cpu
{
/** Packs the words `begin` to `end`, counted through all the rows, into `words[0]` onwards. */
void
PackWords(const Layout & input,
          const Selection & selection,
          const Rows & rows,
          std::int64_t begin,
          std::int64_t end,
          std::uint32_t * words);

/** A pass takes neighbouring columns in panels that fit the cache. They depend on the task alone, not on the threads.
 */
struct Panels
{
  /** No instruction set solves more columns at once. */
  static constexpr int MostLanes = 16;

  explicit Panels(const PassTask & task);

  /** The columns in a panel, and the elements between the rows of its buffers. */
  int width;
  int pitch;
  std::int64_t count;
  /** One worker's buffers. A multiple of a cache line. */
  std::size_t bufferBytes;
};

void
RunPanels(const PassTask & task, const Panels & panels, std::int64_t begin, std::int64_t end, void * buffer);

/** The voxels with linear indices `begin` to `end`. */
void
RunPointwise(const PointwiseTask & task, std::int64_t begin, std::int64_t end);

/** Casts `values[0]` onwards into those voxels. */
void
NarrowRange(const double * values, const Layout & to, std::int64_t begin, std::int64_t end);

std::int64_t
SegmentLength(const Lines & lines);

/** A scan is shared out in strips: one segment of some neighbouring lines. */
std::int64_t
CountStrips(const ScanTask & task);

void
ScanStrips(const ScanTask & task, std::int64_t begin, std::int64_t end);

/** Copies the pixels with linear indices `begin` to `end` to `dense[0]` onwards. */
void
ReadRange(const Layout & from, std::int64_t begin, std::int64_t end, void * dense);

/** The reverse. `type` is the target's own, or Float64, which is then narrowed. */
void
WriteRange(const void * dense, PixelType type, const Layout & to, std::int64_t begin, std::int64_t end);
} // namespace gpudistance::cpu

#endif
