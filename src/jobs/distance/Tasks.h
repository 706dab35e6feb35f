// The last steps of a per-label distance map, and of a feature transform on a sheared grid.
#ifndef gpudistance_jobs_distance_Tasks_h
#define gpudistance_jobs_distance_Tasks_h

#include "steps/BitSet.h"

namespace gpudistance
{
/** Sets the background to 0. With a black border, also limits each foreground voxel to its distance from the outside of
 * the image. An item is a stretch of a row. */
struct FinishLabelsTask
{
  static constexpr int Lanes = WordBits;

  Rows rows;
  const std::uint32_t * foreground;
  /** The distances, as a dense image of Float32 or Float64. */
  void * values;
  PixelType type;
  bool blackBorder;
  bool squared;
  double spacing[MaximumRank];

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    if (type == PixelType::Float32)
      Write<float>(item, lane);
    else
      Write<double>(item, lane);
  }

  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE T
  ToOutside(int axis, int position) const
  {
    if (!rows.measured[axis] || rows.size[axis] == 1)
      return NoSite<T>();
    const double steps = Min(position + 1, rows.size[axis] - position);
    const Finish<T> finish{
      static_cast<T>(squared ? spacing[axis] * spacing[axis] : spacing[axis]), NoSite<T>(), 0, 0
    };
    return squared ? finish.template Magnitude<true>(steps * steps) : finish.template Magnitude<false>(steps * steps);
  }

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Write(std::int64_t item, Lane lane) const
  {
    const StretchOfRow stretch(rows, item);
    T across = NoSite<T>();
    if (blackBorder)
    {
      int position[MaximumRank];
      rows.Locate(stretch.row, position);
      for (int axis = 0; axis < rows.rank; ++axis)
        if (axis != rows.axis)
          across = Min(across, ToOutside<T>(axis, position[axis]));
    }
    T * const value = static_cast<T *>(values) + stretch.row * rows.length;
    // A lane takes 16 bytes at a time, which it can mostly leave alone or clear with one store.
    struct alignas(16) Group
    {
      T values[16 / sizeof(T)];
    };
    constexpr int inGroup = sizeof(Group) / sizeof(T);
    constexpr std::uint32_t all = (1U << inGroup) - 1;
    const bool isAligned = reinterpret_cast<std::uintptr_t>(value) % sizeof(Group) == 0;
    const int end = Min(rows.length, stretch.end * WordBits);
    for (int first = stretch.first * WordBits + lane.first * inGroup; first < end; first += lane.step * inGroup)
    {
      const std::uint32_t kept = foreground[stretch.row * rows.words + first / WordBits] >> first % WordBits & all;
      if (kept == 0 && isAligned && first + inGroup <= end)
        *reinterpret_cast<Group *>(value + first) = {};
      else if (kept != all || blackBorder)
        WriteEach(value, { first, Min(end, first + inGroup) }, kept, across);
    }
  }

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  WriteEach(T * value, Span span, std::uint32_t kept, T across) const
  {
    for (int x = span.first; x < span.end; ++x, kept >>= 1)
      if ((kept & 1) == 0)
        value[x] = 0;
      else if (blackBorder)
        value[x] = Min(value[x], Min(across, ToOutside<T>(rows.axis, x)));
  }
};

/** Writes one feature of the sites that a search has found. An item is a stretch of a row. */
struct WriteFoundSitesTask
{
  static constexpr int Lanes = WordBits;

  Rows rows;
  const std::int64_t * nearest;
  Feature feature;
  /** Only a label needs the dense input, and the background. */
  const void * labels;
  std::uint64_t backgroundBits;
  void * output;
  PixelType type;
  std::int64_t componentStride;
  /** For each axis: its stride in the output, its component or -1, and its first index. */
  std::int64_t stride[MaximumRank];
  int component[MaximumRank];
  std::int64_t startIndex[MaximumRank];

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    const std::int64_t row = StretchOfRow(rows, item).row;
    int own[MaximumRank];
    rows.Locate(row, own);
    std::int64_t start = 0;
    for (int axis = 1; axis < rows.rank; ++axis)
      start += own[axis] * stride[axis];
    VisitPixelBits(type,
                   [&](auto zero)
                   {
                     const auto write = [&](std::int64_t voxel, bool /*bit*/)
                     {
                       own[0] = static_cast<int>(voxel - row * rows.length);
                       Write(static_cast<decltype(zero) *>(output) + start + own[0] * stride[0], own, nearest[voxel]);
                     };
                     VisitStretch(rows, item, lane, {}, write);
                   });
  }

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Write(T * out, const int * own, std::int64_t site) const
  {
    if (feature == Feature::Label)
    {
      *out = site >= 0 ? static_cast<const T *>(labels)[site] : static_cast<T>(backgroundBits);
      return;
    }
    std::int64_t rest = site;
    for (int axis = 0; axis < rows.rank; rest /= rows.size[axis++])
      if (component[axis] >= 0)
        out[component[axis] * componentStride] = static_cast<T>(
          (site >= 0 ? rest % rows.size[axis] : -1) + (feature == Feature::Index ? startIndex[axis] : -own[axis]));
  }
};
} // namespace gpudistance

#endif
