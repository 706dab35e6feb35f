// The CPU kernels. Each does one thread's share of a step. The CUDA back end also packs and copies with them.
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

void
FindRowSites(const SiteBits & bits, std::int64_t row);

/** How a pass is cut into panels of neighbouring columns that fit the cache. The number of threads plays no part. */
struct Panels
{
  /** No instruction set solves more columns at once. */
  static constexpr int MostLanes = 16;

  explicit Panels(const PassTask & task);

  /** The columns in a panel, and the elements between the rows of its buffers. */
  int width;
  int pitch;
  std::int64_t count;
  /** The size of one worker's buffers, which is a multiple of a cache line. */
  std::size_t bufferBytes;
};

void
RunPanels(const PassTask & task, const Panels & panels, std::int64_t begin, std::int64_t end, void * buffer);

/** Runs the task on the voxels with linear indices `begin` to `end`. */
void
RunPointwise(const PointwiseTask & task, std::int64_t begin, std::int64_t end);

/** Casts `values[0]` onwards into the voxels with linear indices `begin` to `end`. */
void
NarrowRange(const double * values, const Layout & to, std::int64_t begin, std::int64_t end);

std::int64_t
SegmentLength(const Lines & lines);

/** A scan is shared out in strips. A strip is one segment of a group of neighbouring lines. */
std::int64_t
CountStrips(const ScanTask & task);

void
ScanStrips(const ScanTask & task, std::int64_t begin, std::int64_t end);

/** Copies the pixels with linear indices `begin` to `end` to `dense[0]` onwards. */
void
ReadRange(const Layout & from, std::int64_t begin, std::int64_t end, void * dense);

/** The reverse of ReadRange(). `type` is either the target's own, or Float64, which is then cast to the target's. */
void
WriteRange(const void * dense, PixelType type, const Layout & to, std::int64_t begin, std::int64_t end);
} // namespace gpudistance::cpu

#endif
