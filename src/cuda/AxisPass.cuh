// A pass on the GPU. Each arithmetic is instantiated in a file of its own, so that they compile in parallel.
#ifndef gpudistance_cuda_AxisPass_cuh
#define gpudistance_cuda_AxisPass_cuh

#include "cuda/LongPass.cuh"
#include "cuda/TilePass.cuh"

namespace gpudistance::cuda
{
template <typename TWork>
void
RunPass(const PassTask & task, TileLimits limits, Executor & executor, cudaStream_t stream)
{
  if (!TryTilePass<TWork>(task, limits, stream))
    LongPass<TWork>(task, executor, stream);
}
} // namespace gpudistance::cuda

#endif
