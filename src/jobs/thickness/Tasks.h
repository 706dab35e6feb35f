// Every voxel of an object is the centre of a ball, and each ball raises the voxels that it holds to its diameter.
// Balls are ordered by size, and equal ones by position. A ball may leave a voxel to any greater ball that holds it,
// since the greatest of them all will then write it. So a ball first looks at its six neighbours. A greater one takes
// the side of the ball that lies towards it, beyond a plane across their axis. For nearly every ball, the box that
// those planes leave holds none of its voxels. What is left of a ball on the object's skeleton is a thin crescent,
// which it writes row by row. Only a ball without any greater one nearby writes all its voxels.
#ifndef gpudistance_jobs_thickness_Tasks_h
#define gpudistance_jobs_thickness_Tasks_h

#include "base/Atomic.h"
#include "geometry/Space.h"
#include "steps/BitSet.h"

namespace gpudistance
{
/** A ball holds what is nearer than this share of its radius. */
constexpr double BallShare = 1 - 1e-5;

/** What a ball must write: the voxels in a box that no greater ball nearby holds. All lie relative to its centre. A
 * ball's bound is the square of the distance under which it holds a voxel, and a voxel's room is by how much its own
 * square is under the bound. */
struct Crescent
{
  std::int64_t voxel;
  double square;
  /** The neighbour on each side of each axis holds a voxel whose room is more than this, less twice the voxel's steps
   * towards that neighbour times the squared spacing. It is infinite unless the neighbour is the greater ball. */
  double mostRoom[3][2];
  /** Only a ball without such a neighbour has a cover: a greater ball further off. Its bound is 0 if there is none. */
  double coverBound;
  int cover[3];
  int low[3];
  int high[3];
  bool isPeak;
};

/** The whole balls that are too large for one warp, or for one thread of the CPU. */
struct LargeBalls
{
  static constexpr int Capacity = 1024;
  /** Each is cut into this many parts along z. */
  static constexpr int Parts = 64;

  Counter count;
  std::int64_t voxels[Capacity];
};

/** `T` is the type of the diameters. */
template <typename T>
struct BallPainter
{
  /** A ball without a greater neighbour looks at most this far for a greater ball. */
  static constexpr int LongestLook = 8;

  Space space;
  /** The squared spacing, and its inverse. */
  double weight[3];
  double inverse[3];
  const std::uint32_t * object;
  /** The squared radii, which are 0 outside the object. */
  const double * squares;
  /** These start as 0. */
  T * diameters;
  LargeBalls * large;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE static double
  Bound(double square)
  {
    return square * (BallShare * BallShare);
  }

  /** The steps along an axis from `low` to `high`, both included. */
  struct Steps
  {
    int low;
    int high;
  };

  /** Returns the steps whose square stays under `room`, which must be positive. Thanks to BallShare, no voxel lies on
   * a ball's very edge. The low end is negated as a double, for the reason that scripts/check_ptx.py gives. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Steps
  StepsIn(double room, int axis) const
  {
    const double reach = Min<double>(std::sqrt(room * inverse[axis]), 2 * MaximumSide);
    return { static_cast<int>(-reach), static_cast<int>(reach) };
  }

  /** Finds the crescent of the ball at `at` in a row. Returns false if it has no voxels. */
  GPUDISTANCE_SHARED_INLINE bool
  Cut(std::int64_t row, const int (&at)[3], Crescent & crescent) const
  {
    crescent.voxel = row * space.size[0] + at[0];
    const double square = crescent.square = squares[crescent.voxel], bound = Bound(square);
    crescent.coverBound = 0;
    crescent.isPeak = true;
    double nearest = 0;
    for (int axis = 0; axis < 3; ++axis)
    {
      // If the object fills the image, each voxel writes its own infinity.
      const bool isFinite = bound < NoSite<double>();
      int ends[2] = { isFinite ? at[axis] : 0, isFinite ? space.size[axis] - 1 - at[axis] : 0 };
      for (int side = 0; side < 2; ++side)
      {
        const double other = ends[side] > 0 ? squares[crescent.voxel + (2 * side - 1) * space.Stride(axis)] : 0;
        const bool isGreater = side == 0 ? other > square : other >= square;
        const double most = crescent.mostRoom[axis][side] =
          isGreater ? bound - Bound(other) + weight[axis] : NoSite<double>();
        crescent.isPeak &= !isGreater;
        // Beyond this plane, the neighbour holds every voxel that has any room.
        constexpr int farthest = 4 * MaximumSide;
        const double plane = Min<double>(Max<double>(0.5 * most * inverse[axis], -farthest), ends[side]);
        ends[side] = static_cast<int>(plane + (farthest + 1e-6)) - farthest;
      }
      crescent.low[axis] = -ends[0];
      crescent.high[axis] = ends[1];
      const double gap = Max(0, -Min(ends[0], ends[1]));
      nearest += weight[axis] * gap * gap;
    }
    if (nearest >= bound)
      return false;
    for (int axis = 0; axis < 3; ++axis)
    {
      const Steps reach = StepsIn(bound, axis);
      crescent.low[axis] = Max(crescent.low[axis], reach.low);
      crescent.high[axis] = Min(crescent.high[axis], reach.high);
    }
    return true;
  }

