#include "cuda/AxisPass.cuh"

namespace gpudistance::cuda
{
template void
RunPass<std::uint32_t>(const PassTask &, TileLimits, Executor &, cudaStream_t);
} // namespace gpudistance::cuda
