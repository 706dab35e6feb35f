// The ITK filters with many threads, with too little memory, and at the end of the process.
#include "itk/Images.h"
#include "stress/Allocations.h"

#include <cstdlib>
#include <future>

namespace gpudistance::test
{
namespace
{
constexpr std::size_t Side = 64;

/** Made before CUDA starts, and so destroyed after it has gone. */
DeviceFloats2D::Pointer outlivesMain;

class StressedFilters : public FilterRouteTest
{
protected:
  /** The squared distances to the one pixel `site`, by way of a device image. */
  static auto
  SquaresTo(std::size_t site)
  {
    Values values(site + 1);
    values[site] = 1;
    auto filter = Make<itk::GPUDistanceMapImageFilter<Labels2D, DeviceFloats2D>>(MakeImage({ { Side, Side } }, values));
    filter->SquaredDistanceOn();
    return filter;
  }

  static Values
  ExpectedSquaresTo(std::size_t site)
  {
    const Extents size{ Side, Side }, from = Position(static_cast<std::int64_t>(site), size);
    Values squares;
    for (std::int64_t pixel = 0; pixel < Count(size); ++pixel)
    {
      const Extents to = Position(pixel, size);
      squares.push_back(std::pow(to[0] - from[0], 2) + std::pow(to[1] - from[1], 2));
    }
    return squares;
  }
};

TEST_P(StressedFilters, EightThreadsEachRunTheirOwn)
{
  // ITK sets up its factories with the first object, and not safely.
  ASSERT_EQ(Result(SquaresTo(0)), ExpectedSquaresTo(0));
  const auto work = [](std::size_t first)
  {
    for (std::size_t site = first; site < Side * Side; site += 101)
      EXPECT_EQ(Result(SquaresTo(site)), ExpectedSquaresTo(site));
  };
  std::vector<std::future<void>> threads(8);
  for (std::size_t number = 0; number < threads.size(); ++number)
    threads[number] = std::async(std::launch::async, work, number);
  for (std::future<void> & thread : threads)
    thread.get();
}

TEST_P(StressedFilters, CanBeUpdatedAfterAFailureOfEachAllocation)
{
  const Values expected = ExpectedSquaresTo(70);
  ASSERT_EQ(Result(SquaresTo(70)), expected);
  int errors = 0;
  for (std::int64_t number = 0; !HasFailure(); ++number)
  {
    const auto filter = SquaresTo(70);
    FailingAllocation failure(number);
    try
    {
      failure.During([&] { filter->Update(); });
    }
    catch (const itk::MemoryAllocationError &)
    {
      ++errors;
    }
    catch (const std::bad_alloc &)
    {
      filter->ResetPipeline(); // ITK's own steps let this through.
    }
    EXPECT_EQ(Result(filter), expected) << number;
    if (!failure.WasReached())
      break;
  }
  EXPECT_GT(errors, 0);
}

TEST_P(StressedFilters, TheProcessEndsQuietlyWhileADeviceImageIsAlive)
{
  testing::GTEST_FLAG(death_test_style) = "threadsafe"; // A new process, which has CUDA.
  const auto leave = []
  {
    auto filter = SquaresTo(5);
    filter->Update();
    outlivesMain = filter->GetOutput();
    filter = nullptr;
    std::exit(outlivesMain->GetBuffer() != nullptr ? 0 : 1);
  };
  EXPECT_EXIT(leave(), testing::ExitedWithCode(0), "^$");
}

GPUDISTANCE_ON_ROUTES(StressedFilters, Cpu, CudaOnHost);
} // namespace
} // namespace gpudistance::test
