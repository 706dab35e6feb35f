#include "labels/PerLabel.h"
#include "labels/PerLabelTasks.h"

namespace gpudistance
{
namespace
{
/** Writes a bit for each voxel, which flips along `axis` wherever the value changes. */
void
MarkKinds(Executor & executor, const LabelImage & image, const Rows & rows, int axis, std::uint32_t * kinds)
{
  MarkChanges(executor, image, rows, axis, kinds);
  const bool alongRows = axis == rows.axis;
  const int length = alongRows ? rows.words : rows.size[axis];
  const std::int64_t step = alongRows ? 1 : image.pixels.stride[axis] / rows.length * rows.words;
  const Columns lines{ length, step, rows.count * rows.words / length };
  executor.ForEach(FlipKindsTask{ rows, alongRows, lines, kinds }, lines.count, length);
}
} // namespace

void
MarkChanges(Executor & executor, const LabelImage & labels, const Rows & rows, int axis, std::uint32_t * changes)
{
  executor.ForEach(MarkChangesTask{ labels, rows, axis, labels.pixels.stride[axis] / rows.length, changes },
                   StretchOfRow::Count(rows),
                   Min(rows.words, StretchOfRow::MostWords) * 2);
}

void
RunPassesPerLabel(Transform & transform, Executor & executor, const LabelImage & labels, const std::uint32_t * wanted)
{
  const SiteBits & bits = transform.Bits();
  transform.RunPasses([&](int axis) { MarkKinds(executor, labels, bits.rows, axis, bits.selected); }, wanted);
}
} // namespace gpudistance
