// Copies between a dense buffer and an image with any strides.
#include "cpu/Copy.h"
#include "cpu/Kernels.h"

#include <algorithm>
#include <cstring>

namespace gpudistance::cpu
{
namespace
{
/** The processor prefetches only within the current run, so it would wait for memory at the start of each run. */
void
Prefetch([[maybe_unused]] const void * data, [[maybe_unused]] std::size_t bytes)
{
#ifdef __GNUC__
  constexpr std::size_t line = 64;
  for (std::size_t at = 0; at < bytes; at += line)
    __builtin_prefetch(static_cast<const char *>(data) + at, 0, 2);
  __builtin_prefetch(static_cast<const char *>(data) + bytes - 1, 0, 2);
#endif
}

/** Calls `visit(done, first, count)` for each run along the first axis of the pixels with linear indices from `begin`
 * to `end`, where `done` counts the pixels before it. The image's type must have the size of `T`. */
template <typename T, typename TVisit>
void
ForEachRun(const Layout & image, std::int64_t begin, std::int64_t end, TVisit visit)
{
  T * const pixels = static_cast<T *>(image.data);
  std::int64_t position[Layout::Capacity] = {};
  std::int64_t rest = begin;
  for (int axis = 0; axis < image.rank; rest /= image.size[axis++])
    position[axis] = rest % image.size[axis];

  constexpr std::size_t bytesAhead = 2048;
  const std::size_t fetched = Min(bytesAhead, image.size[0] * sizeof(T));
  const auto runsAhead = static_cast<std::int64_t>(bytesAhead / fetched);
  const bool prefetches = image.rank > 1 && image.stride[0] == 1;

  std::int64_t offset = image.Offset(begin);
  for (std::int64_t done = 0; done < end - begin;)
  {
    const std::int64_t run = Min(image.size[0] - position[0], end - begin - done);
    if (prefetches && position[1] + runsAhead < image.size[1])
      Prefetch(pixels + offset - position[0] + runsAhead * image.stride[1], fetched);
    visit(done, pixels + offset, run);
    done += run;
    offset -= position[0] * image.stride[0];
    position[0] = 0;
    for (int axis = 1; axis < image.rank; ++axis)
    {
      offset += image.stride[axis];
      if (++position[axis] < image.size[axis])
        break;
      offset -= image.size[axis] * image.stride[axis];
      position[axis] = 0;
    }
  }
}

template <typename T>
void
CopyRun(const T * from, std::int64_t fromStride, T * to, std::int64_t toStride, std::int64_t count)
{
  if (fromStride == 1 && toStride == 1)
    std::copy_n(from, count, to);
  else
    for (std::int64_t k = 0; k < count; ++k)
      to[k * toStride] = from[k * fromStride];
}
} // namespace

void
ReadRange(const Layout & from, std::int64_t begin, std::int64_t end, void * dense)
{
  if (from.dense)
    std::memcpy(dense, from.DensePixel(begin), (end - begin) * PixelBytes(from.type));
  else
    VisitAnyPixelType(from.type,
                      [&](auto zero)
                      {
                        using T = decltype(zero);
                        ForEachRun<const T>(from,
                                            begin,
                                            end,
                                            [&](std::int64_t done, const T * first, std::int64_t count) {
                                              CopyRun(first, from.stride[0], static_cast<T *>(dense) + done, 1, count);
                                            });
                      });
}

void
WriteRange(const void * dense, PixelType type, const Layout & to, std::int64_t begin, std::int64_t end)
{
  if (to.type != type)
    NarrowRange(static_cast<const double *>(dense), to, begin, end);
  else if (to.dense)
    std::memcpy(to.DensePixel(begin), dense, (end - begin) * PixelBytes(type));
  else
    VisitAnyPixelType(type,
                      [&](auto zero)
                      {
                        using T = decltype(zero);
                        ForEachRun<T>(to,
                                      begin,
                                      end,
                                      [&](std::int64_t done, T * first, std::int64_t count) {
                                        CopyRun(static_cast<const T *>(dense) + done, 1, first, to.stride[0], count);
                                      });
                      });
}

void
Copy(const Layout & from, const Layout & to, ThreadPool & pool)
{
  pool.Run(to.count,
           pool.Grain(to.count, 1),
           [&](std::int64_t begin, std::int64_t end, unsigned int /*worker*/)
           {
             if (from.dense)
               WriteRange(from.DensePixel(begin), from.type, to, begin, end);
             else
               ReadRange(from, begin, end, to.DensePixel(begin));
           });
}
} // namespace gpudistance::cpu
