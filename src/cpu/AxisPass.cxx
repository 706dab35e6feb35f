// One pass of the transform along an axis. The columns are cut into panels: groups of neighbouring columns whose
// buffers fit in the cache. This file sizes the panels, and runs them with the processor's best instruction set.
#include "cpu/Kernels.h"
#include "cpu/Targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/AxisPass.cxx"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/Panel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gpudistance::cpu::HWY_NAMESPACE
{
void
RunPanelsForTarget(const PassTask & task, const Panels & panels, std::int64_t begin, std::int64_t end, void * buffer)
{
  const auto run = [&](std::int64_t first, std::int64_t last)
  {
    // Doubles hold every UInt32 exactly, and have a fused multiply-add where integers do not.
    if (first < last && task.arithmetic == Arithmetic::Float32)
      Panel<float>(task, panels, first, last, buffer).Run();
    else if (first < last)
      Panel<double>(task, panels, first, last, buffer).Run();
  };
  const int length = task.bits.rows.length;
  for (std::int64_t number = begin; number < end; ++number)
  {
    // A panel is cut wherever the region skips some of its columns.
    std::int64_t first = number * panels.width;
    const std::int64_t last = Min(task.columns.count, first + panels.width);
    for (std::int64_t line = first / length; task.bits.region.SkipsAny() && line * length < last; ++line)
    {
      const auto skip = [&](int from, int to)
      {
        if (from >= to)
          return;
        run(first, Min(last, line * length + from));
        first = Max(first, line * length + to);
      };
      const Span words = task.WordsToRun(line);
      skip(0, Min(length, words.first * WordBits));
      skip(Max(words.first, words.end) * WordBits, length);
    }
    run(first, last);
  }
}
} // namespace gpudistance::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gpudistance::cpu
{
namespace
{
constexpr int CacheLine = 64;

/** The size to aim at for each buffer of a panel. A wider panel reads memory faster, but a smaller one stays in the
 * second-level cache. */
constexpr std::int64_t PanelBytes = 160 << 10;
constexpr std::int64_t WidestPanel = 512;

/** With fewer columns than this, padding the rows to whole vectors costs more memory than it is worth. */
constexpr std::int64_t FewestColumnsForLanes = 4;
} // namespace

HWY_EXPORT(RunPanelsForTarget);

Panels::Panels(const PassTask & task)
{
  const bool inFloat32 = task.arithmetic == Arithmetic::Float32;
  const int lineElements = CacheLine / (inFloat32 ? 4 : 8);
  const std::int64_t fitting = PanelBytes / CacheLine * lineElements / task.columns.length;
  // The width is a whole number of words of site bits if one word fits, and otherwise a cache line.
  const std::int64_t wanted = fitting >= WordBits ? Min(WidestPanel, fitting / WordBits * WordBits) : lineElements;
  width = static_cast<int>(Min(wanted, task.columns.count));
  // A pitch of an odd number of cache lines spreads a column over all the cache's sets.
  pitch = width < FewestColumnsForLanes ? width : (CeilDivide(width, lineElements) | 1) * lineElements;
  count = CeilDivide(task.columns.count, width);
  const std::size_t bytes = inFloat32 ? HWY_STATIC_DISPATCH(Panel)<float>::BufferBytes(task, pitch)
                                      : HWY_STATIC_DISPATCH(Panel)<double>::BufferBytes(task, pitch);
  bufferBytes = CeilDivide(bytes, CacheLine) * CacheLine;
}

void
RunPanels(const PassTask & task, const Panels & panels, std::int64_t begin, std::int64_t end, void * buffer)
{
  HWY_DYNAMIC_DISPATCH(RunPanelsForTarget)(task, panels, begin, end, buffer);
}
} // namespace gpudistance::cpu
#endif
