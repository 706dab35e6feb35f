#include "cuda/AxisPass.cuh"

namespace gpudistance::cuda
{
template void
RunPass<std::uint32_t>(const PassTask &, SharedMemoryLimits, Executor &, cudaStream_t);
} // namespace gpudistance::cuda
