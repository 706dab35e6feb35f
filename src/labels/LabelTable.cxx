#include "labels/LabelTable.h"
#include "run/Workspace.h"

namespace gpudistance
{
/** A small table is quick to upload and download, but an overflow costs another sweep with a larger table. */
constexpr int FirstSlotBits = 10;
constexpr int MoreSlotBits = 2;

std::vector<std::vector<Counter>>
FillTable(Executor & executor, LabelTable & table, const std::function<void()> & fill)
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
    if (counters[table.Start(number) + LabelTable::Key] != 0)
      slots.emplace_back(counters.begin() + table.Start(number), counters.begin() + table.Start(number + 1));
  return slots;
}
} // namespace gpudistance
