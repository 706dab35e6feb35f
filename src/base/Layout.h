// A Layout is a view in the form that a kernel can take as an argument: a plain struct of fixed size, with all strides.
#ifndef gpudistance_base_Layout_h
#define gpudistance_base_Layout_h

#include "base/PixelBits.h"

namespace gpudistance
{
struct Layout
{
  /** An index or offset output has one axis more than its image, for the components. */
  static constexpr int Capacity = MaximumRank + 1;

  /** The image's name in error messages. */
  const char * name;
  void * data;
  PixelType type;
  Memory memory;
  bool dense;
  /** Whether every byte other than 0 is the label 1. */
  bool isBool;
  int rank;
  std::int64_t count;
  std::int64_t size[Capacity];
  std::int64_t stride[Capacity];

  /** Returns the offset from `data`, in pixels, of the pixel with this linear index. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  Offset(std::int64_t index) const
  {
    if (dense)
      return index;
    std::int64_t offset = 0;
    for (int axis = 0; axis < rank; ++axis)
    {
      const std::int64_t rest = index / size[axis];
      offset += (index - rest * size[axis]) * stride[axis];
      index = rest;
    }
    return offset;
  }

  /** Returns the address that is `index` pixels after `data`. */
  [[nodiscard]] void *
  DensePixel(std::int64_t index) const
  {
    return static_cast<std::byte *>(data) + index * PixelBytes(type);
  }

  [[nodiscard]] std::size_t
  DenseBytes() const
  {
    return static_cast<std::size_t>(count) * PixelBytes(type);
  }
};

/** An address that stands in for pixels which do not exist. Only a dry run accepts it, and never reads from it. */
void *
NoPixels();

/** The view must have been validated. */
Layout
MakeLayout(const ConstView & view);

/** Describes a dense image of bytes that has only a size. */
Layout
SizedLayout(const Extents & size);

/** Describes a dense image of the same size as `like`. */
Layout
DenseLayout(const Layout & like, const void * data, PixelType type, Memory memory);
} // namespace gpudistance

#endif
