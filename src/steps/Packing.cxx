#include "steps/Packing.h"
#include "base/AxisOrder.h"
#include "steps/PackingTasks.h"

namespace gpudistance
{
namespace
{
/** A tile takes the same time however few of its rows exist. With fewer than these, gathering each row is faster. */
constexpr int FewestRowsInTile = 6;

/** Joins the image's first axes into one, as far as their pixels lie side by side. Returns how many they were. */
int
JoinFirstAxes(Layout & image)
{
  int joined = 1;
  for (; joined < image.rank; ++joined)
  {
    if (image.stride[joined] != image.size[0] || image.size[0] * image.size[joined] > MaximumSide)
      break;
    image.size[0] *= image.size[joined];
    image.size[joined] = 1;
  }
  return joined;
}
} // namespace

void
PackInMemoryOrder(Executor & executor,
                  const Layout & input,
                  const Selection & selection,
                  const Rows & rows,
                  std::uint32_t * selected)
{
  if (std::abs(input.stride[rows.axis]) == 1)
    return executor.PackBits(input, selection, rows, selected);

  const AxisOrder order(input);
  Layout stored = order.Apply(input);
  const bool isFlipped = stored.stride[0] == -1;
  if (isFlipped)
  {
    stored.data = stored.DensePixel(1 - stored.size[0]);
    stored.stride[0] = 1;
  }
  const int joined = JoinFirstAxes(stored);
  if (stored.stride[0] != 1 || stored.size[0] < WordBits)
    return executor.PackBits(input, selection, rows, selected);

  const auto length = static_cast<int>(stored.size[0]);
  const Rows runs{ 0, length, CeilDivide(length, WordBits), stored.count / length, 1, { length }, {} };
  const std::int64_t words = runs.count * runs.words;
  const Executor::Scratch scratch = executor.Allocate(words * sizeof(*selected));
  auto * const packed = static_cast<std::uint32_t *>(scratch.get());
  executor.PackBits(stored, selection, runs, packed);

  const Layout dense = DenseLayout(input, nullptr, input.type, input.memory);
  BitOrder bits{ packed, words - 1, selected, rows.length, rows.words, 0, 0, {} };
  std::int64_t bitStep = 1;
  for (int place = 0; place < input.rank; bitStep *= input.size[order[place++]])
  {
    const int axis = order[place];
    if (place == joined)
      bitStep = std::int64_t{ runs.words } * WordBits;
    if (axis == rows.axis)
      bits.bitStep = bitStep;
    else
      bits.others[bits.rank++] = { rows.size[axis], bitStep, dense.stride[axis] / rows.length * rows.words };
  }
  BitOrder::Axis & first = bits.others[0];
  if (isFlipped)
  {
    bits.to += (first.size - 1) * first.wordStep;
    first.wordStep = -first.wordStep;
  }

  if (first.size < FewestRowsInTile)
    executor.ForEach(GatherBitsTask(bits), bits.Items(1), BitOrder::Lanes * WordBits / 4);
  else
    executor.ForEach(TransposeBitsTask{ bits }, bits.Items(WordBits), BitOrder::Lanes * WordBits * WordBits / 8);
}
} // namespace gpudistance
