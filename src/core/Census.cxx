#include "core/Census.h"
#include "core/ItemTask.h"
#include "core/Labels.h"
#include "core/Message.h"
#include "core/Plan.h"

namespace gpudistance
{
namespace
{
/** A small table is quick to send and fetch. One that overflows costs another sweep with a larger one. */
constexpr int FirstSlotBits = 10;
constexpr int MoreSlotBits = 2;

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

Census
TakeCensus(Executor & executor, Workspace & workspace, const Layout & image, const Value & background)
{
  MapOptions options;
  options.background = background;
  const Selection selection = Select(Target::Foreground, options, image.type);
  if (image.count == 0)
    return {};

  const Rows rows = RowsAlong(0, image);
  const std::int64_t words = rows.count * rows.words;
  auto * const bits = workspace.Keep<std::uint32_t>(2 * words);
  Census census{ { OpenLabels(executor, workspace, image), rows, bits, bits + words }, {} };
  executor.PackBits(census.image.pixels, selection, rows, census.image.foreground);

  // Of a float's two zeros, the keys have +0 first.
  CensusTask task{ census.image, selection.keys.front(), { nullptr, image.rank, FirstSlotBits - MoreSlotBits } };
  CensusTable & table = task.table;
  std::vector<Counter> counters;
  do
  {
    Workspace attempt(executor);
    table.slotBits += MoreSlotBits;
    const std::size_t count = table.Start(std::int64_t{ 1 } << table.slotBits);
    table.counters = attempt.Upload(std::vector<Counter>(count));
    executor.ForEach(task, words);
    counters = attempt.Download(table.counters, count);
  } while (counters.front() != 0);

  for (std::int64_t number = 0; number < std::int64_t{ 1 } << table.slotBits; ++number)
  {
    const Counter * const slot = counters.data() + table.Start(number);
    if (slot[CensusTable::Key] == 0)
      continue;
    const auto field = [&](int which) { return static_cast<std::int64_t>(slot[which]); };
    const std::uint64_t key = slot[CensusTable::Key] ^ task.background;
    const auto label = VisitPixelType(image.type, [&](auto zero) { return LabelOf<decltype(zero)>(key, image.name); });
    LabelCount & count = census.labels[label];
    count = { key, field(CensusTable::Voxels), field(CensusTable::SurfaceVoxels), {}, {} };
    for (int axis = 0; axis < image.rank; ++axis)
    {
      count.first.push_back(image.size[axis] - field(CensusTable::Box + 2 * axis));
      count.end.push_back(field(CensusTable::Box + 2 * axis + 1));
    }
  }
  return census;
}
} // namespace gpudistance
