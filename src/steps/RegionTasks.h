// The steps before and after the passes of a transform that has a region (see Region.h).
#ifndef gpudistance_steps_RegionTasks_h
#define gpudistance_steps_RegionTasks_h

#include "steps/Items.h"

namespace gpudistance
{
/** Which voxels a bounding box is of. */
enum class BoxOf : std::uint8_t
{
  Selected,
  Others,
  Everything
};

/** The bounding boxes of the selected voxels and of the others. */
struct Boxes
{
  Span spans[2][3] = { { { Nowhere, 0 }, { Nowhere, 0 }, { Nowhere, 0 } },
                       { { Nowhere, 0 }, { Nowhere, 0 }, { Nowhere, 0 } } };
  /** Not 0 if the voxels include a slice with a complete list of rows. */
  int hasFewRows = 0;

  GPUDISTANCE_SHARED_INLINE void
  Add(const Boxes & other)
  {
    for (int box = 0; box < 2; ++box)
      for (int axis = 0; axis < 3; ++axis)
        spans[box][axis] = spans[box][axis].With(other.spans[box][axis]);
    hasFewRows |= other.hasFewRows;
  }

  /** Widens one box to hold the words `w` of the rows `y` in a slice. */
  GPUDISTANCE_SHARED_INLINE void
  Add(int box, Span w, Span y, int z)
  {
    spans[box][0] = spans[box][0].With(w);
    spans[box][1] = spans[box][1].With(y);
    spans[box][2] = spans[box][2].With({ z, z + 1 });
  }
};

/** Finds the boxes in each piece of a slice, which is an item. The GPU has a kernel of its own, which also fills the
 * lists of rows if it is given any. Then each piece must be a whole slice. */
struct SurveyTask
{
  Rows rows;
  const std::uint32_t * selected;
  int size[3];
  int rowsInPiece;
  Boxes * pieces;
  FewRows * fewRows;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE int
  PiecesInSlice() const
  {
    return CeilDivide(size[1], rowsInPiece);
  }

  void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const std::int64_t slice = item / PiecesInSlice();
    const auto firstRow = static_cast<int>(item % PiecesInSlice()) * rowsInPiece;
    Boxes boxes;
    for (int row = firstRow; row < Min(size[1], firstRow + rowsInPiece); ++row)
    {
      const std::uint32_t * const words = selected + (slice * size[1] + row) * rows.words;
      const int last = rows.words - 1;
      std::uint32_t any = words[last], all = words[last] | ~rows.Valid(last);
      for (int w = 0; w < last; ++w)
      {
        any |= words[w];
        all &= words[w];
      }
      for (const int box : { 0, 1 })
        if (box == 0 ? any != 0 : all != ~0U)
        {
          // Only the words outside the box so far can widen it.
          const auto isInBox = [&](int w) { return words[w] != (box == 0 ? 0 : rows.Valid(w)); };
          Span x{ 0, rows.words };
          while (x.first < boxes.spans[box][0].first && !isInBox(x.first))
            ++x.first;
          while (x.end > boxes.spans[box][0].end && !isInBox(x.end - 1))
            --x.end;
          boxes.Add(box, x, { row, row + 1 }, static_cast<int>(slice % size[2]));
        }
    }
    pieces[item] = boxes;
  }
};

/** How a transform's extent follows from the boxes. */
struct ExtentRule
{
  /** The box that holds all the sites. A voxel that lies beyond `reach` from it along x or y is past the maximum
   * distance. The reach along z is 0. */
  BoxOf sites;
  int reach[3];
  /** The box outside which every distance is 0. */
  BoxOf nonzero;
  /** Along z, both boxes are widened to multiples of this. */
  int slicesTogether;
  /** A region that leaves at least this share of the passes' work is widened to the whole image. */
  float largestShare;
};

/** Joins the pieces' boxes, and writes the extent. There is one item, and the GPU has a kernel of its own. */
struct ExtentTask
{
  ExtentRule rule;
  int size[3];
  const Boxes * pieces;
  std::int64_t count;
  Extent * extent;

