#include "cuda/AxisPass.cuh"

namespace gpudistance::cuda
{
template void
RunPass<float>(const PassTask &, TileLimits, Executor &, cudaStream_t);
} // namespace gpudistance::cuda
