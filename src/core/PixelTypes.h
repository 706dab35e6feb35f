// From a pixel type that is known at run time to the C++ type.
#ifndef gpudistance_core_PixelTypes_h
#define gpudistance_core_PixelTypes_h

#include "core/HostDevice.h"
#include "gpudistance/View.h"

#include <cmath>
#include <limits>

namespace gpudistance
{
/** What kernels store in place of a std::complex. */
template <typename T>
struct alignas(2 * sizeof(T)) Complex
{
  T real;
  T imaginary;
};

/** Calls `visit` with a zero of the type, which must not be complex. */
GPUDISTANCE_VISITOR
template <typename TVisit>
GPUDISTANCE_SHARED_INLINE auto
VisitPixelType(PixelType type, TVisit && visit)
{
  // clang-format off
  switch (type)
  {
    case PixelType::UInt8: return visit(std::uint8_t{});
    case PixelType::Int8: return visit(std::int8_t{});
    case PixelType::UInt16: return visit(std::uint16_t{});
    case PixelType::Int16: return visit(std::int16_t{});
    case PixelType::UInt32: return visit(std::uint32_t{});
    case PixelType::Int32: return visit(std::int32_t{});
    case PixelType::UInt64: return visit(std::uint64_t{});
    case PixelType::Int64: return visit(std::int64_t{});
    case PixelType::Float32: return visit(float{});
    case PixelType::Float16: return visit(Half{});
    default: return visit(double{});
  }
  // clang-format on
}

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

GPUDISTANCE_SHARED_INLINE std::size_t
PixelBytes(PixelType type)
{
  return VisitAnyPixelType(type, [](auto zero) { return sizeof(zero); });
}

constexpr bool
IsInteger(PixelType type)
{
  return type <= PixelType::Int64;
}

constexpr bool
IsComplex(PixelType type)
{
  return type == PixelType::Complex64 || type == PixelType::Complex128;
}

inline bool
IsSigned(PixelType type)
{
  return VisitPixelType(type, [](auto zero) { return !std::is_unsigned_v<decltype(zero)>; });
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

/** Whether a pixel can hold the number: an integer exactly, a float after rounding. */
template <typename T, typename TNumber>
bool
Holds(TNumber number)
{
  using Limits = std::numeric_limits<T>;
  if constexpr (!std::is_integral_v<T>)
    return std::isinf(static_cast<double>(number)) || std::abs(static_cast<double>(number)) <= Limits::max();
  else if constexpr (std::is_floating_point_v<TNumber>)
    return number == std::trunc(number) && number >= static_cast<double>(Limits::lowest()) &&
           number < std::ldexp(1.0, Limits::digits);
  else if (number > 0)
    return static_cast<std::uint64_t>(number) <= static_cast<std::uint64_t>(Limits::max());
  else
    return static_cast<std::int64_t>(number) >= static_cast<std::int64_t>(Limits::lowest());
}

inline const char *
PixelTypeName(PixelType type)
{
  constexpr const char * names[] = { "uint8", "int8",    "uint16",  "int16",   "uint32",    "int32",     "uint64",
                                     "int64", "float32", "float64", "float16", "complex64", "complex128" };
  return names[static_cast<int>(type)];
}
} // namespace gpudistance

#endif
