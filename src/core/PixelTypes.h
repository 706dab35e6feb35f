// From a pixel type that is known at run time to the C++ type.
#ifndef gpudistance_core_PixelTypes_h
#define gpudistance_core_PixelTypes_h

#include "core/HostDevice.h"
#include "gpudistance/View.h"

#include <limits>

namespace gpudistance
{
// The visitors take host functions and device functions alike, which nvcc must be told.
#ifdef __CUDACC__
#  define GPUDISTANCE_VISITOR _Pragma("nv_exec_check_disable")
#else
#  define GPUDISTANCE_VISITOR
#endif

/** Calls `visit` with a zero of the type. */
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
    default: return visit(double{});
  }
  // clang-format on
}

GPUDISTANCE_SHARED_INLINE std::size_t
                          PixelBytes(PixelType type)
{
  return VisitPixelType(type, [](auto zero) { return sizeof(zero); });
}

/** Calls `visit` with a zero of the unsigned type of that size, for work that only moves or compares bits. */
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

inline const char *
PixelTypeName(PixelType type)
{
  constexpr const char * names[] = { "uint8", "int8",   "uint16", "int16",   "uint32",
                                     "int32", "uint64", "int64",  "float32", "float64" };
  return names[static_cast<int>(type)];
}

/** A distance in the output's type. Integers truncate and saturate, and take NaN as 0. */
template <typename T>
GPUDISTANCE_SHARED_INLINE T
Narrow(double value)
{
  if constexpr (std::is_integral_v<T>)
  {
    constexpr T lowest = std::numeric_limits<T>::lowest();
    constexpr T highest = std::numeric_limits<T>::max();
    if (value >= static_cast<double>(highest))
      return highest;
    if (!(value > static_cast<double>(lowest)))
      return value < 0 ? lowest : T{};
  }
  return static_cast<T>(value);
}

/** A pixel of type `T`, or a double that is narrowed to it. */
template <typename T>
GPUDISTANCE_SHARED_INLINE T
ReadAs(const void * pixels, std::int64_t offset, bool narrows)
{
  return narrows ? Narrow<T>(static_cast<const double *>(pixels)[offset]) : static_cast<const T *>(pixels)[offset];
}
} // namespace gpudistance

#endif
