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
  const std::int64_t words = rows.count * rows.words;
  const std::int64_t step = DenseLayout(image.pixels, nullptr, image.pixels.type, Memory::Host).stride[axis];
  executor.ForEach(MarkChangesTask{ image, rows, axis, step, kinds }, words);

  const bool alongRows = axis == rows.axis;
  const int length = alongRows ? rows.words : rows.size[axis];
  const Columns lines{ length, alongRows ? 1 : step / rows.length * rows.words, words / length };
  executor.ForEach(FlipKindsTask{ rows, alongRows, lines, kinds }, lines.count, length);
}
} // namespace

void
RunPassesPerLabel(Transform & transform, Executor & executor, const LabelImage & labels)
{
  const SiteBits & bits = transform.Bits();
  const auto markKinds = [&](int axis) { MarkKinds(executor, labels, bits.rows, axis, bits.selected); };
  markKinds(bits.rows.axis);
  transform.RunPasses(markKinds);
}
} // namespace gpudistance
