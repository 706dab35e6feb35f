#include "cuda/AxisPass.cuh"

namespace gpudistance::cuda
{
template void
RunPass<float>(const PassTask &, SharedMemoryLimits, Executor &, cudaStream_t);
} // namespace gpudistance::cuda
