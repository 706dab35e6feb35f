// The kernels that write features (see steps/NearestTask.h) and that copy between strides. A thread owns one voxel, or
// four in the fast feature kernel, and the threads share nothing.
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

/** Divides 32-bit numbers by a fixed divisor above 1, with a multiplication instead of a division. */
struct Divisor
{
  explicit Divisor(int divisor)
    : value(divisor)
    , reciprocal(UINT64_MAX / value + 1)
  {
  }

  /** Replaces `number` by the quotient, and returns the remainder. */
  __device__ int
  Divide(std::uint32_t & number) const
  {
    const std::uint32_t whole = number;
    number = static_cast<std::uint32_t>(__umul64hi(whole, reciprocal));
    return static_cast<int>(whole - number * value);
  }

  std::uint32_t value;
  std::uint64_t reciprocal;
};

/** Each voxel needs three reads in sequence. More voxels in a thread hide that latency, and need more registers. */
constexpr int VoxelsInThread = 4;

/** A faster FeatureKernel for 2-D or 3-D images, or batches of them, with evenly spaced pixels and 32-bit indices. */
template <typename T, int VAxes>
__global__ void
FastFeatureKernel(const __grid_constant__ NearestTask task, std::uint32_t count, Divisor x, Divisor y, Divisor z)
{
  std::uint32_t voxel[VoxelsInThread], slice[VoxelsInThread];
  int own[VoxelsInThread][3], site[VoxelsInThread][3], gap[VoxelsInThread];
  bool exists[VoxelsInThread];
  const auto each = [](auto step)
  {
#pragma unroll
    for (int k = 0; k < VoxelsInThread; ++k)
      step(k);
  };
  each(
    [&](int k)
    {
      // Threads past the end repeat the last voxel. They must not read its best j, which its output may have replaced.
      const std::uint32_t number = (blockIdx.x * VoxelsInThread + k) * BlockThreads + threadIdx.x;
      exists[k] = number < count;
      slice[k] = voxel[k] = min(number, count - 1);
      own[k][0] = x.Divide(slice[k]);
      own[k][1] = y.Divide(slice[k]);
      if constexpr (VAxes == 3)
      {
        std::uint32_t item = slice[k];
        own[k][2] = z.Divide(item);
        site[k][2] = exists[k] ? __ldcs(task.nearest[2] + voxel[k]) : 0;
        slice[k] += site[k][2] - own[k][2];
      }
    });
  each([&](int k)
       { site[k][1] = exists[k] ? task.nearest[1][(slice[k] * y.value + own[k][1]) * x.value + own[k][0]] : 0; });
  each(
    [&](int k)
    {
      const std::uint32_t word = (slice[k] * task.bits.rows.words + own[k][0] / WordBits) * y.value + site[k][1];
      const int2 links = __ldg(reinterpret_cast<const int2 *>(task.bits.links) + word);
      const Gaps gaps = GapsInWord(__ldg(task.bits.sites + word), { links.x, links.y }, own[k][0]);
      site[k][0] = gaps.before <= gaps.after ? own[k][0] - gaps.before : own[k][0] + gaps.after;
      gap[k] = min(gaps.before, gaps.after);
    });

  T * const output = static_cast<T *>(task.output.data);
  each(
    [&](int k)
    {
      if (!exists[k])
        return;
      const bool found = gap[k] <= task.bits.rows.length;
      if (task.feature == Feature::Label)
      {
        const T * const labels = static_cast<const T *>(task.input.data);
        output[voxel[k] * task.output.stride[0]] =
          found ? __ldg(labels + ((slice[k] * y.value + site[k][1]) * x.value + site[k][0]))
                : static_cast<T>(task.backgroundBits);
        return;
      }
#pragma unroll
      for (int axis = 0; axis < VAxes; ++axis)
      {
        const std::int64_t shift = task.feature == Feature::Index ? task.startIndex[axis] : -own[k][axis];
        const auto value = static_cast<T>((found ? site[k][axis] : -1) + shift);
        T * const component = output + axis * task.output.stride[0];
        // If the pass stored its best j in this component, the value is often right already and needs no write.
        if (static_cast<void *>(component) != task.nearest[axis] || value != static_cast<T>(site[k][axis]))
          component[voxel[k] * task.output.stride[1]] = value;
      }
    });
}

/** Returns the number of axes that FastFeatureKernel would run the task with, or 0 if that kernel cannot run it. */
int
FastKernelAxes(const NearestTask & task)
{
  const Rows & rows = task.bits.rows;
  const bool isLabel = task.feature == Feature::Label;
  if (task.bits.sites == nullptr || rows.axis != 0 || rows.count * rows.length > INT32_MAX ||
      (isLabel && !task.input.dense))
    return 0;
  const int axes = task.nearest[1] == nullptr ? 0 : task.nearest[2] == nullptr ? 2 : 3;
  const std::int64_t * const strides = task.output.stride + (isLabel ? 0 : 1);
  std::int64_t step = strides[0];
  for (int axis = 0; axis < rows.rank; step *= rows.size[axis++])
    if (rows.measured[axis] != (axis < axes) || (rows.size[axis] > 1 && strides[axis] != step))
      return 0;
  return axes;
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
  const Rows & rows = task.bits.rows;
  const std::int64_t count = rows.count * rows.length;
  const int axes = FastKernelAxes(task);
  VisitPixelBits(task.output.type,
                 [&](auto zero)
                 {
                   using T = decltype(zero);
                   if (axes == 0)
                     return LaunchThreads(FeatureKernel<T>, count, stream, task);
                   LaunchThreads(axes == 2 ? FastFeatureKernel<T, 2> : FastFeatureKernel<T, 3>,
                                 CeilDivide(count, VoxelsInThread),
                                 stream,
                                 task,
                                 static_cast<std::uint32_t>(count),
                                 Divisor(rows.size[0]),
                                 Divisor(rows.size[1]),
                                 Divisor(rows.size[axes - 1]));
                 });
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
