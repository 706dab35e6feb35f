#include "run/AutoPolicy.h"

#include <gtest/gtest.h>

namespace gpudistance::test
{
namespace
{
constexpr std::int64_t CtScan = std::int64_t{ 512 } * 512 * 300;
constexpr std::size_t Mebibyte = std::size_t{ 1 } << 20;

TEST(AutoPolicy, ASmallImageStaysOnTheCpuHoweverOftenItComes)
{
  const AutoChoice choice = ChooseForAuto({ 1000, 1, 0, true, 1e12 });
  EXPECT_FALSE(choice.usesGpu);
  EXPECT_EQ(choice.saving, 0);
}

TEST(AutoPolicy, AJobWithoutATransformStaysOnTheCpu)
{
  EXPECT_FALSE(ChooseForAuto({ 0, 1, 0, true, 0 }).usesGpu);
}

TEST(AutoPolicy, ARunningGpuTakesALargeImageFromAnyNumberOfThreads)
{
  for (const unsigned int threads : { 1, 16, 256 })
    EXPECT_TRUE(ChooseForAuto({ CtScan, threads, 0, true, 0 }).usesGpu) << threads;
}

TEST(AutoPolicy, OneCallStartsCudaOnlyIfItRepaysTheStart)
{
  EXPECT_TRUE(ChooseForAuto({ CtScan, 1, 0, false, 0 }).usesGpu);
  EXPECT_FALSE(ChooseForAuto({ CtScan, 16, 0, false, 0 }).usesGpu);
}

TEST(AutoPolicy, RepeatedCallsStartCudaOnceTheyHaveLostAThirdOfASecond)
{
  AutoSituation situation{ CtScan, 16, 0, false, 0 };
  AutoChoice choice;
  for (int call = 0; call < 100 && !choice.usesGpu; ++call)
  {
    choice = ChooseForAuto(situation);
    situation.missedSaving += choice.saving;
  }
  EXPECT_TRUE(choice.usesGpu);
  EXPECT_NEAR(situation.missedSaving, 0.33e9, 0.05e9);
}

TEST(AutoPolicy, ItStreamsOnlyWithFourMebibytesForEachUsefulThread)
{
  EXPECT_TRUE(ChooseForAuto({ CtScan, 8, 0, true, 0 }).mayStream);
  EXPECT_TRUE(ChooseForAuto({ CtScan, 8, 32 * Mebibyte, true, 0 }).mayStream);
  EXPECT_FALSE(ChooseForAuto({ CtScan, 8, 31 * Mebibyte, true, 0 }).mayStream);
  EXPECT_TRUE(ChooseForAuto({ CtScan, 256, 64 * Mebibyte, true, 0 }).mayStream);
}
} // namespace
} // namespace gpudistance::test
