// Finds each voxel's nearest site for any angles and steps, by a search through a tree of rows. The leaves are the
// image's rows. Each level joins pairs of rows along y or along z, and keeps the OR of their bits with its links (see
// steps/SiteBits.h). Two bit scans then give the nearest site along x in all of a node's rows, which with the node's
// extent in y and z bounds its cost from below. The search takes the nearer child first, and skips a node that cannot
// win. It needs no stack: one bit for each level says whether the other child is still to come.
//
// The voxels that are nearest to one site form a convex cell. So the CPU searches for a word's first and last voxel,
// and halves the stretch between two voxels only as long as their sites differ.
#ifndef gpudistance_geometry_RowSearchTask_h
#define gpudistance_geometry_RowSearchTask_h

#include "geometry/Search.h"

namespace gpudistance
{
struct RowLevel
{
  /** The level's first row among those of the tree. */
  std::int64_t first;
  /** Its number of rows along y and z, and the logarithm of how many of the image's rows each holds. */
  int size[2];
  int shift[2];

  /** Returns the tree's row that holds the image's row at `y` and `z`. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  RowAt(std::int64_t item, int y, int z) const
  {
    return first + (item * size[1] + (z >> shift[1])) * size[0] + (y >> shift[0]);
  }
};

/** Computes a level's bits from the level below. An item is a word. */
struct JoinRowsTask
{
  static constexpr int Lanes = 1;

  RowLevel below;
  RowLevel level;
  int words;
  std::uint32_t * bits;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const std::int64_t row = item / words, slice = row / level.size[0], w = item - row * words;
    int at[2] = { static_cast<int>(row - slice * level.size[0]) << level.shift[0],
                  static_cast<int>(slice % level.size[1]) << level.shift[1] };
    const auto read = [&] { return bits[below.RowAt(slice / level.size[1], at[0], at[1]) * words + w]; };
    const std::uint32_t own = read();
    const int axis = level.shift[0] > below.shift[0] ? 0 : 1;
    at[axis] += 1 << below.shift[axis];
    bits[level.first * words + item] = own | (at[axis] >> below.shift[axis] < below.size[axis] ? read() : 0);
  }
};

/** An item is a word. */
struct RowSearchTask : SearchState
{
  static constexpr int Lanes = WordBits;
  static constexpr int MostLevels = 49;

  /** Costs that differ by less than this share are a tie, since rounding may have parted them. */
  static constexpr double TieWidth = 4e-15;

  /** The tree's rows. */
  const std::uint32_t * bits;
  const Links * links;
  int top;
  RowLevel levels[MostLevels];
  /** The cells are convex unless the costs depend on the direction or on the voxel. */
  bool hasConvexCells = false;

  /** Where a site is marked. Without a site, x is -1. */
  struct Mark
  {
    int x = -1;
    int y = 0;
    int z = 0;
  };

  struct Query
  {
    std::int64_t item;
    std::int64_t voxel;
    int at[3];
    double best;
    /** The best site's voxel, or -1. */
    std::int64_t nearest;
    /** The best site, if this task has found it. */
    Mark mark;
  };

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, [[maybe_unused]] Lane lane) const
  {
    std::uint32_t own = wanted[item];
    if (own == 0)
      return;
    const WordOfRow word(space.rows, item);
    own &= space.rows.Valid(word.x / WordBits);
    Query start{};
    start.item = space.Locate(word.row, start.at);
    start.at[0] = word.x;
    start.voxel = word.voxel;
    if (hasConvexCells && own != 0)
      own = InReach(start, own);
#ifdef __CUDA_ARCH__
    __syncwarp(); // Every lane has read the word's costs before any writes its own.
    if ((own >> lane.first & 1) != 0)
      Solve(start, lane.first, {}, {}, true);
#else
    if (own == 0)
      return;
    const int first = TrailingZeros(own), last = WordBits - 1 - LeadingZeros(own);
    const Mark before = Solve(start, first, {}, {}, true);
    if (last > first)
      SolveBetween(start, own, { first + 1, last }, before, Solve(start, last, before, {}, true));
#endif
  }

#ifndef __CUDA_ARCH__
  /** Solves a word's `own` voxels in a span, given the sites of the solved voxels on both sides. */
  void
  SolveBetween(const Query & start, std::uint32_t own, Span span, Mark before, Mark after) const
  {
    own &= (1U << span.end) - (1U << Min(span.first, span.end));
    if (own == 0)
      return;
    if (hasConvexCells && before.x >= 0 && before.x == after.x && before.y == after.y && before.z == after.z)
    {
      for (; own != 0; own &= own - 1)
        Solve(start, TrailingZeros(own), before, {}, false);
      return;
    }
    const std::uint32_t upper = own & ~0U << (span.first + span.end) / 2;
    const int middle = upper != 0 ? TrailingZeros(upper) : WordBits - 1 - LeadingZeros(own);
    const Mark found = Solve(start, middle, before, after, true);
    SolveBetween(start, own, { span.first, middle }, before, found);
    SolveBetween(start, own, { middle + 1, span.end }, found, after);
  }
#endif

