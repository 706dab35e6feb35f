// Prefix sums. A strip of neighbouring lines is added row by row, so that memory is read in order.
#include "cpu/Kernels.h"

namespace gpudistance::cpu
{
namespace
{
/** The running sums of a strip this wide stay in the first-level cache. */
constexpr std::int64_t WidestStrip = 1024;

/** `VWidest` is 1 for lines along x, whose sum then stays in a register. */
template <typename T, std::int64_t VWidest>
void
ScanStrip(const ScanTask & task, std::int64_t run, std::int64_t column)
{
  const std::int64_t step = task.lines.inner;
  const std::int64_t width = VWidest == 1 ? 1 : Min(VWidest, step - column);
  const bool exclusive = task.exclusive;
  Carry<T> sums[VWidest];
  for (std::int64_t k = 0; k < width; ++k)
    sums[k] = task.starts != nullptr ? static_cast<const T *>(task.starts)[run * step + column + k] : 0;

  const T * const source = static_cast<const T *>(task.source);
  T * const target = static_cast<T *>(task.target);
  const std::int64_t begin = task.Begin(run) + column;
  for (std::int64_t row = begin, end = begin + task.Length(run) * step; row < end; row += step)
    for (std::int64_t k = 0; k < width; ++k)
    {
      const Carry<T> previous = sums[k];
      sums[k] += source[row + k];
      if (target != nullptr)
        target[row + k] = static_cast<T>(exclusive ? previous : sums[k]);
    }

  if (T * const ends = task.Ends<T>(run))
    for (std::int64_t k = 0; k < width; ++k)
      ends[column + k] = static_cast<T>(sums[k]);
}
} // namespace

std::int64_t
SegmentLength(const Lines & lines)
{
  // A whole line is read once, but a line in segments twice. So lines stay whole if they make enough strips.
  constexpr std::int64_t enoughStrips = 32;
  constexpr std::int64_t segmentVoxels = 1 << 17;
  const bool enough = CeilDivide(lines.inner, WidestStrip) * lines.outer >= enoughStrips;
  return enough ? lines.length : segmentVoxels / Min(lines.inner, WidestStrip);
}

std::int64_t
CountStrips(const ScanTask & task)
{
  return CeilDivide(task.lines.inner, WidestStrip) * task.segments * task.lines.outer;
}

void
ScanStrips(const ScanTask & task, std::int64_t begin, std::int64_t end)
{
  const std::int64_t across = CeilDivide(task.lines.inner, WidestStrip);
  VisitSumType(task.type,
               [&](auto zero)
               {
                 for (std::int64_t strip = begin; strip < end; ++strip)
                   if (task.lines.inner == 1)
                     ScanStrip<decltype(zero), 1>(task, strip, 0);
                   else
                     ScanStrip<decltype(zero), WidestStrip>(task, strip / across, strip % across * WidestStrip);
               });
}
} // namespace gpudistance::cpu
