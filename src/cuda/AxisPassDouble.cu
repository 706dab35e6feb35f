#include "cuda/AxisPass.cuh"

namespace gpudistance::cuda
{
template void
RunPass<double>(const PassTask &, TileLimits, Executor &, cudaStream_t);
} // namespace gpudistance::cuda
