// Seeded comparisons with brute force, over shapes, pixel types, strides, spacings, densities and options.
#include "support/EnvironmentScope.h"
#include "support/RandomCase.h"

namespace gpudistance::test
{
namespace
{
class RandomImages : public RouteTest
{
protected:
  template <typename TCheck>
  void
  ForCases(std::uint64_t firstSeed, const TCheck & check)
  {
    // The routes with one side on the device share their kernels with the others, so a few cases do.
    const int count = CaseCount(GetParam().input == GetParam().output ? 150 : 30);
    for (int number = 0; number < count && !HasFailure(); ++number)
    {
      RandomCase randomCase(firstSeed + number);
      engine.context.threads = 1 + number % 3;
      check(randomCase);
    }
  }
};

TEST_P(RandomImages, UnsignedMapsEqualBruteForce)
{
  ForCases(1'000'000, [&](RandomCase & randomCase) { randomCase.CheckDistance(engine); });
}

TEST_P(RandomImages, ContourMapsEqualBruteForce)
{
  ForCases(2'000'000, [&](RandomCase & randomCase) { randomCase.CheckSigned(engine, Boundary::Contour); });
}

TEST_P(RandomImages, BetweenMapsEqualBruteForce)
{
  ForCases(3'000'000, [&](RandomCase & randomCase) { randomCase.CheckSigned(engine, Boundary::Between); });
}

TEST_P(RandomImages, FeaturesEqualBruteForce)
{
  ForCases(4'000'000, [&](RandomCase & randomCase) { randomCase.CheckFeatures(engine); });
}

TEST_P(RandomImages, WithEmptySpaceEqualBruteForceByEachMethod)
{
  const std::vector<Extents> sizes{ { 97, 7, 9 },  { 160, 6, 5 }, { 64, 9, 10 },   { 33, 40, 4 },
                                    { 32, 3, 70 }, { 5, 9, 75 },  { 70, 5, 4, 3 }, { 66, 1, 8, 9 } };
  for (int seed = 0; seed < CaseCount(GetParam().input == GetParam().output ? 160 : 16) && !HasFailure(); ++seed)
  {
    const EnvironmentScope method("GPUDISTANCE_METHOD", seed % 5 == 4 ? "dense" : "sparse");
    // Every seventh case takes the GPU's pass for long columns.
    const EnvironmentScope tiles("GPUDISTANCE_SHARED_MEMORY_KB", seed % 7 == 6 ? "0" : "");
    engine.context.threads = 1 + seed % 3;
    RandomCase(5'000'000 + seed, sizes[seed % sizes.size()], true).CheckAll(engine);
  }
}

GPUDISTANCE_ON_ROUTES(RandomImages, Cpu, CudaOnHost, CudaOnDevice, CudaUpwards, CudaDownwards, CpuOnDevice);

/** The long side takes each place in turn. Its length picks the tile's width, or no tile, and the arithmetic. */
class LongAxes : public RouteTest
{
protected:
  void
  CheckSides(const Extents & sides, std::int64_t across)
  {
    // The counts have no common factor, so each round has every side in every place.
    constexpr int sideCount = 3, placeCount = 5, roundLength = sideCount * placeCount;
    for (int number = 0; number < CaseCount(roundLength) && !HasFailure(); ++number)
    {
      const std::int64_t side = sides.at(number % sideCount);
      const Extents sizes[placeCount]{
        { side, across }, { across, side }, { side, 2, 2 }, { 2, side, 2 }, { across, 2, side }
      };
      const int round = number / roundLength, place = number % placeCount;
      RandomCase(1'000'000 * side + std::int64_t{ 10 } * round + place, sizes[place]).CheckAll(engine);
    }
  }
};

TEST_P(LongAxes, OfHundredsEqualBruteForce)
{
  CheckSides({ 513, 630, 1025 }, 19);
}

TEST_P(LongAxes, BesideRowsOfWholeWordsEqualBruteForce)
{
  std::uint64_t seed = 7'000'000;
  for (int round = 0; round < CaseCount(6); ++round)
    for (const Extents & size : { Extents{ 32, 290 }, { 64, 70 }, { 32, 2, 260 }, { 32, 33, 3 } })
      RandomCase(seed++, size).CheckAll(engine);
}

TEST_P(LongAxes, OfThousandsEqualBruteForce)
{
  CheckSides({ 2049, 4097, 7001 }, 5);
}

TEST_P(LongAxes, WhoseSquaresPassThirtyTwoBitsEqualBruteForce)
{
  CheckSides({ 46000, 50001, 70000 }, 2);
}

GPUDISTANCE_ON_ROUTES(LongAxes, Cpu, CudaOnDevice);
} // namespace
} // namespace gpudistance::test
