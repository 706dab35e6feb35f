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

/** Its bound is the square of the distance under which it holds a voxel. */
struct Ball
{
  int centre[3];
  double bound;
};

/** What a ball must write: the voxels in a box that none of its covers holds. All lie relative to its centre. */
struct Crescent
{
  static constexpr int MostCovers = 6;

  std::int64_t voxel;
  double square;
  int low[3];
  int high[3];
  int count;
  Ball covers[MostCovers];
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
  /** The squared radii, which are defined in the object. */
  const double * squares;
  /** These start as 0. */
  T * diameters;
  LargeBalls * large;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE static double
  Bound(double square)
  {
    return square * (BallShare * BallShare);
  }

  /** Returns the most steps along an axis whose square stays under `room`, which must be positive. Thanks to
   * BallShare, no voxel lies on a ball's very edge. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE int
  StepsIn(double room, int axis) const
  {
    return static_cast<int>(Min<double>(std::sqrt(room * inverse[axis]), 2 * MaximumSide));
  }

  /** Adds the ball at an offset to the covers, if that ball lies in the object and is the greater one. */
  GPUDISTANCE_SHARED_INLINE bool
  TryCover(Crescent & crescent, std::int64_t row, int x, int dx, int dy, int dz) const
  {
    const std::int64_t shift = dx + dy * space.Stride(1) + dz * space.Stride(2);
    const std::int64_t word = (row + dy + std::int64_t{ dz } * space.size[1]) * space.rows.words + ((x + dx) >> 5);
    if ((object[word] >> ((x + dx) & (WordBits - 1)) & 1) == 0)
      return false;
    const double square = squares[crescent.voxel + shift];
    if (square < crescent.square || (square == crescent.square && shift <= 0))
      return false;
    crescent.covers[crescent.count++] = { { dx, dy, dz }, Bound(square) };
    return true;
  }

