// Launching a kernel, and finding a thread's place in the launch.
#ifndef gpudistance_cuda_Launch_cuh
#define gpudistance_cuda_Launch_cuh

#include "cuda/Kernels.h"

#include <climits>

namespace gpudistance::cuda
{
constexpr int WarpSize = 32;

/** The threads in a block, for every kernel that does not choose its own block shape. */
constexpr int BlockThreads = 256;

template <typename... TParameters, typename... TArguments>
void
Launch(void (*kernel)(TParameters...),
       std::int64_t blocks,
       dim3 threads,
       std::size_t sharedBytes,
       cudaStream_t stream,
       const TArguments &... arguments)
{
  Check(blocks <= INT_MAX ? cudaSuccess : cudaErrorInvalidConfiguration, "sizing a kernel for so many voxels");
  cudaGetLastError(); // A static build shares the runtime, where the program may have left an error that it handled.
  kernel<<<static_cast<unsigned int>(blocks), threads, sharedBytes, stream>>>(arguments...);
  Check(cudaGetLastError(), "starting a kernel");
}

/** Launches at least `count` threads, each of which gets its index from ThreadNumber(). */
template <typename TKernel, typename... TArguments>
void
LaunchThreads(TKernel kernel, std::int64_t count, cudaStream_t stream, const TArguments &... arguments)
{
  Launch(kernel, CeilDivide(count, BlockThreads), BlockThreads, 0, stream, arguments...);
}

__device__ inline std::int64_t
ThreadNumber()
{
  return std::int64_t{ blockIdx.x } * BlockThreads + threadIdx.x;
}
} // namespace gpudistance::cuda

#endif
