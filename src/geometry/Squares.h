// Images of squared distances, and the step that finishes them.
#ifndef gpudistance_geometry_Squares_h
#define gpudistance_geometry_Squares_h

#include "steps/BitSet.h"

namespace gpudistance
{
/** The squares are the least of `cells` and of `factor` times `others`, which may be the same dense image. */
template <typename T>
struct Squares
{
  T * cells;
  T * others;
  T factor;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE T
  operator[](std::int64_t voxel) const
  {
    return Min(cells[voxel], factor * others[voxel]);
  }
};

/** Writes distances as the last pass of a transform does. The results may overwrite squares of their own type. An item
 * is a stretch of a row. */
template <typename T, typename TResult>
struct FinishSquaresTask
{
  static constexpr int Lanes = WordBits;

  Rows rows;
  Squares<T> squares;
  BitSet negative;
  Finish<TResult> finish;
  bool squared;
  TResult * results;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    const auto write = [&](std::int64_t voxel, bool isNegative)
    {
      const T square = squares[voxel];
      const auto own = static_cast<TResult>(square);
      const TResult size = Min((squared ? own : std::sqrt(own)) * finish.scale, finish.limit);
      results[voxel] = square < NoSite<T>() ? finish.Signed(size, isNegative) : finish.Empty(isNegative);
    };
    VisitStretch(rows, item, lane, negative, write);
  }
};

/** Sets the bit of each voxel whose square is under a limit. An item is a stretch of a row. */
struct PackUnderTask
{
  static constexpr int Lanes = WordBits;

  Rows rows;
  Squares<double> squares;
  double limit;
  std::uint32_t * bits;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    PackStretch(rows, item, lane, bits, [&](std::int64_t voxel) { return squares[voxel] < limit; });
  }
};
} // namespace gpudistance

#endif
