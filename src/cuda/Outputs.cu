// The kernels that deliver outputs, a voxel a thread: the features, and copies that change strides.
#include "cuda/Launch.cuh"

namespace gpudistance::cuda
{
namespace
{
template <typename T>
__global__ void
FeatureKernel(const __grid_constant__ NearestTask task)
{
  const Rows & rows = task.bits.rows;
  const std::int64_t voxel = ThreadNumber();
  const std::int64_t row = voxel / rows.length;
  if (row >= rows.count)
    return;
  int own[MaximumRank];
  rows.Locate(row, own);
  own[rows.axis] = static_cast<int>(voxel - row * rows.length);
  WriteNearest<T>(task, voxel, row, own);
}

template <typename T>
__global__ void
CopyKernel(const __grid_constant__ Layout from, const __grid_constant__ Layout to)
{
  const std::int64_t pixel = ThreadNumber();
  if (pixel < to.count)
    static_cast<T *>(to.data)[to.Offset(pixel)] = static_cast<const T *>(from.data)[from.Offset(pixel)];
}
} // namespace

void
WriteFeature(const NearestTask & task, cudaStream_t stream)
{
  VisitPixelBits(
    task.output.type,
    [&](auto zero)
    { LaunchThreads(FeatureKernel<decltype(zero)>, task.bits.rows.count * task.bits.rows.length, stream, task); });
}

void
Copy(const Layout & from, const Layout & to, cudaStream_t stream)
{
  if (from.dense && to.dense)
    Check(cudaMemcpyAsync(to.data, from.data, to.DenseBytes(), cudaMemcpyDeviceToDevice, stream), "copying");
  else
    VisitAnyPixelType(to.type,
                      [&](auto zero) { LaunchThreads(CopyKernel<decltype(zero)>, to.count, stream, from, to); });
}
} // namespace gpudistance::cuda
