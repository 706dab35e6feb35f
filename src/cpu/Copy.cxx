// Copies between a dense buffer and an image with any strides.
#include "cpu/Kernels.h"

#include <cstring>

namespace gpudistance::cpu
{
namespace
{
/** Calls `visit(done, offset)` for each pixel of a range, where `done` counts the pixels before it. */
template <typename TVisit>
void
ForEachPixel(const Layout & image, std::int64_t begin, std::int64_t end, const TVisit & visit)
{
  std::int64_t position[Layout::Capacity] = {};
  std::int64_t rest = begin;
  for (int axis = 0; axis < image.rank; rest /= image.size[axis++])
    position[axis] = rest % image.size[axis];

  std::int64_t offset = image.Offset(begin);
  for (std::int64_t done = 0; done < end - begin;)
  {
    const std::int64_t run = Min(image.size[0] - position[0], end - begin - done);
    for (std::int64_t k = 0; k < run; ++k)
      visit(done + k, offset + k * image.stride[0]);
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

std::byte *
DensePixel(const Layout & image, std::int64_t index)
{
  return static_cast<std::byte *>(image.data) + index * PixelBytes(image.type);
}
} // namespace

void
ReadRange(const Layout & from, std::int64_t begin, std::int64_t end, void * dense)
{
  if (from.dense)
    std::memcpy(dense, DensePixel(from, begin), (end - begin) * PixelBytes(from.type));
  else
    VisitPixelType(from.type,
                   [&](auto zero)
                   {
                     using T = decltype(zero);
                     ForEachPixel(from,
                                  begin,
                                  end,
                                  [&](std::int64_t done, std::int64_t offset)
                                  { static_cast<T *>(dense)[done] = static_cast<const T *>(from.data)[offset]; });
                   });
}

void
WriteRange(const void * dense, PixelType type, const Layout & to, std::int64_t begin, std::int64_t end)
{
  if (to.dense && to.type == type)
    std::memcpy(DensePixel(to, begin), dense, (end - begin) * PixelBytes(type));
  else
    VisitPixelType(to.type,
                   [&](auto zero)
                   {
                     using T = decltype(zero);
                     const bool narrows = to.type != type;
                     ForEachPixel(to,
                                  begin,
                                  end,
                                  [&](std::int64_t done, std::int64_t offset)
                                  { static_cast<T *>(to.data)[offset] = ReadAs<T>(dense, done, narrows); });
                   });
}
} // namespace gpudistance::cpu
