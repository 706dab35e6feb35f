// The C++ types in which kernels load and store pixels.
#ifndef gpudistance_base_PixelBits_h
#define gpudistance_base_PixelBits_h

#include "base/HostDevice.h"
#include "gpudistance/PixelTypes.h"

#include <cstring>

namespace gpudistance
{
/** What kernels store in place of a std::complex. */
template <typename T>
struct alignas(2 * sizeof(T)) Complex
{
  T real;
  T imaginary;
};

GPUDISTANCE_SHARED_INLINE std::uint64_t
BitsOf(double value)
{
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof(bits));
  return bits;
}

/** The reverse of BitsOf(). */
GPUDISTANCE_SHARED_INLINE double
DoubleOf(std::uint64_t bits)
{
  double value = 0;
  std::memcpy(&value, &bits, sizeof(value));
  return value;
}

/** Like VisitPixelType(), but also takes the complex types. */
GPUDISTANCE_VISITOR
template <typename TVisit>
GPUDISTANCE_SHARED_INLINE auto
VisitAnyPixelType(PixelType type, TVisit && visit)
{
  if (type == PixelType::Complex64)
    return visit(Complex<float>{});
  if (type == PixelType::Complex128)
    return visit(Complex<double>{});
  return VisitPixelType(type, visit);
}

/** Calls `visit` with a zero of the unsigned type of that size, for work that only compares or picks real pixels. */
GPUDISTANCE_VISITOR
template <typename TVisit>
GPUDISTANCE_SHARED_INLINE void
VisitPixelBits(PixelType type, TVisit && visit)
{
  // clang-format off
  switch (PixelBytes(type))
  {
    case 1: return visit(std::uint8_t{});
    case 2: return visit(std::uint16_t{});
    case 4: return visit(std::uint32_t{});
    default: return visit(std::uint64_t{});
  }
  // clang-format on
}
} // namespace gpudistance

#endif
