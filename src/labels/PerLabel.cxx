#include "labels/PerLabel.h"
#include "labels/PerLabelTasks.h"

namespace gpudistance
{
void
MarkChanges(Executor & executor,
            const LabelImage & labels,
            const Rows & rows,
            int axis,
            const std::uint32_t * wanted,
            std::uint32_t * changes)
{
  executor.ForEach(MarkChangesTask{ labels, rows, axis, labels.pixels.stride[axis] / rows.length, wanted, changes },
                   StretchOfRow::Count(rows),
                   Min(rows.words, StretchOfRow::MostWords) * 2);
}

void
RunPassesPerLabel(Transform & transform, Executor & executor, const LabelImage & labels, const std::uint32_t * wanted)
{
  const Rows & rows = transform.Bits().rows;
  std::uint32_t * const kinds = transform.Bits().selected;
  const auto markKinds = [&](int axis)
  {
    MarkChanges(executor, labels, rows, axis, wanted, kinds);
    if (axis == rows.axis)
      return executor.ForEach(FlipInRowsTask{ rows, kinds }, rows.count, rows.words);
    const int length = rows.size[axis];
    const Columns lines{ length, labels.pixels.stride[axis] / rows.length * rows.words, rows.TotalWords() / length };
    const FlipAcrossRowsTask task{ lines, kinds };
    executor.ForEach(task, lines.count / lines.step * task.BundlesInStep(), std::int64_t{ length } * 4);
  };
  transform.RunPasses(markKinds, wanted);
}
} // namespace gpudistance