  /** Returns those of a word's voxels that a site may lower. No voxel is nearer to a site than the one in the middle
   * is, less its distance from that one. So where the costs are limited, one search rules out most words. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint32_t
  InReach(Query middle, std::uint32_t own) const
  {
    // This many voxels repay the search.
    constexpr int fewest = 8;
    double highest = 0;
    for (std::uint32_t left = own; left != 0; left &= left - 1)
      highest = Max(highest, squares[middle.voxel + TrailingZeros(left)]);
    const int first = TrailingZeros(own), last = WordBits - 1 - LeadingZeros(own), half = (first + last) / 2;
    const double limit = std::sqrt(highest) * (1 + 1e-9), step = space.step[0][0];
    if (CountBits(own) < fewest || !(limit < NoSite<double>()))
      return own;
    middle.at[0] += half;
    middle.best = (limit + (last - half) * step) * (limit + (last - half) * step) * (1 + 1e-9);
    middle.nearest = -1;
    Walk(middle);
    const double clear = (std::sqrt(middle.best) - limit) / step;
    for (int k = first; k <= last; ++k)
      own &= std::abs(k - half) < clear ? ~(1U << k) : ~0U;
    return own;
  }

  /** Solves the word's voxel `k`, and returns its site. It first tries two guesses, and then searches if it `walks`. */
  GPUDISTANCE_SHARED_INLINE Mark
  Solve(Query query, int k, Mark guess, Mark otherGuess, bool walks) const
  {
    query.at[0] += k;
    query.voxel += k;
    query.best = squares[query.voxel];
    query.nearest = nearest != nullptr ? nearest[query.voxel] : -1;
    if (guess.x >= 0)
      Try(query, guess.x, guess.y, guess.z);
    if (otherGuess.x >= 0)
      Try(query, otherGuess.x, otherGuess.y, otherGuess.z);
    if (walks)
      Walk(query);
    squares[query.voxel] = query.best;
    if (nearest != nullptr)
      nearest[query.voxel] = query.nearest;
    return query.mark;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  MayWin(const Query & query, double bound) const
  {
    return bound < (query.nearest >= 0 ? query.best * (1 + TieWidth) : query.best);
  }

  /** Returns the lengths along one axis of the offsets from the sites that are marked from `first` to `last`. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Interval
  Lengths(const Query & query, int axis, int first, int last) const
  {
    const bool isGrey = sites.grey.pixels != nullptr;
    const double least = axis != sites.axis || isGrey ? 0 : 0.5, most = axis != sites.axis ? 0 : isGrey ? 1 : 0.5;
    return { space.Length(axis, query.at[axis] - last + least), space.Length(axis, query.at[axis] - first + most) };
  }

  /** Returns by how much the least square of some lengths along an axis falls if they are half a step shorter. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  Saving(int axis, Interval lengths) const
  {
    const double step = lengths.low > 0 ? space.step[axis][1] : space.step[axis][0];
    return measuresToFaces ? Max(0.0, step * (lengths.Gap() - step / 4)) : 0;
  }

  /** What a node's extent in y and z adds to the cost of each of its sites. */
  struct NodeView
  {
    std::int64_t word;
    double across;
    /** What measuring to a face across y or z saves. */
    double saving;
    Interval alongRow;
    /** The cost falls along the row as far as this mark, and rises from the next one on. */
    int turn;
  };

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE NodeView
  View(const Query & query, int level, int y, int z) const
  {
    const RowLevel & own = levels[level];
    const Interval alongY = Lengths(query, 1, y, Min(space.size[1], y + (1 << own.shift[0])) - 1);
    const Interval alongZ = Lengths(query, 2, z, Min(space.size[2], z + (1 << own.shift[1])) - 1);
    const Metric & angles = space.angles;
    NodeView view{ own.RowAt(query.item, y, z) * space.rows.words,
                   angles.Sum(0, alongY.Plus(angles.yz, alongZ).Gap(), alongZ.Gap()),
                   Max(Saving(1, alongY), Saving(2, alongZ)),
                   {},
                   query.at[0] };
    if (angles.xy != 0 || angles.xz != 0)
    {
      view.alongRow = view.alongRow.Plus(angles.xy, alongY).Plus(angles.xz, alongZ);
      const double middle = (view.alongRow.low + view.alongRow.high) / 2;
      const double turn = query.at[0] + (sites.axis == 0 ? 0.5 : 0) + middle / space.step[0][middle < 0 ? 1 : 0];
      view.turn = static_cast<int>(Min<double>(Max(turn + 1, 0.0), space.size[0])) - 1;
    }
    return view;
  }

  /** Returns the row's nearest mark from `x` on, in a `direction` of 1 or -1. Without one, the result is off the row.
   */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE int
  NextMark(const NodeView & view, int x, int direction) const
  {
    if (!IsInRow(x))
      return x;
    const std::int64_t word = view.word + (x >> 5);
    const Gaps gaps = GapsInWord(bits[word], links[word], x);
    return direction > 0 ? x + gaps.after : x - gaps.before;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  IsInRow(int x) const
  {
    return static_cast<unsigned int>(x) < static_cast<unsigned int>(space.size[0]);
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  BoundAt(const Query & query, const NodeView & view, int x) const
  {
    const Interval lengths = Lengths(query, 0, x, x).Plus(1, view.alongRow);
    const double gap = lengths.Gap();
    return IsInRow(x) ? view.across + gap * gap - Max(view.saving, Saving(0, lengths)) : NoSite<double>();
  }

  /** Returns at most the cost of any site in the node that starts at the image's row (y, z). */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE double
  Bound(const Query & query, int level, int y, int z) const
  {
    if (y >= space.size[1] || z >= space.size[2])
      return NoSite<double>();
    const NodeView view = View(query, level, y, z);
    if (!MayWin(query, view.across - view.saving))
      return view.across - view.saving;
    return Min(BoundAt(query, view, NextMark(view, view.turn, -1)),
               BoundAt(query, view, NextMark(view, view.turn + 1, 1)));
  }

  GPUDISTANCE_SHARED_INLINE void
  Walk(Query & query) const
  {
    int level = top, y = 0, z = 0;
    std::uint64_t waiting = 0;
    for (double bound = Bound(query, level, y, z);;)
    {
      while (level > 0 && MayWin(query, bound))
      {
        int otherY = y, otherZ = z;
        Sibling(--level, otherY, otherZ);
        const double own = Bound(query, level, y, z), other = Bound(query, level, otherY, otherZ);
        waiting |= std::uint64_t{ MayWin(query, Max(own, other)) } << level;
        y = other < own ? otherY : y;
        z = other < own ? otherZ : z;
        bound = Min(own, other);
      }
      if (MayWin(query, bound))
        SearchRow(query, y, z);
      if (waiting == 0)
        return;
      while ((waiting >> level & 1) == 0)
        ++level;
      waiting &= waiting - 1;
      y &= -(1 << levels[level].shift[0]);
      z &= -(1 << levels[level].shift[1]);
      Sibling(level, y, z);
      bound = Bound(query, level, y, z);
    }
  }

  GPUDISTANCE_SHARED_INLINE void
  Sibling(int level, int & y, int & z) const
  {
    const RowLevel & own = levels[level];
    const bool alongY = levels[level + 1].shift[0] > own.shift[0];
    y ^= alongY ? 1 << own.shift[0] : 0;
    z ^= alongY ? 0 : 1 << own.shift[1];
  }

  /** Mostly the first mark on each side is the best. But a grey crossing may lie further off than its bound. */
  GPUDISTANCE_SHARED_INLINE void
  SearchRow(Query & query, int y, int z) const
  {
    const NodeView view = View(query, 0, y, z);
    for (int direction = -1; direction <= 1; direction += 2)
      for (int x = NextMark(view, view.turn + Max(0, direction), direction); MayWin(query, BoundAt(query, view, x));
           x = NextMark(view, x + direction, direction))
        Try(query, x, y, z);
  }

  GPUDISTANCE_SHARED_INLINE void
  Try(Query & query, int x, int y, int z) const
  {
    const std::int64_t row = levels[0].RowAt(query.item, y, z), mark = row * space.size[0] + x;
    const Fractions place = sites.At(mark);
    const auto offset = [&](int axis, int position)
    {
      const int whole = query.at[axis] - position;
      return axis != sites.axis ? whole : whole >= 0 ? whole + place.behind : whole + 1 - place.ahead;
    };
    const double cost =
      measuresToFaces ? BoundAt(query, View(query, 0, y, z), x) : space.Cost(offset(0, x), offset(1, y), offset(2, z));
    if (!MayWin(query, cost) || (ownLabels.pixels.data != nullptr && !TouchesLabel(mark, query.voxel)))
      return;
    if (nearest != nullptr)
    {
      const std::int64_t voxel = sites.axis >= 0 && IsOwner(mark - sites.stride) ? mark - sites.stride : mark;
      if (query.nearest < 0 || cost * (1 + TieWidth) < query.best || Rank(voxel) < Rank(query.nearest))
        query.nearest = voxel;
    }
    query.best = Min(query.best, cost);
    query.mark = { x, y, z };
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  TouchesLabel(std::int64_t mark, std::int64_t voxel) const
  {
    const std::uint64_t own = ownLabels.AnyKey(voxel);
    return ownLabels.AnyKey(mark) == own || ownLabels.AnyKey(mark - sites.stride) == own;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  IsOwner(std::int64_t voxel) const
  {
    const std::int64_t row = voxel / space.size[0], x = voxel - row * space.size[0];
    return (owners[row * space.rows.words + x / WordBits] >> x % WordBits & 1) != 0;
  }

  /** Returns a number that grows with a voxel's linear index in the caller's image. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  Rank(std::int64_t voxel) const
  {
    int at[3];
    space.Locate(voxel / space.size[0], at);
    return voxel % space.size[0] * callersStride[0] + at[1] * callersStride[1] + at[2] * callersStride[2];
  }
};
} // namespace gpudistance

#endif
