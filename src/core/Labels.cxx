#include "core/Labels.h"
#include "core/ItemTask.h"
#include "core/Message.h"

namespace gpudistance
{
LabelImage
AsLabels(const Layout & image)
{
  return { image, IsInteger(image.type) ? 0 : PixelBits(-0.0, image.type, "zero") };
}

LabelImage
OpenLabels(Executor & executor, Workspace & workspace, const Layout & image, bool needsDense)
{
  const Layout pixels = workspace.Input(image, needsDense);
  if (IsInteger(image.type))
    return AsLabels(pixels);

  Counter * const found = workspace.Upload(std::vector<Counter>(1));
  executor.ForEach(FindFractionTask{ pixels, found }, CeilDivide(pixels.count, WordBits));
  if (const Counter bits = workspace.Download(found, 1).front(); bits != 0)
  {
    double value = 0;
    std::memcpy(&value, &bits, sizeof(value));
    throw InvalidArgument(Message("the ",
                                  image.name,
                                  " has the value ",
                                  std::isnan(value) ? std::abs(value) : value,
                                  ", and labels are whole numbers; if it is a probability map, threshold it first"));
  }
  return AsLabels(pixels);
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
