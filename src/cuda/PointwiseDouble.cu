#include "cuda/PointwisePass.cuh"

namespace gpudistance::cuda
{
template void
RunPointwise<double>(const PointwiseTask &, cudaStream_t);
} // namespace gpudistance::cuda
