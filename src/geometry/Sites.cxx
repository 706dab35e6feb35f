#include "geometry/SiteTasks.h"
#include "labels/PerLabel.h"

namespace gpudistance
{
Sites
Outline::MarkCrossings(Executor & executor, int axis, std::uint32_t * marks) const
{
  std::int64_t stride = 1;
  for (int lower = 0; lower < axis; ++lower)
    stride *= rows.size[lower];
  if (labels != nullptr)
    MarkChanges(executor, *labels, rows, axis, inside, marks);
  ForEachStretch(executor, MarkCrossingsTask{ rows, axis, stride / rows.length, inside, labels != nullptr, marks });
  return { marks, axis, stride, grey };
}

void
PackAboveLevel(Executor & executor, const GreyImage & image, const Rows & rows, std::uint32_t * inside)
{
  PackAboveTask task{ rows, image, inside };
  const auto round = [&](auto zero) { return Widen<double>(Narrow<decltype(zero)>(image.level, false)); };
  if (const double rounded = VisitPixelType(image.type, round); !IsInteger(image.type) && std::isfinite(rounded))
    task.image.level = Max(image.level, rounded);
  // Every true byte is 1.
  if (image.isBool && image.level >= 1)
    task.image.level = UINT8_MAX;
  ForEachStretch(executor, task);
}
} // namespace gpudistance
