#include "labels/LabelStatistics.h"
#include "base/Message.h"
#include "labels/Rounding.h"

namespace gpudistance
{
namespace
{
template <typename T>
std::int64_t
LabelOf(std::uint64_t key, const char * imageName)
{
  const auto value = ValueOfKey<T>(key);
  bool fits = true;
  if constexpr (!std::is_integral_v<T>)
    fits = value >= -0x1p63 && value < 0x1p63;
  else if constexpr (std::is_same_v<T, std::uint64_t>)
    fits = value <= INT64_MAX;
  if (!fits)
    throw InvalidArgument(Message("the ", imageName, " has the label ", +value, ", which does not fit in int64"));
  return static_cast<std::int64_t>(value);
}
} // namespace

const LabelCount &
LabelStatistics::Find(std::int64_t label) const
{
  static const LabelCount absent;
  if (labels.empty())
    return absent;
  // Labels are mostly numbered without gaps, and then need no search.
  const std::uint64_t place = static_cast<std::uint64_t>(label) - static_cast<std::uint64_t>(labels.front().label);
  if (place < labels.size() && labels[place].label == label)
    return labels[place];
  const auto found =
    std::partition_point(labels.begin(), labels.end(), [&](const LabelCount & count) { return count.label < label; });
  return found != labels.end() && found->label == label ? *found : absent;
}

LabelStatistics
CountLabels(Executor & executor,
            Workspace & workspace,
            const Layout & image,
            const std::vector<int> & sideBits,
            const Value & background,
            std::size_t expectedLabels,
            std::optional<std::uint64_t> ignoredKey)
{
  const std::uint64_t backgroundKey = LabelKey(background, image, "background value");
  LabelStatistics statistics;
  if (image.count == 0)
    return statistics;

  // The check of a float image is slow unless the image is dense.
  statistics.image = ReadLabels(executor, workspace, image, !IsInteger(image.type));
  MarkedBricks & bricks =
    statistics.bricks = { LabelBricks(statistics.image, sideBits), backgroundKey, nullptr, nullptr };
  bricks.hasIgnored = ignoredKey.has_value();
  bricks.ignored = ignoredKey.value_or(0);
  const std::int64_t items = bricks.Items();
  bricks.occupied = workspace.Keep<std::uint32_t>(2 * items);
  bricks.crossed = bricks.occupied + items;
  executor.ForEach(MarkBricksTask{ bricks }, items, SweepEffort);

  LabelStatisticsTask task{ bricks, { nullptr, 0, 0 } };
  while (std::size_t{ 1 } << task.table.slotBits < expectedLabels + expectedLabels / 4)
    ++task.table.slotBits;
  const UsedSlots slots = FillTable(executor, task.table, [&] { executor.ForEach(task, items, SweepEffort); });
  std::vector<LabelCount> & labels = statistics.labels;
  labels.reserve(slots.size());
  for (const Counter * slot : slots)
  {
    const auto field = [&](int which) { return static_cast<std::int64_t>(slot[which]); };
    const std::uint64_t key = slot[LabelTable::Key] ^ backgroundKey;
    labels.push_back({ VisitPixelType(image.type, [&](auto zero) { return LabelOf<decltype(zero)>(key, image.name); }),
                       key,
                       field(LabelTable::Voxels),
                       field(LabelTable::SurfaceVoxels),
                       field(LabelTable::SurfaceBricks) });
  }
  const auto isLower = [](const LabelCount & a, const LabelCount & b) { return a.label < b.label; };
  if (!std::is_sorted(labels.begin(), labels.end(), isLower))
    std::sort(labels.begin(), labels.end(), isLower);
  return statistics;
}
} // namespace gpudistance
