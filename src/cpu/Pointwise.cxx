// Math and casts, on one block of pixels at a time. A block is widened into buffers that stay in the first-level cache,
// put through the function, and narrowed to the output's type. Each step is a plain loop that vectorises.
#include "cpu/Kernels.h"

#include <algorithm>

namespace gpudistance::cpu
{
namespace
{
constexpr int BlockPixels = 1024;

/** A block of any pixel type, on its way to or from an image with strides. */
struct alignas(Complex<double>) RawBlock
{
  std::byte bytes[BlockPixels * sizeof(Complex<double>)];
};

template <typename TWork, typename T>
void
WidenAll(const void * __restrict pixels, TWork * __restrict values, int count)
{
  if constexpr (CanLoad<TWork, T>)
    for (int k = 0; k < count; ++k)
      values[k] = Widen<TWork>(static_cast<const T *>(pixels)[k]);
}

template <typename TWork, typename T, bool VSaturates>
void
NarrowAll(const TWork * __restrict values, void * __restrict pixels, int count)
{
  for (int k = 0; k < count; ++k)
    static_cast<T *>(pixels)[k] = Narrow<T>(values[k], VSaturates);
}

template <typename TWork, typename TRow>
void
EvaluateAll(const TWork * __restrict x, const TWork * __restrict y, TWork * __restrict results, int count)
{
  if constexpr (math::WorksIn<TRow, TWork>)
    for (int k = 0; k < count; ++k)
      results[k] = math::Evaluate<TRow>(x[k], y[k]);
}

/** Returns the block's values: in place if the image is dense and has the work type, and otherwise in `buffer`. */
template <typename TWork>
const TWork *
Load(const Layout & image, std::int64_t begin, int count, TWork * buffer)
{
  if (image.dense && image.type == PixelTypeOf<TWork>())
    return static_cast<const TWork *>(image.DensePixel(begin));
  RawBlock gathered;
  if (!image.dense)
    ReadRange(image, begin, begin + count, gathered.bytes);
  const void * const pixels = image.dense ? image.DensePixel(begin) : gathered.bytes;
  VisitPixelType(image.type, [](auto zero) { return &WidenAll<TWork, decltype(zero)>; })(pixels, buffer, count);
  return buffer;
}

template <typename TWork>
void
Store(const TWork * values, const Layout & image, std::int64_t begin, int count, bool saturates)
{
  const auto narrow =
    VisitAnyPixelType(image.type,
                      [saturates](auto zero)
                      {
                        using T = decltype(zero);
                        constexpr bool matters = std::is_integral_v<T> && std::is_integral_v<TWork>;
                        return saturates ? &NarrowAll<TWork, T, matters> : &NarrowAll<TWork, T, false>;
                      });
  if (image.dense)
    return narrow(values, image.DensePixel(begin), count);
  RawBlock narrowed;
  narrow(values, narrowed.bytes, count);
  WriteRange(narrowed.bytes, image.type, image, begin, begin + count);
}

template <typename TWork>
void
Run(const PointwiseTask & task, std::int64_t begin, std::int64_t end)
{
  auto evaluate = &EvaluateAll<TWork, math::row::Identity>;
  math::VisitFunction(task.function, [&](auto row) { evaluate = &EvaluateAll<TWork, decltype(row)>; });
  TWork buffers[2][BlockPixels], results[BlockPixels];
  const TWork * operands[2] = { buffers[0], buffers[1] };
  for (int k = 0; k < 2; ++k)
    std::fill_n(buffers[k], BlockPixels, task.operands[k].Constant<TWork>());

  for (; begin < end; begin += BlockPixels)
  {
    const auto count = static_cast<int>(Min<std::int64_t>(BlockPixels, end - begin));
    for (int k = 0; k < math::Arity(task.function); ++k)
      if (!task.operands[k].isConstant)
        operands[k] = Load(task.operands[k].image, begin, count, buffers[k]);
    evaluate(operands[0], operands[1], results, count);
    Store(results, task.output, begin, count, task.saturates);
  }
}
} // namespace

void
RunPointwise(const PointwiseTask & task, std::int64_t begin, std::int64_t end)
{
  VisitWorkType(task.workType, [&](auto zero) { Run<decltype(zero)>(task, begin, end); });
}

void
NarrowRange(const double * values, const Layout & to, std::int64_t begin, std::int64_t end)
{
  for (std::int64_t first = begin; first < end; first += BlockPixels)
    Store(values + (first - begin), to, first, static_cast<int>(Min<std::int64_t>(BlockPixels, end - first)), true);
}
} // namespace gpudistance::cpu
