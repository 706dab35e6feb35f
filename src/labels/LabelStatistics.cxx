#include "labels/LabelStatistics.h"
#include "base/Message.h"
#include "labels/Rounding.h"
#include "transform/Plan.h"

namespace gpudistance
{
namespace
{
template <typename T>
std::int64_t
LabelOf(std::uint64_t key, const char * imageName)
{
  T pixel{};
  VisitPixelBits(PixelTypeOf<T>(),
                 [&](auto zero)
                 {
                   const auto bits = static_cast<decltype(zero)>(key);
                   std::memcpy(static_cast<void *>(&pixel), &bits, Min(sizeof(bits), sizeof(pixel)));
                 });
  const auto value = Widen<std::conditional_t<std::is_integral_v<T>, T, double>>(pixel);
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

LabelStatistics
CountLabels(Executor & executor, Workspace & workspace, const Layout & image, const Value & background)
{
  MapOptions options;
  options.background = background;
  const Selection selection = Select(Target::Foreground, options, image);
  if (image.count == 0)
    return {};

  const Rows rows = RowsAlong(0, image);
  const std::int64_t words = rows.count * rows.words;
  auto * const bits = workspace.Keep<std::uint32_t>(2 * words);
  LabelStatistics statistics{ { ReadLabels(executor, workspace, image), rows, bits, bits + words }, {} };
  executor.PackBits(statistics.image.pixels, selection, rows, statistics.image.foreground);

  LabelStatisticsTask task{ statistics.image,
                            LabelKey(background, image, "background value"),
                            { nullptr, image.rank, 0 } };
  for (const std::vector<Counter> & slot : FillTable(executor, task.table, [&] { executor.ForEach(task, words); }))
  {
    const auto field = [&](int which) { return static_cast<std::int64_t>(slot[which]); };
    const std::uint64_t key = slot[LabelTable::Key] ^ task.background;
    const auto label = VisitPixelType(image.type, [&](auto zero) { return LabelOf<decltype(zero)>(key, image.name); });
    LabelCount & count = statistics.labels[label];
    count = { key, field(LabelTable::Voxels), field(LabelTable::SurfaceVoxels), {}, {} };
    for (int axis = 0; axis < image.rank; ++axis)
    {
      count.first.push_back(image.size[axis] - field(LabelTable::Box + 2 * axis));
      count.end.push_back(field(LabelTable::Box + 2 * axis + 1));
    }
  }
  return statistics;
}
} // namespace gpudistance
