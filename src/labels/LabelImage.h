#ifndef gpudistance_labels_LabelImage_h
#define gpudistance_labels_LabelImage_h

#include "base/Layout.h"

#include <cstring>

namespace gpudistance
{
/** An image whose pixels are only compared and copied. */
struct LabelImage
{
  Layout pixels;
  /** The bits of -0 in a float image, where -0 counts as 0. In an integer image this is 0. */
  std::uint64_t minusZero;

  /** Returns a pixel's bits, which are equal for equal labels. `T` is the unsigned type of the pixel's size. */
  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE T
  Key(std::int64_t offset) const
  {
    const T bits = static_cast<const T *>(pixels.data)[offset];
    if constexpr (sizeof(T) == 1)
      return pixels.isBool && bits != 0 ? T{ 1 } : bits;
    else
      return bits == static_cast<T>(minusZero) ? T{} : bits;
  }

  /** The same for any type of pixel. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint64_t
  AnyKey(std::int64_t offset) const
  {
    std::uint64_t key = 0;
    VisitPixelBits(pixels.type, [&](auto zero) { key = this->template Key<decltype(zero)>(offset); });
    return key;
  }
};

/** Returns the number that a key stands for in an image whose pixels are `T`. A float's number is a double. */
template <typename T>
auto
ValueOfKey(std::uint64_t key)
{
  T pixel{};
  VisitPixelBits(PixelTypeOf<T>(),
                 [&](auto zero)
                 {
                   const auto bits = static_cast<decltype(zero)>(key);
                   std::memcpy(static_cast<void *>(&pixel), &bits, Min(sizeof(bits), sizeof(pixel)));
                 });
  return static_cast<std::conditional_t<std::is_integral_v<T>, T, double>>(pixel);
}
} // namespace gpudistance

#endif
