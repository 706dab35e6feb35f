// How a call behaves, apart from its values: repeatability, threads, memory, progress and cancelling.
#include "support/Route.h"

#include <algorithm>
#include <fstream>
#include <future>
#include <thread>

namespace gpudistance::test
{
namespace
{
class Running : public RouteTest
{
protected:
  static TestImage
  Specks(const Extents & size)
  {
    Random random(5);
    TestImage image(PixelType::UInt8, size);
    for (std::uint8_t & voxel : image.bytes)
      voxel = Chance(random, 0.002) ? 1 : 0;
    image.spacing = { 0.31, 0.47, 1.9 };
    return image;
  }

  const Extents size{ 97, 130, 70 };
  TestImage input = Specks(size);
  TestImage output{ PixelType::Float32, size };
};

/** The pages that this process has in memory, where the system tells; else 0. */
std::int64_t
ResidentPages()
{
  std::int64_t mapped = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return resident;
}

TEST_P(Running, GivesTheSameBitsEachTimeAtAnyThreadCount)
{
  engine.context.threads = 1;
  engine.Run(input, output);
  for (engine.context.threads = 1; engine.context.threads <= 20; ++engine.context.threads)
  {
    TestImage again(PixelType::Float32, size);
    engine.Run(input, again);
    ASSERT_TRUE(again.bytes == output.bytes) << engine.context.threads << " threads";
  }
}

TEST_P(Running, CallsFromSeveralThreadsDoNotDisturbEachOther)
{
  engine.Run(input, output);
  const auto call = [this]
  {
    TestImage own = input, result(PixelType::Float32, size);
    engine.Run(own, result);
    return result.bytes == output.bytes;
  };
  std::vector<std::future<bool>> calls(6);
  std::generate(calls.begin(), calls.end(), [&] { return std::async(std::launch::async, call); });
  for (std::future<bool> & same : calls)
    EXPECT_TRUE(same.get());
}

TEST_P(Running, MemoryStaysFlatOverAThousandCalls)
{
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer holds on to freed memory, and finds leaks itself";
#endif
  const bool onGpu = GetParam().backend == Backend::CUDA;
  if (!onGpu && ResidentPages() == 0)
    GTEST_SKIP() << "only Linux tells how much memory the process holds";
  TestImage small = Specks({ 64, 64, 32 }), result(PixelType::Float32, { 64, 64, 32 });
  const auto repeat = [&](int calls)
  {
    for (int call = 0; call < calls; ++call)
      engine.Run(small, result, SignedDistanceOptions());
  };
  repeat(50);
  const std::int64_t pages = ResidentPages();
  const std::size_t free = onGpu ? FreeDeviceBytes() : 0;
  repeat(1000);
  // The smallest buffer of a call has 16 pages.
  EXPECT_LT(ResidentPages() - pages, 2000);
  EXPECT_GE(onGpu ? FreeDeviceBytes() : 0, free);
}

TEST_P(Running, ProgressRisesToOneOnTheCallingThread)
{
  Values reports;
  const std::thread::id caller = std::this_thread::get_id();
  engine.context.threads = 3;
  engine.context.progress = [&](double done)
  {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    reports.push_back(done);
    return true;
  };
  FeatureImages outputs{ output, input, {}, {}, {} };
  engine.Run(input, outputs);
  ASSERT_GE(reports.size(), 5);
  EXPECT_EQ(reports.front(), 0);
  EXPECT_EQ(reports.back(), 1);
  EXPECT_TRUE(std::is_sorted(reports.begin(), reports.end()));
}

TEST_P(Running, ACancelledCallLeavesTheEngineUsable)
{
  const Values expected = engine.Map(input);
  for (const double stopAt : { 0.0, 0.1, 0.4 })
  {
    Engine stopping = engine;
    stopping.context.progress = [=](double done) { return done < stopAt; };
    EXPECT_THROW(stopping.Run(input, output), Cancelled) << stopAt;
    EXPECT_EQ(engine.Map(input), expected);
  }
}

TEST_P(Running, AnExceptionFromTheProgressFunctionReachesTheCaller)
{
  engine.context.progress = [](double done) { return done < 0.3 ? true : throw std::logic_error("from the caller"); };
  ExpectError<std::logic_error>([&] { engine.Run(input, output); }, "from the caller");
}

GPUDISTANCE_ON_MAIN_ROUTES(Running);
} // namespace
} // namespace gpudistance::test
