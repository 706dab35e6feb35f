#ifndef gpudistance_PixelTypes_h
#define gpudistance_PixelTypes_h

#include "gpudistance/Export.h"
#include "gpudistance/View.h"

#include <cmath>
#include <limits>

/** \file
 * Helpers for code that learns an image's pixel type only at run time. */

namespace gpudistance
{
/** Calls a generic function with the C++ type that a PixelType stands for.
 *
 * \code
 * const std::size_t bytes = VisitPixelType(PixelType::Int16, [](auto zero) { return sizeof(zero); }); // 2
 * \endcode
 *
 * \param type A pixel type that is not complex.
 * \param visit Is called with a zero of the C++ type. It must return the same type for every pixel type.
 * \return What `visit` returns. */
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

/** Returns the size of one pixel in bytes. */
GPUDISTANCE_SHARED_INLINE std::size_t
PixelBytes(PixelType type)
{
  if (type >= PixelType::Complex64)
    return type == PixelType::Complex64 ? 2 * sizeof(float) : 2 * sizeof(double);
  return VisitPixelType(type, [](auto zero) { return sizeof(zero); });
}

/** Returns whether the type is a signed or unsigned integer. */
constexpr bool
IsInteger(PixelType type)
{
  return type <= PixelType::Int64;
}

/** Returns whether the type is Complex64 or Complex128. */
constexpr bool
IsComplex(PixelType type)
{
  return type == PixelType::Complex64 || type == PixelType::Complex128;
}

/** Returns whether the type can hold negative numbers, as every float type can. */
inline bool
IsSigned(PixelType type)
{
  return VisitPixelType(type, [](auto zero) { return !std::is_unsigned_v<decltype(zero)>; });
}

/** Returns whether a pixel of type `T` can hold `number`: exactly if `T` is an integer, and otherwise after
 * rounding. */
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

/** Returns the type's name as NumPy spells it, such as `uint8`. */
inline const char *
PixelTypeName(PixelType type)
{
  constexpr const char * names[] = { "uint8", "int8",    "uint16",  "int16",   "uint32",    "int32",     "uint64",
                                     "int64", "float32", "float64", "float16", "complex64", "complex128" };
  return names[static_cast<int>(type)];
}
} // namespace gpudistance

#endif
