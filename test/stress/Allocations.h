// Linking Allocations.cxx replaces the program's operator new with one that counts, and can fail.
#ifndef gpudistance_test_Allocations_h
#define gpudistance_test_Allocations_h

#include <cstdint>
#include <functional>

namespace gpudistance::test
{
/** The blocks that have been allocated and not freed. */
std::int64_t
LiveAllocations();

/** Makes one allocation of a call fail, on whichever thread it is. */
class FailingAllocation
{
public:
  /** `number` allocations succeed before it. */
  explicit FailingAllocation(std::int64_t number)
    : m_Number(number)
  {
  }

  void
  During(const std::function<void()> & call);

  /** Whether the call made that many. */
  [[nodiscard]] bool
  WasReached() const
  {
    return m_Reached;
  }

private:
  std::int64_t m_Number;
  bool m_Reached = false;
};
} // namespace gpudistance::test

#endif
