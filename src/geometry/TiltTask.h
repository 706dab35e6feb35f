// Finds each voxel's nearest site where only y and z are sheared, as under a tilted gantry. Each slice is transformed
// on its own, with the usual pass along y. A voxel then looks into every slice within its reach. Its foot in a slice
// lies between two rows, a share `t` of the way from one to the next. The squared distance minus the squared position
// is concave along y, so the rows' squares `a` and `b` give a lower bound, `(1 - t) a + t b - t (1 - t)`, which is
// exact if both have the same site. Otherwise the best row lies between theirs. So a quick sweep finds the slice with
// the least bound, that slice is searched, and only seldom can another slice still win.
#ifndef gpudistance_geometry_TiltTask_h
#define gpudistance_geometry_TiltTask_h

#include "geometry/Search.h"

namespace gpudistance
{
/** Inside this task, squares are in units of a step along y. An item is a word. */
template <typename T>
struct TiltTask : SearchState
{
  static constexpr int Lanes = WordBits;

  /** Three images with `padding` more rows at both ends of each slice, where the feet may fall. They hold the squares
   * along x in units of its own step, the squares within the slice, and the row that gives them. */
  const T * alongRow;
  const T * inSlice;
  const std::int32_t * bestRow;
  int padding;
  /** No site that is more slices away than this can win. */
  int reach;
  /** The unit of the squares, and in that unit the cost of one step along x and of one across the slices. */
  double unit;
  double weightX;
  double weightZ;
  /** How many rows a foot moves for each slice. */
  double slant;

  /** Where a row of voxels has its feet in one slice. */
  struct Foot
  {
    /** The row before the foot, and the linear index of that row's voxel at x = 0. */
    int row;
    std::int64_t cell;
    double t;
    double across;
  };

  /** `firstSlice` counts through the batch. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Foot
  FootIn(std::int64_t firstSlice, int slice, int y, int z) const
  {
    const double dz = z - slice + (sites.axis == 2 ? 0.5 : 0), shift = slant * dz + (sites.axis == 1 ? 0.5 : 0);
    const int whole = static_cast<int>(shift + padding) - padding, row = y + padding + whole;
    return { row,
             ((firstSlice + slice) * (space.size[1] + 2 * padding) + row) * space.size[0],
             shift - whole,
             weightZ * dz * dz };
  }

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    // Consecutive items follow a normal of the slices, so that their feet share the cache.
    const std::int64_t column = item / space.size[2], line = column / space.rows.words, image = line / space.size[1];
    const auto z = static_cast<int>(item - column * space.size[2]),
               w = static_cast<int>(column - line * space.rows.words);
    const auto drift = static_cast<std::int64_t>(slant * z);
    const auto y = static_cast<int>(((line - drift) % space.size[1] + space.size[1]) % space.size[1]);
    const std::int64_t firstSlice = image * space.size[2], row = (firstSlice + z) * space.size[1] + y;
    const std::uint32_t own = (wanted[row * space.rows.words + w] & space.rows.Valid(w)) >> lane.first;
    const int x = w * WordBits + lane.first;
#ifdef __CUDA_ARCH__
    if ((own & 1) != 0)
      Solve<1>(firstSlice, x, y, z, own, 1);
#else
    if (own != 0 && x + WordBits <= space.size[0])
      Solve<WordBits>(firstSlice, x, y, z, own, std::integral_constant<int, WordBits>());
    else if (own != 0)
      Solve<WordBits>(firstSlice, x, y, z, own, space.size[0] - x);
#endif
  }

  /** Solves those of `count` voxels along x whose bits are set in `own`. */
  template <int VMost, typename TCount>
  GPUDISTANCE_SHARED_INLINE void
  Solve(std::int64_t firstSlice, int x, int y, int z, std::uint32_t own, TCount count) const
  {
    const std::int64_t voxel = ((firstSlice + z) * space.size[1] + y) * space.size[0] + x;
    // For each voxel: the least bound, its slice, and the second least bound. The known square counts as a bound.
    T least[VMost], slices[VMost], second[VMost];
    for (int k = 0; k < count; ++k)
    {
      least[k] = (own >> k & 1) != 0 ? static_cast<T>(squares[voxel + k] / unit) : 0;
      slices[k] = -1;
      second[k] = NoSite<T>();
    }
    const Span near{ Max(0, z - reach), Min(space.size[2], z + reach + 1) };
    T unseen = NoSite<T>();
    for (int direction = -1; direction <= 1; direction += 2)
      for (int slice = z + Max(0, direction); near.Holds(slice); slice += direction)
      {
        const Foot foot = FootIn(firstSlice, slice, y, z);
        const auto t = static_cast<T>(foot.t), rest = static_cast<T>(1 - foot.t), across = static_cast<T>(foot.across);
        const T constant = across - t * rest, number = static_cast<T>(slice);
        const T *const before = inSlice + foot.cell + x, *const after = before + space.size[0];
        // Compilers vectorise these loops only one by one. Without a site, a bound is infinite or NaN, and loses.
        T bounds[VMost];
        for (int k = 0; k < count; ++k)
        {
          bounds[k] = rest * before[k] + t * after[k] + constant;
          second[k] = Min(second[k], Max(bounds[k], least[k]));
        }
        for (int k = 0; k < count; ++k)
          slices[k] += (number - slices[k]) * (bounds[k] < least[k] ? T{ 1 } : T{});
        for (int k = 0; k < count; ++k)
          least[k] = Min(least[k], bounds[k]);
        int open = 0;
        for (int k = 0; k < count; ++k)
          open += across < least[k] ? 1 : 0;
        if (open == 0)
        {
          unseen = Min(unseen, static_cast<T>(weightZ * (std::abs(slice - z) + 0.5) * (std::abs(slice - z) + 0.5)));
          break;
        }
      }
    for (int k = 0; k < count; ++k)
      if (slices[k] >= 0 && (own >> k & 1) != 0)
        Settle(firstSlice, { x + k, y, z }, near, static_cast<int>(slices[k]), Min(second[k], unseen));
  }

