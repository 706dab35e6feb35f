#include "cuda/PointwisePass.cuh"

namespace gpudistance::cuda
{
template void
RunPointwise<std::int64_t>(const PointwiseTask &, cudaStream_t);
template void
RunPointwise<std::uint64_t>(const PointwiseTask &, cudaStream_t);
} // namespace gpudistance::cuda
