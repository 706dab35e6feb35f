// Casts between every pair of types, against the same cast done in exact arithmetic.
#include "support/Pointwise.h"

#include <cmath>

namespace gpudistance::test
{
namespace
{
TEST(Half, EveryValueAndEveryTieIsRight)
{
  for (std::uint32_t bits = 0; bits < 0x10000 && !HasFailure(); ++bits)
  {
    const Half half = Half::FromBits(bits), next = Half::FromBits(bits + 1);
    EXPECT_TRUE(AreSame(static_cast<float>(half), Decode(PixelType::Float16, &half))) << bits;
    const double tie = (bits & 0x7FFF) == 0x7BFF ? std::copysign(65520, half) : (double{ half } + double{ next }) / 2;
    for (const double value : { double{ half }, std::nextafter(tie, 0), tie, std::nextafter(tie, 2 * tie) })
    {
      EXPECT_TRUE(AreSame(static_cast<float>(Half(value)), RoundTo(PixelType::Float16, value))) << value;
    }
  }
  EXPECT_EQ(std::numeric_limits<Half>::max(), 65504);
  EXPECT_EQ(std::numeric_limits<Half>::epsilon(), 0x1p-10);
}

class Casts : public PointwiseTest
{
protected:
  void
  Run(TestImage & input, TestImage & output, bool rounds = false) const
  {
    Convert(Placed(input, GetParam().input).view, Placed(output, GetParam().output).view, { rounds }, engine.context);
  }
};

TEST_P(Casts, EveryPairOfTypesIsExact)
{
  std::vector<PixelType> targets = RealTypes;
  targets.insert(targets.end(), { PixelType::Complex64, PixelType::Complex128 });
  for (const PixelType from : RealTypes)
  {
    const Samples values = ManyValues(from, random);
    TestImage inputs[2] = { Row(from, values), Row(from, values, &random) };
    for (const PixelType to : targets)
      for (const int way : { 0, 1, 2 })
      {
        const bool rounds = way == 1, scattered = way == 2;
        TestImage output(to, { SampleCount }, scattered ? &random : nullptr);
        Run(inputs[scattered ? 1 : 0], output, rounds);
        for (std::size_t k = 0; k < SampleCount; ++k)
        {
          ASSERT_TRUE(AreSame(output.GetExact(k), CastTo(to, values[k], rounds)))
            << values[k] << " became " << output.GetExact(k) << ", from type " << int(from) << " to " << int(to)
            << ", way " << way;
        }
        EXPECT_TRUE(output.GapsAreUntouched());
      }
  }
}

TEST_P(Casts, TheKnownCases)
{
  TestImage input(PixelType::Float32, { 8 }, { 0.5, 1.5, 2.5, -1.7, 300, -Infinity, std::nan(""), 254.5 });
  TestImage output(PixelType::UInt8, { 8 });
  Run(input, output);
  EXPECT_EQ(output.All(), (Values{ 0, 1, 2, 0, 255, 0, 0, 254 }));
  Run(input, output, true);
  EXPECT_EQ(output.All(), (Values{ 0, 2, 2, 0, 255, 0, 0, 254 }));
}

TEST_P(Casts, AComplexPixelHasNoImaginaryPartAndCanOnlyBeCopied)
{
  for (const auto & [type, part] :
       { std::pair(PixelType::Complex64, PixelType::Float32), { PixelType::Complex128, PixelType::Float64 } })
  {
    TestImage input = Row(PixelType::Int16, Samples(SampleCount, -3));
    TestImage complex(type, { SampleCount }, &random), copy(type, { SampleCount }), direct(type, { SampleCount });
    Run(input, complex);
    Run(complex, copy);
    Run(input, direct);
    EXPECT_EQ(copy.bytes, direct.bytes);
    for (std::size_t k = 0; k < 2 * SampleCount; ++k)
    {
      ASSERT_EQ(Decode(part, &copy.bytes[k * Bytes(part)]), k % 2 == 0 ? -3 : 0);
    }
    ExpectError<InvalidArgument>([&] { Run(complex, input); }, "a cast takes only real pixels");
    ExpectError<InvalidArgument>([&] { engine.Run(complex, input); }, "a distance map takes only real pixels");
  }
}

TEST_P(Casts, AxesInAnyOrderKeepTheirPlaces)
{
  const Extents size{ 19, 1, 23, 11 };
  Values values(Count(size));
  for (double & value : values)
    value = static_cast<double>(Between(random, -100, 100));
  for (const PixelType to : { PixelType::Int8, PixelType::Float16, PixelType::Int64 })
  {
    TestImage input(PixelType::Int8, size, values, &random), output(to, size, &random);
    Run(input, output);
    EXPECT_EQ(output.All(), values);
    EXPECT_TRUE(output.GapsAreUntouched());
  }
}

TEST_P(Casts, DistancesTakeAndMakeHalves)
{
  TestImage input(PixelType::Float16, { 4 }, { 0x1p-24, -0.0, 0, 0 }), output(PixelType::Float16, { 4 });
  input.spacing = { 0.1 };
  engine.Run(input, output);
  for (int x = 0; x < 4; ++x)
  {
    EXPECT_EQ(output.GetExact(x), RoundTo(PixelType::Float16, 0.1 * x));
  }
}

GPUDISTANCE_ON_ROUTES(Casts, Cpu, CudaOnHost, CudaOnDevice, CpuOnDevice);
} // namespace
} // namespace gpudistance::test
