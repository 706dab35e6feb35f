#ifndef gpudistance_View_h
#define gpudistance_View_h

#include "gpudistance/Half.h"

#include <complex>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

namespace gpudistance
{
/** The most axes that an image can have. */
constexpr int MaximumRank = 32;

/** The longest that an axis of a distance map can be. */
constexpr std::int64_t MaximumSide = std::int64_t{ 1 } << 24;

/** The type of an image's pixels. */
enum class PixelType : std::uint8_t
{
  UInt8,
  Int8,
  UInt16,
  Int16,
  UInt32,
  Int32,
  UInt64,
  Int64,
  Float32,
  Float64,
  Float16,
  /** Complex numbers of two float32 or two float64. A complex image can only be copied, or be the output of a cast. */
  Complex64,
  Complex128
};

/** Whether a C++ type has a PixelType. */
template <typename T>
constexpr bool IsPixelType = (std::is_arithmetic_v<T> && sizeof(T) <= 8) || std::is_same_v<T, Half> ||
                             std::is_same_v<T, std::complex<float>> || std::is_same_v<T, std::complex<double>>;

/** The pixel type that stores a C++ scalar. `bool` is stored as UInt8. */
template <typename T>
constexpr PixelType
PixelTypeOf()
{
  static_assert(IsPixelType<T>, "GPUDistance takes integer, Half, float, double and complex pixels");
  constexpr bool isSigned = std::is_signed_v<T>;
  if constexpr (std::is_same_v<T, Half>)
    return PixelType::Float16;
  else if constexpr (std::is_class_v<T>)
    return sizeof(T) == 8 ? PixelType::Complex64 : PixelType::Complex128;
  else if constexpr (std::is_floating_point_v<T>)
    return sizeof(T) == 4 ? PixelType::Float32 : PixelType::Float64;
  else if constexpr (sizeof(T) == 1)
    return isSigned ? PixelType::Int8 : PixelType::UInt8;
  else if constexpr (sizeof(T) == 2)
    return isSigned ? PixelType::Int16 : PixelType::UInt16;
  else if constexpr (sizeof(T) == 4)
    return isSigned ? PixelType::Int32 : PixelType::UInt32;
  else
    return isSigned ? PixelType::Int64 : PixelType::UInt64;
}

/** Where a view's pixels are. */
enum class Memory : std::uint8_t
{
  Host,
  Device
};

/** One number for each axis, x first. */
using Extents = std::vector<std::int64_t>;

/** Where each axis points, x first: the columns of ITK's direction matrix. */
using Directions = std::vector<std::vector<double>>;

/** Describes an image whose pixels the caller owns. Axis 0 is x, along which the linear index of a voxel grows fastest.
 * Use ConstView for an input and View for an output.
 *
 * \code
 * std::vector<std::uint8_t> pixels(512 * 512 * 100);
 * ConstView volume(pixels.data(), { 512, 512, 100 });
 * volume.spacing = { 0.8, 0.8, 2.5 };
 * \endcode */
template <typename TVoid>
struct BasicView
{
  BasicView() = default;

  /** Makes a view of a dense image, whose pixels follow each other in the order of their linear index.
   * \param pixels The first pixel. Its C++ type gives the view's pixel type.
   * \param sides The size along each axis, x first.
   * \param where Whether the pixels are on the host or on a GPU. */
  template <typename T>
  BasicView(T * pixels, Extents sides, Memory where = Memory::Host)
    : data(pixels)
    , type(PixelTypeOf<std::remove_cv_t<T>>())
    , size(std::move(sides))
    , memory(where)
    , isBool(std::is_same_v<std::remove_cv_t<T>, bool>)
  {
  }

  /** Converts a View to a ConstView. */
  template <typename TOther, typename = std::enable_if_t<std::is_convertible_v<TOther *, TVoid *>>>
  BasicView(const BasicView<TOther> & other)
    : data(other.data)
    , type(other.type)
    , size(other.size)
    , stride(other.stride)
    , spacing(other.spacing)
    , memory(other.memory)
    , directions(other.directions)
    , isBool(other.isBool)
  {
  }

  /** The address of the voxel whose index is 0 on every axis. It must be a multiple of the pixel's size. */
  TVoid * data = nullptr;
  /** The type of the pixels. */
  PixelType type = PixelType::UInt8;
  /** The number of voxels along each axis, x first. */
  Extents size;
  /** The step between neighbours on each axis, in pixels and of any sign. An empty list means a dense image. */
  Extents stride;
  /** The distance between neighbours on each axis. An empty list means 1. Only an input's spacing is read. */
  std::vector<double> spacing;
  /** Whether the pixels are on the host or on a GPU. */
  Memory memory = Memory::Host;
  /** Where each axis points. An empty list means perpendicular axes. Only an input's directions are read. They matter
   * only if the axes are sheared, as from a tilted gantry: distances are then measured with the true angles. */
  Directions directions;
  /** Whether every byte other than 0 counts as the label 1, in a UInt8 input of a distance map, margin or metric. */
  bool isBool = false;
};

/** A view whose pixels can be written, as for an output. */
using View = BasicView<void>;
/** A view whose pixels can only be read, as for an input. */
using ConstView = BasicView<const void>;
} // namespace gpudistance

#endif
