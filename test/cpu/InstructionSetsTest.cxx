// The CPU back end with each instruction set that this processor has, not only its best.
#include "support/RandomCase.h"

#include <hwy/targets.h>

#include <set>

namespace gpudistance::test
{
namespace
{
TEST(InstructionSets, EachEqualsBruteForce)
{
  std::set<std::string> tried;
  for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1)
  {
    hwy::SetSupportedTargetsForTest(left);
    const std::string name = QueryCpu().instructionSet;
    SCOPED_TRACE(name);
    if (tried.insert(name).second)
      for (int number = 0; number < CaseCount(25) && !HasFailure(); ++number)
        RandomCase(5'000'000 + number).CheckAll(Engine(Cpu));
  }
  hwy::SetSupportedTargetsForTest(0);
  RecordProperty("tried", testing::PrintToString(tried));
  if (tried.size() == 1)
    GTEST_SKIP() << "only " << *tried.begin() << " could be chosen";
}
} // namespace
} // namespace gpudistance::test