  /** Searches the `favourite` slice, and then the others, unless all their bounds are at least `rival`. */
  GPUDISTANCE_SHARED_INLINE void
  Settle(std::int64_t firstSlice, const int (&at)[3], Span near, int favourite, T rival) const
  {
    const std::int64_t voxel = ((firstSlice + at[2]) * space.size[1] + at[1]) * space.size[0] + at[0];
    const std::int64_t length = space.size[0];
    double best = squares[voxel] / unit, gap = 0;
    std::int64_t row = -1;
    const auto search = [&](int slice)
    {
      const Foot foot = FootIn(firstSlice, slice, at[1], at[2]);
      const std::int64_t cell = foot.cell + at[0];
      if (slice != favourite &&
          !((1 - foot.t) * inSlice[cell] + foot.t * (inSlice[cell + length] - (1 - foot.t)) + foot.across < best))
        return;
      const int one = bestRow[cell], other = bestRow[cell + length];
      for (int j = Min(one, other); j <= Max(one, other); ++j)
      {
        const double square = alongRow[cell + (j - foot.row) * length], dy = foot.row - j + foot.t;
        if (const double cost = weightX * square + dy * dy + foot.across; cost < best)
        {
          best = cost;
          gap = square;
          row = (firstSlice + slice) * space.size[1] + j - padding;
        }
      }
    };
    search(favourite);
    for (int slice = near.first; slice < near.end && rival < best; ++slice)
      if (const double dz = std::abs(slice - at[2]) - 0.5; slice != favourite && (dz < 0 || weightZ * dz * dz < best))
        search(slice);
    if (row < 0)
      return;
    squares[voxel] = Min(squares[voxel], best * unit);
    if (nearest == nullptr)
      return;
    const int steps = static_cast<int>(std::lround(std::sqrt(gap))), lower = at[0] - steps;
    const bool isLower =
      lower >= 0 && (sites.bits[row * space.rows.words + lower / WordBits] >> lower % WordBits & 1) != 0;
    nearest[voxel] = row * length + (isLower ? lower : at[0] + steps);
  }
};
} // namespace gpudistance

#endif
