// Copies between a dense buffer and an image with any strides.
#include "cpu/Kernels.h"

#include <cstring>

namespace gpudistance::cpu
{
namespace
{
/** Calls `visit(done, pixel)` for each pixel with a linear index from `begin` to `end`, where `done` counts the pixels
 * before it. The image's type must have the size of `T`. */
template <typename T, typename TVisit>
void
ForEachPixel(const Layout & image, std::int64_t begin, std::int64_t end, TVisit visit)
{
  T * const pixels = static_cast<T *>(image.data);
  std::int64_t position[Layout::Capacity] = {};
  std::int64_t rest = begin;
  for (int axis = 0; axis < image.rank; rest /= image.size[axis++])
    position[axis] = rest % image.size[axis];

  std::int64_t offset = image.Offset(begin);
  for (std::int64_t done = 0; done < end - begin;)
  {
    const std::int64_t run = Min(image.size[0] - position[0], end - begin - done);
    for (std::int64_t k = 0; k < run; ++k)
      visit(done + k, pixels[offset + k * image.stride[0]]);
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
                        ForEachPixel<const T>(
                          from, begin, end, [&](std::int64_t done, T pixel) { static_cast<T *>(dense)[done] = pixel; });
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
    VisitAnyPixelType(
      type,
      [&](auto zero)
      {
        using T = decltype(zero);
        ForEachPixel<T>(
          to, begin, end, [&](std::int64_t done, T & pixel) { pixel = static_cast<const T *>(dense)[done]; });
      });
}
} // namespace gpudistance::cpu
