// What distances are measured to: voxels, or the crossings along one axis. A crossing lies between two neighbouring
// voxels, and is marked by the bit of the second.
#ifndef gpudistance_geometry_Sites_h
#define gpudistance_geometry_Sites_h

#include "base/Cast.h"
#include "labels/LabelImage.h"
#include "steps/BitSet.h"

namespace gpudistance
{
/** A dense image in the back end's memory, whose foreground lies above a level. A mask has no pixels here. */
struct GreyImage
{
  const void * pixels = nullptr;
  PixelType type = PixelType::UInt8;
  double level = 0;
  bool isBool = false;
};

/** How far a site lies behind its marked voxel, and ahead of the voxel before. Each is computed on its own, since one
 * minus the other would lose a small one's digits. */
struct Fractions
{
  double behind;
  double ahead;
};

struct Sites
{
  const std::uint32_t * bits = nullptr;
  /** The axis of the crossings, or -1 if the sites are the marked voxels themselves. */
  int axis = -1;
  /** How many voxels apart two neighbours on that axis are. */
  std::int64_t stride = 0;
  GreyImage grey{};

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Fractions
  At(std::int64_t voxel) const
  {
    if (axis < 0 || grey.pixels == nullptr)
      return axis < 0 ? Fractions{ 0, 1 } : Fractions{ 0.5, 0.5 };
    // Halving keeps the differences finite.
    const auto above = [&](std::int64_t at)
    {
      const auto read = [&](auto zero) { return Widen<double>(static_cast<const decltype(zero) *>(grey.pixels)[at]); };
      const double value = VisitPixelType(grey.type, read);
      return (grey.isBool ? Min(value, 1.0) : value) / 2 - grey.level / 2;
    };
    const double own = above(voxel), before = above(voxel - stride), rise = own - before;
    if (!(std::abs(rise) <= std::numeric_limits<double>::max()) || rise == 0)
      return { 0.5, 0.5 };
    return { Min(1.0, Max(0.0, own / rise)), Min(1.0, Max(0.0, -before / rise)) };
  }
};

/** The surface of some voxels. */
struct Outline
{
  Rows rows;
  const std::uint32_t * inside;
  GreyImage grey{};
  /** If this is not null, a change between two labels that are both inside is a crossing too. They must be dense. */
  const LabelImage * labels = nullptr;

  /** Writes the marks of the crossings along an axis. */
  Sites
  MarkCrossings(Executor & executor, int axis, std::uint32_t * marks) const;
};

/** Sets the bit of each voxel above the level. A float pixel that is the level, rounded to its type, is not above it.
 */
void
PackAboveLevel(Executor & executor, const GreyImage & image, const Rows & rows, std::uint32_t * inside);
} // namespace gpudistance

#endif
