#include "labels/LabelBoxes.h"
#include "labels/PerLabel.h"

#include <algorithm>
#include <set>

namespace gpudistance
{
namespace
{
template <typename T>
void
SortByValue(std::vector<LabelBox> & boxes)
{
  std::sort(boxes.begin(),
            boxes.end(),
            [](const LabelBox & a, const LabelBox & b) { return ValueOfKey<T>(a.key) < ValueOfKey<T>(b.key); });
}
} // namespace

std::vector<LabelBox>
FindLabelBoxes(Executor & executor, const LabelImage & labels, const std::uint32_t * chosen, const Value & background)
{
  Workspace workspace(executor);
  const Rows rows = RowsAlong(0, labels.pixels);
  auto * const changes = workspace.KeepBits(rows);
  MarkChanges(executor, labels, rows, 0, chosen, changes);
  FindLabelBoxesTask task{
    rows, labels, chosen, changes, LabelKey(background, labels.pixels, "background value"), { nullptr, rows.rank, 0 }
  };
  std::vector<LabelBox> boxes;
  for (const Counter * slot : FillTable(executor, task.table, [&] { executor.ForEach(task, rows.count, rows.words); }))
  {
    LabelBox & box = boxes.emplace_back(LabelBox{ slot[LabelTable::Key] ^ task.background, {}, {} });
    for (int axis = 0; axis < rows.rank; ++axis)
    {
      box.first.push_back(rows.size[axis] - static_cast<std::int64_t>(slot[LabelTable::Box + 2 * axis]));
      box.end.push_back(static_cast<std::int64_t>(slot[LabelTable::Box + 2 * axis + 1]));
    }
  }
  VisitPixelType(labels.pixels.type, [&](auto zero) { SortByValue<decltype(zero)>(boxes); });
  return boxes;
}

void
RequireLabels(const std::vector<LabelBox> & boxes, const std::vector<Value> & named, const Layout & image)
{
  std::set<std::uint64_t> keys;
  for (const LabelBox & box : boxes)
    keys.insert(box.key);
  for (const Value & label : named)
    if (keys.count(LabelKey(label, image, "label")) == 0)
      throw InvalidArgument(std::visit(
        [&](auto number) { return Message("the ", image.name, " has no label ", number, "; name one that it has"); },
        label.GetNumber()));
}
} // namespace gpudistance
