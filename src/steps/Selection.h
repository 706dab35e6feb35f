// A selection picks voxels by comparing their bit patterns with keys. So values are compared in the input's own type,
// and one packing routine serves all the pixel types of one size.
#ifndef gpudistance_steps_Selection_h
#define gpudistance_steps_Selection_h

#include "base/Layout.h"
#include "gpudistance/Distance.h"

namespace gpudistance
{
struct Selection
{
  /** A voxel is selected if its bits equal one of these; with `inverted`, if they equal none. They are sorted. */
  std::vector<std::uint64_t> keys;
  bool inverted = false;
};

/** Returns whether `bits` is among `count` sorted keys, of which there must be at least one. */
template <typename T, typename TCount>
GPUDISTANCE_SHARED_INLINE bool
IsAmong(T bits, const std::uint64_t * keys, TCount count)
{
  for (; count > 1; count -= count / 2)
    keys += static_cast<T>(keys[count / 2]) <= bits ? count / 2 : 0;
  return static_cast<T>(*keys) == bits;
}

/** Returns the bits of `value` as a pixel. Throws if the type cannot hold the value, which the message calls `role`. */
std::uint64_t
PixelBits(const Value & value, PixelType type, const char * role);

/** Like PixelBits(), but returns 0 for a float's -0, as LabelImage::Key() does. */
std::uint64_t
LabelKey(const Value & value, const Layout & image, const char * role);

/** Throws if the background is among the labels. The advice names what the user wanted to do with it. */
void
CheckNotBackground(const MapOptions & options, const Layout & image, const char * verb);

/** Selects the voxels of some labels, which are given as LabelKey() returns them. There must be at least one. */
Selection
SelectKeys(std::vector<std::uint64_t> keys, bool inverted, const Layout & image);

Selection
Select(Target target, const MapOptions & options, const Layout & image);
} // namespace gpudistance

#endif
