// The ITK filters with many threads, with too little memory, and at the end of the process.
#include "itk/Images.h"
#include "itkGPUClearanceImageFilter.h"
#include "itkGPUClosingImageFilter.h"
#include "itkGPULocalThicknessImageFilter.h"
#include "itkGPUOpeningImageFilter.h"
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

  /** Makes each allocation of a new filter's update fail in turn. The next update must then give `expected`, which
   * `read` takes from the filter. */
  template <typename TMake, typename TRead>
  static void
  FailEachAllocation(const TMake & make, const Values & expected, const TRead & read)
  {
    make()->Update(); // ITK sets itself up with the first update.
    int errors = 0;
    for (std::int64_t number = 0; !HasFailure(); ++number)
    {
      const auto filter = make();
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
      filter->Update();
      EXPECT_EQ(read(filter), expected) << filter->GetNameOfClass() << ", allocation " << number;
      if (!failure.WasReached())
        break;
    }
    EXPECT_GT(errors, 0);
  }

  template <typename TMake>
  static void
  FailEachAllocation(const TMake & make, const Values & expected)
  {
    FailEachAllocation(make, expected, [](const auto & filter) { return Pixels(filter->GetOutput()); });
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
  FailEachAllocation([] { return SquaresTo(70); }, ExpectedSquaresTo(70));
}

TEST_P(StressedFilters, ThoseOnLabelsCanBeUpdatedAfterAFailureOfEachAllocation)
{
  const auto image = MakeImage({ { 10, 1 } }, { 0, 1, 1, 1, 0, 1, 0, 0, 2, 0 });
  const auto withRadius = [](auto filter)
  {
    filter->SetRadii({ 1, 0 });
    return filter;
  };
  FailEachAllocation([&] { return withRadius(Make<itk::GPUOpeningImageFilter<Labels2D>>(image)); },
                     { 0, 1, 1, 1, 0, 0, 0, 0, 0, 0 });
  FailEachAllocation([&] { return withRadius(Make<itk::GPUClosingImageFilter<Labels2D>>(image)); },
                     { 0, 1, 1, 1, 1, 1, 0, 0, 2, 0 });
  FailEachAllocation([&] { return Make<itk::GPULocalThicknessImageFilter<Labels2D, Floats2D>>(image); },
                     { 0, 4, 4, 4, 0, 2, 0, 0, 2, 0 });
  FailEachAllocation([&] { return Make<itk::GPUClearanceImageFilter<Labels2D>>(image); },
                     { 2 },
                     [](const auto & filter) { return Values{ filter->GetClearanceOfLabel(2).distance }; });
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
