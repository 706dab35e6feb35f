// The last step of a per-label distance map.
#ifndef gpudistance_jobs_distance_Tasks_h
#define gpudistance_jobs_distance_Tasks_h

#include "steps/Items.h"
#include "steps/Values.h"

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
} // namespace gpudistance

#endif