  /** On the skeleton of a slanted plate, many balls are greater than their six neighbours. Looks for a cover in ever
   * larger boxes, for as long as that is quicker than writing the whole ball. */
  GPUDISTANCE_SHARED_INLINE void
  LookFurther(Crescent & crescent) const
  {
    for (int look = 1; look <= LongestLook; look *= 2)
    {
      int low[3], high[3];
      for (int axis = 0; axis < 3; ++axis)
      {
        low[axis] = -Min(look, -crescent.low[axis] / 2);
        high[axis] = Min(look, crescent.high[axis] / 2);
      }
      for (int dz = low[2]; dz <= high[2]; ++dz)
        for (int dy = low[1]; dy <= high[1]; ++dy)
          for (int dx = low[0]; dx <= high[0]; ++dx)
          {
            const std::int64_t shift = dx + dy * space.Stride(1) + dz * space.Stride(2);
            const double other = squares[crescent.voxel + shift];
            if ((shift > 0 ? other >= crescent.square : other > crescent.square) && Bound(other) > crescent.coverBound)
            {
              crescent.coverBound = Bound(other);
              crescent.cover[0] = dx;
              crescent.cover[1] = dy;
              crescent.cover[2] = dz;
            }
          }
      if (crescent.coverBound > 0 || Max(high[0] - low[0], Max(high[1] - low[1], high[2] - low[2])) < look)
        return;
    }
  }

  /** Returns the most room that a voxel can have without a neighbour on this axis holding it. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  MostRoom(const Crescent & crescent, int axis, int steps) const
  {
    const double towards = 2 * weight[axis] * steps;
    return Min(crescent.mostRoom[axis][0] + towards, crescent.mostRoom[axis][1] - towards);
  }

  /** One row of a crescent. The room is that of its voxel at dx = 0, and the most room that of its neighbours across
   * the rows. */
  struct Row
  {
    T * middle;
    Span run;
    double room;
    double mostRoom;
  };

  /** Returns whether no neighbour holds a row's voxel. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  IsOpen(const Crescent & crescent, const Row & row, int dx) const
  {
    return row.room - weight[0] * dx * dx <= Min(row.mostRoom, MostRoom(crescent, 0, dx));
  }

  /** Writes a share of the crescent's slices, and in each a share of the rows. */
  GPUDISTANCE_SHARED_INLINE void
  Paint(const Crescent & crescent, Lane slices, Lane rows) const
  {
    // The CPU cannot predict which rows have open voxels. So it first collects some of them without a branch.
#ifdef __CUDA_ARCH__
    constexpr int mostCollected = 1;
#else
    constexpr int mostCollected = 64;
#endif
    Row open[mostCollected];
    int count = 0;
    const auto diameter = static_cast<T>(2 * std::sqrt(crescent.square));
    const auto paintCollected = [&]
    {
      for (int k = 0; k < Min(count, mostCollected); ++k)
        PaintEnds(crescent, open[k], diameter);
      count = 0;
    };
    const double gapX = Min(Max(0, crescent.low[0]), crescent.high[0]), leastX = weight[0] * gapX * gapX;
    for (int dz = crescent.low[2] + slices.first; dz <= crescent.high[2]; dz += slices.step)
    {
      const double inSlice = Bound(crescent.square) - weight[2] * dz * dz, mostInSlice = MostRoom(crescent, 2, dz);
      if (inSlice <= leastX)
        continue;
      const Steps reach = StepsIn(inSlice - leastX, 1);
      const int end = Min(crescent.high[1], reach.high);
      for (int dy = Max(crescent.low[1], reach.low) + rows.first; dy <= end; dy += rows.step)
      {
        const double room = inSlice - weight[1] * dy * dy;
        const Steps inRow = StepsIn(std::abs(room), 0);
        const int first = Max(crescent.low[0], inRow.low), last = Min(crescent.high[0], inRow.high);
        const Row row{ diameters + crescent.voxel + dy * space.Stride(1) + dz * space.Stride(2),
                       { first, last + 1 },
                       room,
                       Min(mostInSlice, MostRoom(crescent, 1, dy)) };
        if (crescent.isPeak)
          PaintAroundCover(crescent, dy, dz, row, diameter);
        else
        {
          open[count % mostCollected] = row;
          count +=
            int{ IsOpen(crescent, row, first) } | int{ IsOpen(crescent, row, last) } | int{ IsOpen(crescent, row, 0) };
          if (count == mostCollected)
            paintCollected();
        }
      }
    }
    paintCollected();
  }

  /** The neighbours hold the middle of a row, so this paints inwards from each end. */
  GPUDISTANCE_SHARED_INLINE void
  PaintEnds(const Crescent & crescent, const Row & row, T diameter) const
  {
    for (int dx = row.run.first; dx < Min(row.run.end, 0) && IsOpen(crescent, row, dx); ++dx)
      AtomicRaiseReal(row.middle[dx], diameter);
    for (int dx = row.run.end - 1; dx >= Max(row.run.first, 1) && IsOpen(crescent, row, dx); --dx)
      AtomicRaiseReal(row.middle[dx], diameter);
    if (row.run.Holds(0) && IsOpen(crescent, row, 0))
      AtomicRaiseReal(*row.middle, diameter);
  }

