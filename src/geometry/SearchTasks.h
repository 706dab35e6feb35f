// The small steps around a search. In each, an item is a stretch of a row.
#ifndef gpudistance_geometry_SearchTasks_h
#define gpudistance_geometry_SearchTasks_h

#include "base/Atomic.h"
#include "geometry/Search.h"

namespace gpudistance
{
struct StartSearchTask
{
  static constexpr int Lanes = WordBits;

  Rows rows;
  BitSet wanted;
  bool clearsOthers;
  double limit;
  double * squares;
  std::int64_t * nearest;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    const auto start = [&](std::int64_t voxel, bool isWanted)
    {
      if (!isWanted && !clearsOthers)
        return;
      squares[voxel] = isWanted ? limit : 0;
      if (nearest != nullptr)
        nearest[voxel] = isWanted ? -1 : voxel;
    };
    VisitStretch(rows, item, lane, wanted, start);
  }
};

/** Finds the bits in which some label differs from the first. */
struct FindVaryingBitsTask
{
  static constexpr int Lanes = WordBits;

  Rows rows;
  LabelImage labels;
  Counter * varying;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    Counter own = 0;
    const Counter first = labels.AnyKey(0);
    VisitStretch(rows, item, lane, {}, [&](std::int64_t voxel, bool) { own |= labels.AnyKey(voxel) ^ first; });
    for (Counter seen = AtomicLoad(*varying); (own & ~seen) != 0; seen = AtomicLoad(*varying))
      AtomicReplace(*varying, seen, seen | own);
  }
};

/** Packs one bit of each label. */
struct PackPlaneTask
{
  static constexpr int Lanes = WordBits;

  Rows rows;
  LabelImage labels;
  int bit;
  std::uint32_t * bits;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    PackStretch(rows, item, lane, bits, [&](std::int64_t voxel) { return (labels.AnyKey(voxel) >> bit & 1) != 0; });
  }
};

struct LowerToOutsideTask
{
  static constexpr int Lanes = WordBits;

  Rows rows;
  Space space;
  BitSet wanted;
  /** For each axis and position, the cost of the nearest voxel that lies outside the image on that axis. */
  const double * costs[3];
  double * squares;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    const std::int64_t row = StretchOfRow(rows, item).row;
    int at[3];
    space.Locate(row, at);
    const double across = Min(costs[1][at[1]], costs[2][at[2]]);
    const auto lower = [&](std::int64_t voxel, bool isWanted)
    {
      if (isWanted)
        squares[voxel] = Min(squares[voxel], Min(across, costs[0][voxel - row * rows.length]));
    };
    VisitStretch(rows, item, lane, wanted, lower);
  }
};
} // namespace gpudistance

#endif
