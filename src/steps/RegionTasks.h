// The steps before and after the passes of a transform that has a region (see Region.h).
#ifndef gpudistance_steps_RegionTasks_h
#define gpudistance_steps_RegionTasks_h

#include "steps/Items.h"

namespace gpudistance
{
/** Fills the survey. An item is a piece of a slice. The GPU has a kernel of its own, which also lists the few rows. */
struct SurveyTask
{
  /** Larger pieces update the survey less often, and smaller pieces are shared out more evenly. */
  static constexpr int WordsInPiece = 8192;

  Rows rows;
  const std::uint32_t * selected;
  int size[3];
  Survey * survey;
  FewRows * fewRows;

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE int
  RowsInPiece() const
  {
    return CeilDivide(WordsInPiece, rows.words);
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE int
  PiecesInSlice() const
  {
    return CeilDivide(size[1], RowsInPiece());
  }

  GPUDISTANCE_SHARED_INLINE void
  Record(int box, int axis, Span span) const
  {
    AtomicRaise(survey->boxes[box][axis][0], size[axis] - span.first);
    AtomicRaise(survey->boxes[box][axis][1], span.end);
  }

  void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const std::int64_t slice = item / PiecesInSlice();
    const auto firstRow = static_cast<int>(item % PiecesInSlice()) * RowsInPiece();
    const auto z = static_cast<int>(slice % size[2]);
    for (const int box : { 0, 1 })
    {
      Span x{ size[0], 0 }, y{ size[1], 0 };
      const std::uint32_t flip = box == 0 ? 0 : ~0U;
      for (int row = firstRow; row < Min(size[1], firstRow + RowsInPiece()); ++row)
      {
        const std::uint32_t * const words = selected + (slice * size[1] + row) * rows.words;
        const auto marked = [&](int w) { return (words[w] ^ flip) & rows.Valid(w); };
        std::uint32_t any = marked(rows.words - 1);
        for (int w = 0; w < rows.words - 1; ++w)
          any |= words[w] ^ flip;
        if (any == 0)
          continue;
        y = { Min(y.first, row), row + 1 };
        for (int w = 0; w < x.first; ++w)
          x.first = marked(w) != 0 ? w : x.first;
        for (int w = rows.words - 1; w >= x.end; --w)
          x.end = marked(w) != 0 ? w + 1 : x.end;
      }
      if (y.end == 0)
        continue;
      Record(box, 0, x);
      Record(box, 1, y);
      Record(box, 2, { z, z + 1 });
    }
  }
};

template <>
void
LaunchItems<SurveyTask>(const void * task, std::int64_t count, void * stream);

/** Writes the results of the columns that the second pass skips. An item is `rowsEach` consecutive rows. */
struct FillOutsideTask
{
  static constexpr int Lanes = WordBits;
  /** Enough items to fill a GPU, and few enough that they end at once where the region is the whole image. */
  static constexpr int MostItems = 16384;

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
    const Span nearX = region.Near(0), nearY = region.Near(1), workX = region.Work(0), workY = region.Work(1);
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
