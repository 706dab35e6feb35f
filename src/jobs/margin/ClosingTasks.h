// The steps that take one label's box out of the image, and write its closing back.
#ifndef gpudistance_jobs_margin_ClosingTasks_h
#define gpudistance_jobs_margin_ClosingTasks_h

#include "geometry/Space.h"
#include "labels/LabelImage.h"
#include "steps/Items.h"
#include "steps/Values.h"

namespace gpudistance
{
/** A box of the image, and the same box with padding on each side. Along x, the padding is whole words. */
struct PaddedBox
{
  Rows rows;
  /** The box's first voxel in the image, and in the padded box. */
  int first[MaximumRank];
  int padding[MaximumRank];

  /** Writes a row's position in the box, and returns where its words start in the padded box. */
  GPUDISTANCE_SHARED_INLINE std::int64_t
  Locate(std::int64_t row, int * position) const
  {
    rows.Locate(row, position);
    std::int64_t padded = 0;
    for (int axis = rows.rank - 1; axis > 0; --axis)
      padded = padded * (rows.size[axis] + 2 * padding[axis]) + position[axis] + padding[axis];
    return padded * (rows.words + 2 * padding[0] / WordBits) + padding[0] / WordBits;
  }
};

/** Copies the box's bits into the padded bits. An item is a row. */
struct PadBoxTask : PaddedBox
{
  static constexpr int Lanes = 4;

  const std::uint32_t * bits;
  std::uint32_t * padded;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    int position[MaximumRank];
    const std::int64_t start = Locate(item, position);
    for (int w = lane.first; w < rows.words; w += lane.step)
      padded[start + w] = bits[item * rows.words + w];
  }
};

/** Gives a label the background voxels that its closing has filled. An item is a word of the box. */
struct ClaimFilledTask : PaddedBox
{
  static constexpr int Lanes = 4;

  /** The padded bits of the filled voxels. */
  const std::uint32_t * filled;
  /** The input and the output are dense, and the output holds the closings of the lower labels. */
  LabelImage input;
  void * output;
  std::uint64_t label;
  std::uint64_t background;
  /** The image in units of the radius, and how many voxels the ball reaches along its axes. */
  Space space;
  int reach[3];

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    const WordOfRow word(rows, item);
    int at[MaximumRank] = {};
    std::uint32_t left =
      filled[Locate(word.row, at) + word.x / WordBits] & rows.Valid(word.x / WordBits) & lane.OwnBits();
    if (left == 0)
      return;
    at[0] = word.x;
    std::int64_t start = 0;
    for (int axis = 0; axis < rows.rank; ++axis)
      start += (at[axis] += first[axis]) * input.pixels.stride[axis];
    for (; left != 0; left &= left - 1)
    {
      const int k = TrailingZeros(left);
      VisitPixelBits(input.pixels.type,
                     [&](auto zero) {
                       this->template Claim<decltype(zero)>(start + k, { at[0] + k, at[1], at[2] });
                     });
    }
  }

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Claim(std::int64_t voxel, const int (&at)[3]) const
  {
    T & out = static_cast<T *>(output)[voxel];
    if (input.Key<T>(voxel) == background &&
        (out == background || out == static_cast<const T *>(input.pixels.data)[voxel] || IsNearer(voxel, at, out)))
      out = static_cast<T>(label);
  }

  /** Both labels have a voxel within the ball. Looks for them in ever larger boxes. */
  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  IsNearer(std::int64_t voxel, const int (&at)[3], T rival) const
  {
    // A label must be nearer by more than rounding can explain.
    constexpr double shareToBeat = 1 - 1e-12;
    double own = NoSite<double>(), other = own;
    for (int divisor = 8; divisor > 0 && Min(own, other) * (4 * divisor * divisor) > 1; divisor /= 2)
    {
      Span spans[3];
      for (int axis = 0; axis < 3; ++axis)
      {
        const int steps = reach[axis] / divisor;
        spans[axis] =
          steps == 0 ? Span{ 0, 1 } : Span{ Max(-steps, -at[axis]), Min(steps + 1, space.size[axis] - at[axis]) };
      }
      for (int z = spans[2].first; z < spans[2].end; ++z)
        for (int y = spans[1].first; y < spans[1].end; ++y)
          for (int x = spans[0].first; x < spans[0].end; ++x)
            if (const T key = input.Key<T>(voxel + x + y * space.Stride(1) + z * space.Stride(2)); key == rival)
              other = Min(other, space.Cost(x, y, z));
            else if (key == label)
              own = Min(own, space.Cost(x, y, z));
    }
    return own < other * shareToBeat;
  }
};
} // namespace gpudistance

#endif
