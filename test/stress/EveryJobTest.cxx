// Every job of the engine, under every kind of trouble. The tests in core/ hold the untroubled results against brute
// force.
#include "stress/Allocations.h"
#include "stress/RandomJob.h"

#include <cstdlib>
#include <future>

namespace gpudistance::test
{
namespace
{
class EveryJob : public RouteTest
{
protected:
  template <typename TCheck>
  void
  ForEach(const TCheck & check)
  {
    const Extents size{ 70, 45, 24 }; // Enough voxels for several threads.
    engine.context.threads = 3;
    for (int seed = 0; seed < CaseCount(1) * RandomJob::KindCount() && !HasFailure(); ++seed)
    {
      const RandomJob job(seed, size);
      SCOPED_TRACE(job.Name());
      const auto method = job.ForceMethod();
      check(job, job.Run(Engine(Cpu)));
    }
  }

  /** Makes each allocation of the job fail in turn. */
  void
  FailEachAllocation(const RandomJob & job, const Values & expected)
  {
    ASSERT_TRUE(job.Agree(job.Run(engine), expected));
    ReleaseCachedMemory();
    const std::int64_t live = LiveAllocations();
    int errors = 0;
    for (std::int64_t number = 0; !HasFailure(); ++number)
    {
      FailingAllocation failure(number);
      try
      {
        // The engine does without a thread that it cannot start.
        EXPECT_TRUE(job.Agree(job.Run(engine, [&](const auto & call) { failure.During(call); }), expected)) << number;
      }
      catch (const OutOfMemory &)
      {
        ++errors;
      }
      catch (const std::bad_alloc &)
      {
        ++errors;
      }
      if (!failure.WasReached())
        break;
    }
    ReleaseCachedMemory();
    EXPECT_EQ(LiveAllocations(), live);
    EXPECT_GT(errors, 0);
    EXPECT_TRUE(job.Agree(job.Run(engine), expected));
  }
};

TEST_P(EveryJob, SurvivesAFailureOfEachAllocation)
{
  ForEach([&](const RandomJob & job, const Values & expected) { FailEachAllocation(job, expected); });
}

TEST_P(EveryJob, SurvivesACancelAtEachReport)
{
  ForEach(
    [&](const RandomJob & job, const Values & expected)
    {
      int reports = 0, allowed = 0;
      Engine stopping = engine;
      stopping.context.progress = [&](double done) { return done == 1 || reports++ < allowed; };
      for (;; ++allowed, reports = 0)
        try
        {
          EXPECT_TRUE(job.Agree(job.Run(stopping), expected));
          break;
        }
        catch (const Cancelled &)
        {
          EXPECT_GT(reports, allowed);
        }
      EXPECT_GT(allowed, 0);
    });
}

TEST_P(EveryJob, RunsOnTheCpuInAForkedChild)
{
  ForEach(
    [&](const RandomJob & job, const Values & expected)
    {
      ASSERT_TRUE(job.Agree(job.Run(engine), expected));
      const auto inChild = [&]
      {
        Engine onHost(CudaOnHost);
        onHost.context.threads = 3;
        if (GetParam().backend == Backend::CUDA)
          ExpectError<BackendError>([&] { static_cast<void>(job.Run(onHost)); }, "forked");
        onHost.context.backend = Backend::Auto;
        return job.Agree(job.Run(onHost), expected) && !HasFailure();
      };
      EXPECT_EXIT(std::_Exit(inChild() ? 0 : 1), testing::ExitedWithCode(0), "");
    });
}

TEST_P(EveryJob, RunsOnSeveralThreadsAtOnce)
{
  ForEach(
    [&](const RandomJob & job, const Values & expected)
    {
      std::vector<std::future<Values>> calls(3);
      for (std::future<Values> & call : calls)
        call = std::async(std::launch::async, [&] { return job.Run(engine); });
      for (std::future<Values> & call : calls)
        EXPECT_TRUE(job.Agree(call.get(), expected));
    });
}

GPUDISTANCE_ON_MAIN_ROUTES(EveryJob);

class EveryDryRun : public EveryJob
{
};

TEST_P(EveryDryRun, NeedsNoPixelsAndSurvivesAFailureOfEachAllocation)
{
  engine.context.dryRun = true;
  ForEach([&](const RandomJob & job, const Values & /*expected*/) { FailEachAllocation(job, job.Run(engine)); });
}

GPUDISTANCE_ON_ROUTES(EveryDryRun, Cpu);

class EveryGpuJob : public EveryJob
{
};

TEST_P(EveryGpuJob, AgreesWithTheCpu)
{
  for (int seed = 0; seed < CaseCount(500) && !HasFailure(); ++seed)
  {
    const RandomJob job(seed);
    SCOPED_TRACE(job.Name());
    const auto method = job.ForceMethod();
    EXPECT_TRUE(job.Agree(job.Run(engine), job.Run(Engine(Cpu))));
  }
}

TEST_P(EveryGpuJob, IsRightOrRefusesUnderEachLimit)
{
  ForEach(
    [&](const RandomJob & job, const Values & expected)
    {
      // Each step lets a call get a little further before the GPU's memory runs out.
      Engine limited = engine;
      for (std::size_t & limit = limited.context.gpuMemory = 50'000; limit < 8'000'000; limit += limit / 4)
        try
        {
          EXPECT_TRUE(job.Agree(job.Run(limited), expected)) << limit;
        }
        catch (const OutOfMemory & error)
        {
          EXPECT_FALSE(job.CanStream() && GetParam().input == Memory::Host) << limit;
          EXPECT_NE(std::string(error.what()).find("limit"), std::string::npos) << error.what();
        }
      EXPECT_TRUE(job.Agree(job.Run(engine), expected));
    });
}

GPUDISTANCE_ON_ROUTES(EveryGpuJob, CudaOnHost, CudaOnDevice);

class EveryStreamedJob : public EveryJob
{
};

TEST_P(EveryStreamedJob, SurvivesAFailureOfEachAllocation)
{
  const Extents size{ 70, 20, 12 };
  engine.context.gpuMemory = Count(size) * sizeof(float); // The result alone would fill it.
  for (int seed = 0; seed < RandomJob::KindCount() && !HasFailure(); ++seed)
    if (const RandomJob job(seed, size); job.CanStream())
    {
      SCOPED_TRACE(job.Name());
      const auto method = job.ForceMethod();
      FailEachAllocation(job, job.Run(Engine(Cpu)));
    }
}

GPUDISTANCE_ON_ROUTES(EveryStreamedJob, CudaOnHost);
} // namespace
} // namespace gpudistance::test
