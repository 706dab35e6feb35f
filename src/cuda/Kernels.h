// The kernels, behind plain functions. Each queues its work on the stream and does not wait.
#ifndef gpudistance_cuda_Kernels_h
#define gpudistance_cuda_Kernels_h

#include "cuda/Device.h"
#include "steps/Executor.h"

namespace gpudistance::cuda
{
/** Loads one kernel, to learn whether the current device can run them. */
cudaError_t
ProbeKernels();

void
PackBits(const Layout & input,
         const Selection & selection,
         const Rows & rows,
         std::uint32_t * selected,
         cudaStream_t stream);

void
FindSites(const SiteBits & bits, cudaStream_t stream);

/** `TWork` is the task's arithmetic. Axes too long for shared memory take scratch from the executor. */
template <typename TWork>
void
RunPass(const PassTask & task, TileLimits limits, Executor & executor, cudaStream_t stream);

void
WriteFeature(const NearestTask & task, cudaStream_t stream);

/** `TWork` is the task's working type. */
template <typename TWork>
void
RunPointwise(const PointwiseTask & task, cudaStream_t stream);

std::int64_t
SegmentLength(const Lines & lines);

void
RunScan(const ScanTask & task, cudaStream_t stream);

void
SortLists(const SortTask & task, Executor & executor, cudaStream_t stream);

/** Copies between two device images of one size and type. */
void
Copy(const Layout & from, const Layout & to, cudaStream_t stream);
} // namespace gpudistance::cuda

#endif
