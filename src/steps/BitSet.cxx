#include "steps/BitSet.h"

namespace gpudistance
{
void
Intersect(Executor & executor, const Rows & rows, BitSet one, BitSet other, std::uint32_t * result)
{
  executor.ForEach(IntersectTask{ rows, one, other, result }, rows.TotalWords(), 1);
}
} // namespace gpudistance
