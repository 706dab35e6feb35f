// Math and casts. There is one kernel for each working type and number of operands. The pixel types and the function
// are the same in every thread, so they are branches around unrolled code, which cost little beside the memory traffic.
// A block owns consecutive pixels, and a thread loads several quads of four pixels with wide accesses. An image's last
// pixels, and strided or unaligned images, go pixel by pixel. Shared memory only reorders large pixels for storing.
#ifndef gpudistance_cuda_PointwisePass_cuh
#define gpudistance_cuda_PointwisePass_cuh

#include "cuda/Launch.cuh"

namespace gpudistance::cuda
{
constexpr int QuadPixels = 4;
constexpr std::size_t WidestAccess = 16;

template <typename T>
struct alignas(Min(WidestAccess, QuadPixels * sizeof(T))) Quad
{
  T pixel[QuadPixels];
};

/** A thread's quads lie a block's width apart. More quads hide latency better, and need more registers. */
template <typename TWork>
constexpr int QuadsInThread = 16 / sizeof(TWork);

template <typename TWork>
using Quads = Quad<TWork>[QuadsInThread<TWork>];

template <typename TWork>
constexpr int BlockPixels = BlockThreads * QuadsInThread<TWork> * QuadPixels;

/** The linear index of a thread's `k`th quad. */
template <typename TWork>
__device__ std::int64_t
QuadStart(int k)
{
  return std::int64_t{ blockIdx.x } * BlockPixels<TWork> + (k * BlockThreads + threadIdx.x) * QuadPixels;
}

template <typename TWork>
__device__ __noinline__ TWork
LoadPixel(const Layout & image, std::int64_t index)
{
  TWork value{};
  if (index < image.count)
    VisitPixelType(image.type,
                   [&, offset = image.Offset(index)](auto zero)
                   {
                     using T = decltype(zero);
                     if constexpr (CanLoad<TWork, T>)
                       value = Widen<TWork>(static_cast<const T *>(image.data)[offset]);
                   });
  return value;
}

template <typename TWork>
__device__ __noinline__ void
StorePixel(const PointwiseTask & task, std::int64_t index, TWork value)
{
  if (index < task.output.count)
    VisitAnyPixelType(task.output.type,
                      [&, offset = task.output.Offset(index)](auto zero)
                      {
                        using T = decltype(zero);
                        static_cast<T *>(task.output.data)[offset] = Narrow<T>(value, task.saturates);
                      });
}

/** Calls `visit(quad, pixel)`, unrolled. */
template <typename TWork, typename TVisit>
__device__ void
ForEachPixel(TVisit visit)
{
#pragma unroll
  for (int k = 0; k < QuadsInThread<TWork>; ++k)
#pragma unroll
    for (int p = 0; p < QuadPixels; ++p)
      visit(k, p);
}

template <typename TWork>
__device__ void
LoadQuads(const TaskOperand & operand, bool wide, Quads<TWork> & values)
{
  if (operand.isConstant)
    ForEachPixel<TWork>([&](int k, int p) { values[k].pixel[p] = operand.Constant<TWork>(); });
  else if (!wide)
    ForEachPixel<TWork>([&](int k, int p)
                        { values[k].pixel[p] = LoadPixel<TWork>(operand.image, QuadStart<TWork>(k) + p); });
  else
    VisitPixelType(
      operand.image.type,
      [&](auto zero)
      {
        using T = decltype(zero);
        if constexpr (CanLoad<TWork, T>)
        {
          Quad<T> pixels[QuadsInThread<TWork>];
#pragma unroll
          for (int k = 0; k < QuadsInThread<TWork>; ++k)
            pixels[k] =
              *reinterpret_cast<const Quad<T> *>(static_cast<const T *>(operand.image.data) + QuadStart<TWork>(k));
          ForEachPixel<TWork>([&](int k, int p) { values[k].pixel[p] = Widen<TWork>(pixels[k].pixel[p]); });
        }
      });
}

/** Storing a quad of large pixels would write half memory sectors. So the warp exchanges such pixels first, and each
 * lane stores one pixel at a time, next to its neighbour's. */
template <typename T, typename TWork>
__device__ void
StoreQuad(T * pixels, Quad<TWork> values, bool saturates, Quad<TWork> * exchange)
{
  if constexpr (sizeof(Quad<T>) <= WidestAccess)
  {
    Quad<T> quad;
#pragma unroll
    for (int p = 0; p < QuadPixels; ++p)
      quad.pixel[p] = Narrow<T>(values.pixel[p], saturates);
    *reinterpret_cast<Quad<T> *>(pixels) = quad;
  }
  else
  {
    const int lane = threadIdx.x % WarpSize;
    exchange[threadIdx.x] = values;
    __syncwarp();
#pragma unroll
    for (int p = 0; p < QuadPixels; ++p)
    {
      const int at = p * WarpSize + lane;
      pixels[at - lane * QuadPixels] =
        Narrow<T>(exchange[threadIdx.x - lane + at / QuadPixels].pixel[at % QuadPixels], saturates);
    }
    __syncwarp();
  }
}

template <typename TWork>
__device__ void
StoreQuads(const PointwiseTask & task, bool wide, const Quads<TWork> & values)
{
  if (!wide)
    return ForEachPixel<TWork>([&](int k, int p) { StorePixel(task, QuadStart<TWork>(k) + p, values[k].pixel[p]); });
  __shared__ Quad<TWork> exchange[BlockThreads];
  VisitAnyPixelType(
    task.output.type,
    [&](auto zero)
    {
      using T = decltype(zero);
#pragma unroll
      for (int k = 0; k < QuadsInThread<TWork>; ++k)
        StoreQuad(static_cast<T *>(task.output.data) + QuadStart<TWork>(k), values[k], task.saturates, exchange);
    });
}

// The forms are not inlined, which keeps the kernel small, and lets the tests find each form in the PTX.
template <typename TRow, typename TWork>
__device__ __noinline__ Quad<TWork>
PreciseForm(Quad<TWork> x, Quad<TWork> y)
{
#pragma unroll
  for (int p = 0; p < QuadPixels; ++p)
    x.pixel[p] = math::Evaluate<TRow>(x.pixel[p], y.pixel[p]);
  return x;
}

template <typename TRow>
__device__ __noinline__ Quad<float>
FastForm(Quad<float> x, Quad<float> y)
{
#pragma unroll
  for (int p = 0; p < QuadPixels; ++p)
    x.pixel[p] = TRow::Fast(x.pixel[p], y.pixel[p]);
  return x;
}

template <typename TWork, int VArity>
__global__ void
__launch_bounds__(BlockThreads, sizeof(TWork) == 4 ? 4 : 3)
  PointwiseKernel(const __grid_constant__ PointwiseTask task, std::int64_t wideBlocks)
{
  const bool wide = blockIdx.x < wideBlocks;
  Quads<TWork> x, y = {};
  LoadQuads(task.operands[0], wide, x);
  if constexpr (VArity == 2)
    LoadQuads(task.operands[1], wide, y);

  const auto apply = [&](auto form)
  {
#pragma unroll
    for (int k = 0; k < QuadsInThread<TWork>; ++k)
      x[k] = form(x[k], y[k]);
  };
  if (task.function != math::Function::Identity)
    math::VisitFunction<VArity>(task.function,
                                [&](auto row)
                                {
                                  using Row = decltype(row);
                                  if constexpr (std::is_same_v<TWork, float> &&
                                                std::is_same_v<decltype(Row::Fast(0.F, 0.F)), float>)
                                    if (task.fast)
                                      return apply([](auto a, auto b) { return FastForm<Row>(a, b); });
                                  if constexpr (math::WorksIn<Row, TWork>)
                                    apply([](auto a, auto b) { return PreciseForm<Row>(a, b); });
                                });
  StoreQuads(task, wide, x);
}

inline bool
TakesWideAccess(const Layout & image)
{
  return image.dense &&
         reinterpret_cast<std::uintptr_t>(image.data) % Min(WidestAccess, QuadPixels * PixelBytes(image.type)) == 0;
}

template <typename TWork>
void
RunPointwise(const PointwiseTask & task, cudaStream_t stream)
{
  const int arity = math::Arity(task.function);
  bool wide = TakesWideAccess(task.output);
  for (int k = 0; k < arity; ++k)
    wide = wide && (task.operands[k].isConstant || TakesWideAccess(task.operands[k].image));
  Launch(arity == 1 ? PointwiseKernel<TWork, 1> : PointwiseKernel<TWork, 2>,
         CeilDivide(task.output.count, BlockPixels<TWork>),
         BlockThreads,
         0,
         stream,
         task,
         wide ? task.output.count / BlockPixels<TWork> : 0);
}
} // namespace gpudistance::cuda

#endif
