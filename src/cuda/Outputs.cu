// The kernels that write features (see steps/NearestTask.h). A thread owns one voxel, or in the fast kernel a few that
// are neighbours along y, and the threads share nothing. The fast kernel waits for memory, so it reads nothing but one
// bit for a voxel that is a site itself.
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

/** Each voxel needs four reads in sequence. More voxels in a thread hide that latency, and need more registers. */
template <bool VIsLabel>
constexpr int VoxelsInThread = VIsLabel ? 4 : 6;

/** A faster FeatureKernel for 2-D or 3-D images, or batches of them, with evenly spaced pixels and 32-bit indices. */
template <typename T, int VAxes, bool VIsLabel>
__global__ void
FastFeatureKernel(const __grid_constant__ NearestTask task, std::uint32_t threads)
{
  constexpr int count = VoxelsInThread<VIsLabel>;
  const Rows & rows = task.bits.rows;
  const std::uint32_t number = blockIdx.x * BlockThreads + threadIdx.x;
  if (number >= threads)
    return;
  const std::uint32_t width = rows.length, height = rows.size[1], bands = CeilDivide(height, count);
  const std::uint32_t band = number / width, slice = band / bands;
  const int x = number - band * width, firstY = (band - slice * bands) * count;
  const int z = VAxes == 3 ? slice % rows.size[2] : 0;
  const std::uint32_t firstRow = slice * height + firstY, firstVoxel = firstRow * width + x;

  int site[count][3] = {};
  bool searches[count], found[count];
  const auto each = [](auto step)
  {
#pragma unroll
    for (int k = 0; k < count; ++k)
      step(k);
  };
  const auto sliceOf = [&](int k) { return slice + site[k][2] - z; };
  each(
    [&](int k)
    {
      const std::uint32_t word = (firstRow + k) * rows.words + x / WordBits;
      searches[k] = ((firstY + k < height ? __ldg(task.bits.selected + word) : ~0U) >> x % WordBits & 1) == 0;
    });
  each([&](int k) { site[k][2] = VAxes == 3 && searches[k] ? __ldcs(task.nearest[2] + (firstVoxel + k * width)) : z; });
  each([&](int k)
       { site[k][1] = searches[k] ? task.nearest[1][(sliceOf(k) * height + firstY + k) * width + x] : firstY + k; });
  each(
    [&](int k)
    {
      const std::uint32_t word = (sliceOf(k) * rows.words + x / WordBits) * height + site[k][1];
      const int2 links = searches[k] ? __ldg(reinterpret_cast<const int2 *>(task.bits.links) + word) : int2{};
      const Gaps gaps = GapsInWord(searches[k] ? __ldg(task.bits.sites + word) : ~0U, { links.x, links.y }, x);
      site[k][0] = gaps.before <= gaps.after ? x - gaps.before : x + gaps.after;
      found[k] = min(gaps.before, gaps.after) <= rows.length;
    });

  const std::int64_t step = task.output.stride[VIsLabel ? 0 : 1], rowStep = width * step;
  T * const output = static_cast<T *>(task.output.data) + firstVoxel * step;
  if constexpr (VIsLabel)
  {
    const T * const pixels = static_cast<const T *>(task.input.data);
    T labels[count];
    each(
      [&](int k)
      {
        labels[k] = found[k] && firstY + k < height
                      ? __ldg(pixels + ((sliceOf(k) * height + site[k][1]) * width + site[k][0]))
                      : static_cast<T>(task.backgroundBits);
      });
    each(
      [&](int k)
      {
        if (firstY + k < height)
          output[k * rowStep] = labels[k];
      });
  }
  else
#pragma unroll
    for (int axis = 0; axis < VAxes; ++axis)
    {
      T * component = output + axis * task.output.stride[0];
      const bool isIndex = task.feature == Feature::Index;
      const auto shift = static_cast<T>(isIndex ? task.startIndex[axis] : axis == 0 ? -x : axis == 1 ? -firstY : -z);
      const T slope = axis == 1 && !isIndex ? 1 : 0;
      // If the last pass stored its best j in this component, then the index of a site is there already.
      const bool isStored =
        axis + 1 == VAxes && isIndex && shift == 0 && static_cast<void *>(component - firstVoxel) == task.nearest[axis];
      each(
        [&](int k)
        {
          if (firstY + k < height && !(isStored && found[k]))
            *component = static_cast<T>(found[k] ? site[k][axis] : -1) + shift - k * slope;
          component += rowStep;
        });
    }
}

/** Returns the number of axes that FastFeatureKernel would run the task with, or 0 if that kernel cannot run it. */
int
FastKernelAxes(const NearestTask & task)
{
  const Rows & rows = task.bits.rows;
  const bool isLabel = task.feature == Feature::Label;
  if (task.bits.sites == nullptr || task.bits.rule != SiteRule::Selected || rows.axis != 0 ||
      rows.count * rows.length > INT32_MAX || (isLabel && !task.input.dense))
    return 0;
  const int axes = task.nearest[1] == nullptr ? 0 : task.nearest[2] == nullptr ? 2 : 3;
  const std::int64_t * const strides = task.output.stride + (isLabel ? 0 : 1);
  std::int64_t step = strides[0];
  for (int axis = 0; axis < rows.rank; step *= rows.size[axis++])
    if (rows.measured[axis] != (axis < axes) || (rows.size[axis] > 1 && strides[axis] != step))
      return 0;
  return axes;
}

template <typename T, bool VIsLabel>
void
LaunchFeatures(const NearestTask & task, cudaStream_t stream)
{
  const Rows & rows = task.bits.rows;
  const int axes = FastKernelAxes(task);
  if (axes == 0)
    return LaunchThreads(FeatureKernel<T>, rows.count * rows.length, stream, task);
  const std::int64_t threads =
    rows.count / rows.size[1] * CeilDivide(rows.size[1], VoxelsInThread<VIsLabel>) * rows.length;
  LaunchThreads(axes == 2 ? FastFeatureKernel<T, 2, VIsLabel> : FastFeatureKernel<T, 3, VIsLabel>,
                threads,
                stream,
                task,
                static_cast<std::uint32_t>(threads));
}
} // namespace

void
WriteFeature(const NearestTask & task, cudaStream_t stream)
{
  if (task.feature == Feature::Label)
    VisitPixelBits(task.output.type, [&](auto zero) { LaunchFeatures<decltype(zero), true>(task, stream); });
  else if (task.output.type == PixelType::Int32)
    LaunchFeatures<std::uint32_t, false>(task, stream);
  else
    LaunchFeatures<std::uint64_t, false>(task, stream);
}
} // namespace gpudistance::cuda
