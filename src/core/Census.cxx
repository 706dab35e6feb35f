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

std::vector<std::vector<Counter>>
FillTable(Executor & executor, CensusTable & table, const std::function<void()> & fill)
{
  std::vector<Counter> counters;
  for (table.slotBits = FirstSlotBits;; table.slotBits += MoreSlotBits)
  {
    Workspace attempt(executor);
    const std::size_t count = table.Start(std::int64_t{ 1 } << table.slotBits);
    table.counters = attempt.Upload(std::vector<Counter>(count));
    fill();
    counters = attempt.Download(table.counters, count);
    if (counters.front() == 0)
      break;
  }
  std::vector<std::vector<Counter>> slots;
  for (std::int64_t number = 0; number < std::int64_t{ 1 } << table.slotBits; ++number)
    if (counters[table.Start(number) + CensusTable::Key] != 0)
      slots.emplace_back(counters.begin() + table.Start(number), counters.begin() + table.Start(number + 1));
  return slots;
}

Census
TakeCensus(Executor & executor, Workspace & workspace, const Layout & image, const Value & background)
{
  MapOptions options;
  options.background = background;
  const Selection selection = Select(Target::Foreground, options, image);
  if (image.count == 0)
    return {};

  const Rows rows = RowsAlong(0, image);
  const std::int64_t words = rows.count * rows.words;
  auto * const bits = workspace.Keep<std::uint32_t>(2 * words);
  Census census{ { OpenLabels(executor, workspace, image), rows, bits, bits + words }, {} };
  executor.PackBits(census.image.pixels, selection, rows, census.image.foreground);

  CensusTask task{ census.image, LabelKey(background, image, "background value"), { nullptr, image.rank, 0 } };
  for (const std::vector<Counter> & slot : FillTable(executor, task.table, [&] { executor.ForEach(task, words); }))
  {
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
