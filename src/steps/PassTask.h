// One axis pass, as a back end gets it. Along each column it computes g(i) = min over j of f(j) + (i - j)^2, with f in
// units of the axis's squared spacing, and keeps the lowest best j. That j never decreases as i grows, so a few exact
// answers bracket all the others: both back ends build on this.
#ifndef gpudistance_steps_PassTask_h
#define gpudistance_steps_PassTask_h

#include "steps/SiteBits.h"
#include "steps/Values.h"

namespace gpudistance
{
/** The narrowest arithmetic that keeps the contract. A back end may use a wider one. */
enum class Arithmetic : std::uint8_t
{
  Float32,
  UInt32,
  Float64
};

/** A back end may evaluate costs this far past a column's end. */
constexpr int ColumnMargin = 40;

/** The columns of a dense image along one axis. Neighbouring columns are neighbours in memory, `step` in a run. */
struct Columns
{
  int length;
  std::int64_t step;
  std::int64_t count;

  /** The linear index of a column's first voxel. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  Start(std::int64_t column) const
  {
    return column + column / step * step * (length - 1);
  }
};

struct PassTask
{
  Columns columns;
  Arithmetic arithmetic;
  /** Takes what is read to this axis's unit. */
  double scale;

  SiteBits bits;
  /** The cells to read. Null in the first pass, which reads the distances along the rows from `bits`. */
  const void * source;
  /** Float32, UInt32 or Float64. */
  PixelType cellType;

  /** Cells, or results if `finishes`. It may be `source`. Null if only `nearest` is wanted. */
  void * target;
  /** Each voxel's best j, if not null. Somewhere in the column even where there is no site. */
  std::int32_t * nearest;

  bool finishes;
  bool squared;
  /** Whether results get a sign, and the value of the bit in `bits.selected` that makes it a minus. */
  bool isSigned;
  bool selectedIsNegative;
  PixelType resultType;
  Finish<float> finish32;
  Finish<double> finish64;

  /** After the pass, g(i) is also at most the squared distance to the nearest voxel of the other kind in the column.
   * No j beyond that voxel can beat it, so one pass serves both kinds. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  MeasuresToOtherKind() const
  {
    return bits.rule == SiteRule::OtherKind;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  NeedsKinds() const
  {
    return MeasuresToOtherKind() || (finishes && isSigned);
  }
};
} // namespace gpudistance

#endif
