#include "core/ItemTask.h"
#include "cpu/Kernels.h"

#include <algorithm>

namespace gpudistance::cpu
{
void
RunItems(const ItemTask & task, std::int64_t begin, std::int64_t end)
{
  std::visit(
    [&](const auto * shared)
    {
      // A copy, which the compiler knows that no pixel overlaps.
      const auto own = *shared;
      for (std::int64_t item = begin; item < end; ++item)
        own(item, { 0, 1 });
    },
    task.task);
}

void
SortList(Sample * samples, std::int64_t begin, std::int64_t end)
{
  std::sort(samples + begin, samples + end, [](const Sample & a, const Sample & b) { return a.distance < b.distance; });
}
} // namespace gpudistance::cpu
