#include "cuda/PointwisePass.cuh"

namespace gpudistance::cuda
{
template void
RunPointwise<float>(const PointwiseTask &, cudaStream_t);
} // namespace gpudistance::cuda
