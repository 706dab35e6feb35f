#include "core/Labels.h"
#include "core/ItemTask.h"

namespace gpudistance
{
LabelImage
AsLabels(const Layout & image)
{
  return { image, IsInteger(image.type) ? 0 : PixelBits(-0.0, image.type, "zero") };
}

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
} // namespace gpudistance
