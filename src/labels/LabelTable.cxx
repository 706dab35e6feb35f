#include "labels/LabelTable.h"
#include "run/Workspace.h"
#include "steps/TableTasks.h"

namespace gpudistance
{
/** A small table is quick to clear and download, but an overflow costs another sweep with a larger table. */
constexpr int FirstSlotBits = 10;
constexpr int MoreSlotBits = 2;

/** Labels are mostly numbered without gaps, so a key that has found no slot tells the size that is needed. It is
 * believed only up to this many more bits. */
constexpr int MostBelievedBits = 6;

UsedSlots
FillTable(Executor & executor, LabelTable & table, const std::function<void()> & fill)
{
  UsedSlots slots;
  for (table.slotBits = Max(table.slotBits, FirstSlotBits);;)
  {
    Workspace attempt(executor);
    const std::int64_t count = table.Start(std::int64_t{ 1 } << table.slotBits);
    table.counters = attempt.Keep<Counter>(count);
    FillScratch(executor, table.counters, count);
    fill();
    const Counter homeless = attempt.Download(table.counters, 1).front();
    if (homeless == 0)
    {
      slots.counters = std::make_unique<std::vector<Counter>>(attempt.Download(table.counters, count));
      break;
    }
    const int more = BitsIn(homeless) - table.slotBits;
    table.slotBits += more > MoreSlotBits && more <= MostBelievedBits ? more : MoreSlotBits;
  }
  slots.reserve(std::size_t{ 1 } << table.slotBits);
  for (std::int64_t number = 0; number < std::int64_t{ 1 } << table.slotBits; ++number)
    if (const Counter * const slot = &(*slots.counters)[table.Start(number)]; slot[LabelTable::Key] != 0)
      slots.push_back(slot);
  return slots;
}
} // namespace gpudistance