  GPUDISTANCE_SHARED_INLINE void
  Write(const Boxes & boxes) const
  {
    Extent found{ {}, true, boxes.hasFewRows != 0, {} };
    float share[3];
    for (int axis = 0; axis < 3; ++axis)
    {
      const auto along = [&](BoxOf which, int reach)
      {
        const Span exact = which == BoxOf::Selected ? boxes.spans[0][axis] : boxes.spans[1][axis];
        const int unit = axis == 2 ? rule.slicesTogether : 1;
        const Span box{ exact.first / unit * unit, CeilDivide(exact.end, unit) * unit }, whole{ 0, size[axis] };
        return which == BoxOf::Everything ? whole
               : box.end == 0             ? Span{ 0, reach < size[axis] ? 0 : size[axis] }
                                          : whole.Within({ box.first - reach, box.end + reach });
      };
      found.near[axis] = along(rule.sites, rule.reach[axis]);
      found.work[axis] = found.near[axis].Within(along(rule.nonzero, 0));
      share[axis] =
        static_cast<float>(Max(0, found.work[axis].end - found.work[axis].first)) / static_cast<float>(size[axis]);
    }
    // The second pass runs along all of z.
    found.isWhole = share[0] * share[1] * (1 + share[2]) / 2 >= rule.largestShare;
    for (int axis = 0; axis < 3 && found.isWhole; ++axis)
      found.work[axis] = found.near[axis] = { 0, size[axis] };
    *extent = found;
  }

  void
  operator()(std::int64_t /*item*/, Lane /*lane*/) const
  {
    Boxes boxes;
    for (std::int64_t piece = 0; piece < count; ++piece)
      boxes.Add(pieces[piece]);
    Write(boxes);
  }
};

template <>
void
LaunchItems<SurveyTask>(const void * task, std::int64_t count, void * stream);

template <>
void
LaunchItems<ExtentTask>(const void * task, std::int64_t count, void * stream);

/** Writes the results of the columns that the second pass skips. An item is `rowsEach` consecutive rows. */
struct FillOutsideTask
{
  static constexpr int Lanes = WordBits;
  /** Enough items to fill a GPU, and few enough that they end at once where the region is the whole image. */
  static constexpr int MostItems = 8192;

  Rows rows;
  Region region;
  std::int64_t rowsEach;
  /** The results, as a dense image of Float32 or Float64. */
  void * values;
  PixelType type;
  /** The result of a voxel that is past the maximum distance. */
  double far;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    if (type == PixelType::Float32)
      Fill<float>(item, lane);
    else
      Fill<double>(item, lane);
  }

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Fill(std::int64_t item, Lane lane) const
  {
    const Extent & extent = *region.extent;
    const Span nearX = extent.near[0], nearY = extent.near[1], workX = extent.work[0], workY = extent.work[1];
    if (workX.end - workX.first == region.size[0] && workY.end - workY.first == region.size[1])
      return;
    auto y = static_cast<int>(item * rowsEach % region.size[1]);
    for (std::int64_t row = item * rowsEach; row < Min(rows.count, (item + 1) * rowsEach); ++row)
    {
      T * const value = static_cast<T *>(values) + row * rows.length;
      int done = 0;
      const auto fillUpTo = [&](int word, T constant)
      {
        const int end = Max(done, Min(rows.length, word * WordBits));
        for (int x = done + lane.first; x < end; x += lane.step)
          value[x] = constant;
        done = end;
      };
      if (nearY.Holds(y))
      {
        fillUpTo(nearX.first, static_cast<T>(far));
        if (workY.Holds(y) && workX.first < workX.end)
        {
          fillUpTo(workX.first, 0);
          done = Min(rows.length, workX.end * WordBits);
        }
        fillUpTo(nearX.end, 0);
      }
      fillUpTo(rows.words, static_cast<T>(far));
      y = y + 1 < region.size[1] ? y + 1 : 0;
    }
  }
};
} // namespace gpudistance

#endif