  GPUDISTANCE_SHARED_INLINE void
  PaintAroundCover(const Crescent & crescent, int dy, int dz, const Row & row, T diameter) const
  {
    Span held{ 0, 0 };
    if (crescent.coverBound > 0)
    {
      const double y = dy - crescent.cover[1], z = dz - crescent.cover[2];
      if (const double room = crescent.coverBound - weight[2] * z * z - weight[1] * y * y; room > 0)
      {
        const Steps inRow = StepsIn(room, 0);
        held = { crescent.cover[0] + inRow.low, crescent.cover[0] + inRow.high + 1 };
      }
    }
    for (int dx = row.run.first; dx < Min(row.run.end, held.first); ++dx)
      AtomicRaiseReal(row.middle[dx], diameter);
    for (int dx = Max(row.run.first, held.end); dx < row.run.end; ++dx)
      AtomicRaiseReal(row.middle[dx], diameter);
  }

  /** Lists a large ball for PaintLargeBallsTask, and returns whether the list had room. */
  GPUDISTANCE_SHARED_INLINE bool
  TryToList(const Crescent & crescent) const
  {
    constexpr int fewestSlices = 32;
    if (crescent.coverBound > 0 || crescent.high[2] - crescent.low[2] < fewestSlices)
      return false;
    const Counter place = AtomicAdd(large->count, 1);
    if (place < LargeBalls::Capacity)
      large->voxels[place] = crescent.voxel;
    return place < LargeBalls::Capacity;
  }
};

/** Sets the squares outside the object to 0. An item is a stretch of a row. */
struct ClearOutsideTask
{
  static constexpr int Lanes = WordBits;

  Rows rows;
  const std::uint32_t * object;
  double * squares;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    const auto clear = [&](std::int64_t voxel, bool isInside)
    {
      if (!isInside)
        squares[voxel] = 0;
    };
    VisitStretch(rows, item, lane, { object }, clear);
  }
};

/** An item is a word of centres. */
template <typename T>
struct PaintBallsTask : BallPainter<T>
{
  static constexpr int Lanes = WordBits;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, [[maybe_unused]] Lane lane) const
  {
    const std::uint32_t centres = this->object[item];
    if (centres == 0)
      return;
    const WordOfRow word(this->space.rows, item);
    int at[3];
    this->space.Locate(word.row, at);
    Crescent crescent{};
    const auto prepare = [&](int k)
    {
      at[0] = word.x + k;
      if (!this->Cut(word.row, at, crescent))
        return false;
      if (!crescent.isPeak)
        return true;
      this->LookFurther(crescent);
      return !this->TryToList(crescent);
    };
#ifdef __CUDA_ARCH__
    // A thread paints a small crescent alone. The warp shares each larger one, as slices of 8 rows.
    constexpr int mostRowsAlone = 32, rowLanes = 8;
    bool isOpen = (centres >> lane.first & 1) != 0 && prepare(lane.first);
    if (isOpen && std::int64_t{ crescent.high[1] - crescent.low[1] + 1 } * (crescent.high[2] - crescent.low[2] + 1) <=
                    mostRowsAlone)
    {
      this->Paint(crescent, { 0, 1 }, { 0, 1 });
      isOpen = false;
    }
    for (std::uint32_t left = __ballot_sync(~0U, isOpen); left != 0; left &= left - 1)
    {
      std::uint64_t words[sizeof(Crescent) / sizeof(std::uint64_t)];
      std::memcpy(words, &crescent, sizeof(words));
      for (std::uint64_t & part : words)
        part = __shfl_sync(~0U, part, TrailingZeros(left));
      Crescent shared;
      std::memcpy(&shared, words, sizeof(words));
      const int across = shared.low[2] == shared.high[2] ? Lanes : rowLanes;
      this->Paint(shared, { lane.first / across, Lanes / across }, { lane.first % across, across });
    }
#else
    for (std::uint32_t left = centres; left != 0; left &= left - 1)
      if (prepare(TrailingZeros(left)))
        this->Paint(crescent, { 0, 1 }, { 0, 1 });
#endif
  }
};

/** An item is one part of a listed ball. */
template <typename T>
struct PaintLargeBallsTask : BallPainter<T>
{
  static constexpr int Lanes = 128;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    // Consecutive items are different balls, which spreads the parts of a few balls over all the threads.
    const std::int64_t number = item % LargeBalls::Capacity;
    if (static_cast<Counter>(number) >= this->large->count)
      return;
    const std::int64_t voxel = this->large->voxels[number], row = voxel / this->space.size[0];
    int at[3] = { static_cast<int>(voxel - row * this->space.size[0]) };
    this->space.Locate(row, at);
    Crescent crescent{};
    this->Cut(row, at, crescent);
    this->Paint(crescent, { static_cast<int>(item / LargeBalls::Capacity), LargeBalls::Parts }, lane);
  }
};
} // namespace gpudistance

#endif
