// The choices that a GPU with less shared memory makes: narrower tiles, and none at all.
#include "support/EnvironmentScope.h"
#include "support/RandomCase.h"

namespace gpudistance::test
{
namespace
{
constexpr const char * Limit = "GPUDISTANCE_SHARED_MEMORY_KB";

using SharedMemory = RouteTest;
GPUDISTANCE_ON_ROUTES(SharedMemory, CudaOnDevice);

TEST_P(SharedMemory, SixtyFourKilobytesEqualBruteForce)
{
  const EnvironmentScope scope(Limit, "64");
  std::uint64_t seed = 5'000'000;
  for (int round = 0; round < CaseCount(2); ++round)
    for (const std::int64_t side : { 130, 256, 512, 1000, 2100 })
      for (const Extents & size : { Extents{ 9, side }, { 5, 2, side } })
        RandomCase(seed++, size).CheckAll(engine);
}

TEST_P(SharedMemory, NoneAtAllEqualsBruteForce)
{
  const EnvironmentScope scope(Limit, "0");
  for (int number = 0; number < CaseCount(40) && !HasFailure(); ++number)
    RandomCase(6'000'000 + number).CheckAll(engine);
}

TEST_P(SharedMemory, TheLimitTakesEffect)
{
  TestImage input(PixelType::UInt8, { 8, 2100 }), output(PixelType::Float32, { 8, 2100 });
  const std::size_t inTiles = engine.Run(input, output).scratchBytes;
  const EnvironmentScope scope(Limit, "64");
  if (QueryCuda().gpus.front().major >= 8)
  {
    EXPECT_GT(engine.Run(input, output).scratchBytes, inTiles);
  }
  const EnvironmentScope wrong(Limit, "64 KB");
  ExpectError<InvalidArgument>([&] { engine.Run(input, output); }, Limit);
}
} // namespace
} // namespace gpudistance::test