  /** Finds the crescent of the ball at `at` in a row. Returns false if it has no voxels. */
  GPUDISTANCE_SHARED_INLINE bool
  Cut(std::int64_t row, const int (&at)[3], Crescent & crescent) const
  {
    crescent.voxel = row * space.size[0] + at[0];
    crescent.square = squares[crescent.voxel];
    crescent.count = 0;
    const double bound = Bound(crescent.square);
    double nearest = 0;
    for (int axis = 0; axis < 3; ++axis)
    {
      // If the object fills the image, each voxel writes its own infinity.
      const bool isFinite = bound < NoSite<double>();
      int ends[2] = { isFinite ? at[axis] : 0, isFinite ? space.size[axis] - 1 - at[axis] : 0 };
      for (int side = 0; side < 2; ++side)
        if (const int step = 2 * side - 1;
            ends[side] > 0 &&
            TryCover(crescent, row, at[0], axis == 0 ? step : 0, axis == 1 ? step : 0, axis == 2 ? step : 0))
        {
          // A voxel that is further this way than the plane has more room in the neighbour than in this ball.
          const double plane = 0.5 + 0.5 * (bound - crescent.covers[crescent.count - 1].bound) * inverse[axis];
          constexpr int farthest = 4 * MaximumSide;
          ends[side] = Min(ends[side], static_cast<int>(Max<double>(plane, -farthest) + (farthest + 1e-6)) - farthest);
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
      const int reach = StepsIn(bound, axis);
      crescent.low[axis] = Max(crescent.low[axis], -reach);
      crescent.high[axis] = Min(crescent.high[axis], reach);
    }
    return true;
  }

  /** On the skeleton of a slanted plate, many balls are greater than their six neighbours. Looks for a cover in ever
   * larger boxes, for as long as that is quicker than writing the whole ball. */
  GPUDISTANCE_SHARED_INLINE void
  LookFurther(std::int64_t row, int x, Crescent & crescent) const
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
          for (int dx = low[0]; dx <= high[0] && crescent.count < Crescent::MostCovers; ++dx)
            TryCover(crescent, row, x, dx, dy, dz);
      if (crescent.count > 0 || Max(high[0] - low[0], Max(high[1] - low[1], high[2] - low[2])) < look)
        return;
    }
  }

  /** Writes a share of the crescent's slices, and in each a share of the rows. */
  GPUDISTANCE_SHARED_INLINE void
  Paint(const Crescent & crescent, Lane slices, Lane rows) const
  {
    const auto diameter = static_cast<T>(2 * std::sqrt(crescent.square));
    const double gapX = Max(0, Max(crescent.low[0], -crescent.high[0])), leastX = weight[0] * gapX * gapX;
    for (int dz = crescent.low[2] + slices.first; dz <= crescent.high[2]; dz += slices.step)
    {
      const double inSlice = Bound(crescent.square) - weight[2] * dz * dz;
      if (inSlice <= leastX)
        continue;
      const int reach = StepsIn(inSlice - leastX, 1);
      for (int dy = Max(crescent.low[1], -reach) + rows.first; dy <= Min(crescent.high[1], reach); dy += rows.step)
        PaintRow(crescent, dy, dz, inSlice - weight[1] * dy * dy, diameter);
    }
  }

  GPUDISTANCE_SHARED_INLINE void
  PaintRow(const Crescent & crescent, int dy, int dz, double room, T diameter) const
  {
    if (room <= 0)
      return;
    const int reach = StepsIn(room, 0);
    int first = Max(crescent.low[0], -reach), last = Min(crescent.high[0], reach);
    // The covers shorten the run from its ends. Of those that lie wholly inside it, the widest makes a hole.
    Span hole{ 0, 0 };
    for (int k = 0; k < crescent.count && first <= last; ++k)
    {
      const Ball & cover = crescent.covers[k];
      const double y = dy - cover.centre[1], z = dz - cover.centre[2];
      const double left = cover.bound - weight[2] * z * z - weight[1] * y * y;
      const double furthest = Max(last - cover.centre[0], cover.centre[0] - first);
      if (weight[0] * furthest * furthest < left)
        return;
      if (left <= 0)
        continue;
      const int steps = StepsIn(left, 0);
      const Span held{ cover.centre[0] - steps, cover.centre[0] + steps + 1 };
      if (held.first <= first)
        first = Max(first, held.end);
      else if (held.end > last)
        last = Min(last, held.first - 1);
      else if (held.end - held.first > hole.end - hole.first)
        hole = held;
    }
    T * const row = diameters + crescent.voxel + dy * space.Stride(1) + dz * space.Stride(2);
    for (int dx = first; dx <= Min(last, hole.first - 1); ++dx)
      AtomicRaiseReal(row[dx], diameter);
    for (int dx = Max(first, hole.end); dx <= last; ++dx)
      AtomicRaiseReal(row[dx], diameter);
  }

  /** Lists a large ball for PaintLargeBallsTask, and returns whether the list had room. */
  GPUDISTANCE_SHARED_INLINE bool
  TryToList(const Crescent & crescent) const
  {
    constexpr int fewestSlices = 32;
    if (crescent.count > 0 || crescent.high[2] - crescent.low[2] < fewestSlices)
      return false;
    const Counter place = AtomicAdd(large->count, 1);
    if (place < LargeBalls::Capacity)
      large->voxels[place] = crescent.voxel;
    return place < LargeBalls::Capacity;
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
    Crescent crescent;
    const auto prepare = [&](int k)
    {
      at[0] = word.x + k;
      if (!this->Cut(word.row, at, crescent))
        return false;
      if (crescent.count == 0)
        this->LookFurther(word.row, at[0], crescent);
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
    Crescent crescent;
    this->Cut(row, at, crescent);
    this->Paint(crescent, { static_cast<int>(item / LargeBalls::Capacity), LargeBalls::Parts }, lane);
  }
};
} // namespace gpudistance

#endif
