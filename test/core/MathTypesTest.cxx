// How math treats constants and mixed types, and what it refuses.
#include "support/Pointwise.h"

namespace gpudistance::test
{
namespace
{
using B = BinaryFunction;
using MathTypes = PointwiseTest;

TEST_P(MathTypes, EitherOperandCanBeAConstant)
{
  for (const PixelType type : RealTypes)
  {
    const TestImage image = Row(type, Samples(SampleCount, 7));
    EXPECT_EQ(Binary(B::Subtract, image, 3, type).All(), Values(SampleCount, 4));
    EXPECT_EQ(Binary(B::Subtract, 10, image, type).All(), Values(SampleCount, 3));
  }
}

TEST_P(MathTypes, AConstantKeepsItsFractionBesideIntegersAndIsRoundedBesideFloats)
{
  const TestImage bytes = Line({ 7, 200 });
  EXPECT_EQ(Binary(B::Multiply, bytes, 1.5, PixelType::UInt8).All(), (Values{ 10, 255 }));
  EXPECT_EQ(Binary(B::Less, bytes, 7.5, PixelType::UInt8).All(), (Values{ 1, 0 }));
  EXPECT_EQ(Binary(B::Less, bytes, 256, PixelType::UInt8).All(), (Values{ 1, 1 }));
  EXPECT_EQ(Binary(B::Equal, Row(PixelType::Float32, { 0.1F }), 0.1, PixelType::Float64).All(), Values{ 1 });
}

TEST_P(MathTypes, AConstantLosesNoMoreThanTheImageDid)
{
  const auto result = [&](B function, PixelType type, Exact pixel, double constant)
  { return Binary(function, Row(type, { pixel }), constant, PixelType::Float32).Get(0); };
  EXPECT_EQ(result(B::Equal, PixelType::Float16, 0.1L, 0.1), 1);
  EXPECT_EQ(result(B::Greater, PixelType::Float16, Infinity, 1e5), 1);
  EXPECT_NEAR(result(B::Multiply, PixelType::Float16, 3, 0.1), 0.3, 1e-7);
  EXPECT_NEAR(result(B::Subtract, PixelType::UInt16, 1000, 999.9999), 1e-4, 1e-10);
  EXPECT_EQ(result(B::Multiply, PixelType::UInt8, 0, 1e39), 0);
  EXPECT_EQ(result(B::Greater, PixelType::Float32, Infinity, 1e300), 1);
  EXPECT_EQ(result(B::Multiply, PixelType::Float32, 0x1p100, 0x1p-200), 0x1p-100);
}

TEST_P(MathTypes, NothingApproximateIsTruncated)
{
  ExpectError<InvalidArgument>([&] { Binary(B::Pow, Line({ 3 }), 2.0, PixelType::UInt8); },
                               "Pow of a float gives fractions");
  Samples multiples;
  for (int k = 1; k < 5000; ++k)
    multiples.push_back(49 * k);
  const TestImage quotients = Binary(B::Divide, Row(PixelType::Float32, multiples), 49, PixelType::Int32, true);
  for (int k = 1; k < 5000; ++k)
  {
    ASSERT_EQ(quotients.Get(k - 1), k);
  }
}

TEST_P(MathTypes, TheOutputTakesPartInTheWorkingType)
{
  const TestImage bytes = Line({ 7, 200 });
  EXPECT_EQ(Binary(B::Add, bytes, 100, PixelType::UInt8).All(), (Values{ 107, 44 }));
  EXPECT_EQ(Binary(B::Add, bytes, 100, PixelType::Int16).All(), (Values{ 107, 300 }));
  EXPECT_EQ(Binary(B::Divide, bytes, 2, PixelType::Int16).All(), (Values{ 3, 100 }));
  EXPECT_EQ(Binary(B::Divide, bytes, 2, PixelType::Float32).All(), (Values{ 3.5, 100 }));
  EXPECT_EQ(Binary(B::Divide, Row(PixelType::Float32, { 1 }), 3, PixelType::Float64).All(), Values{ 1.0 / 3 });
}

TEST_P(MathTypes, LargeIntegersAreComparedExactly)
{
  const TestImage large = Row(PixelType::Int64, { 0x1p62L, 0x1p62L + 1 });
  EXPECT_EQ(Binary(B::Equal, large, (std::int64_t{ 1 } << 62) + 1, PixelType::Float32).All(), (Values{ 0, 1 }));
  EXPECT_EQ(Binary(B::Less, Row(PixelType::UInt64, { 0x1p64L - 2 }), UINT64_MAX, PixelType::UInt8).All(), Values{ 1 });
  EXPECT_EQ(
    Binary(B::Less, Row(PixelType::Float32, { 0x1p24 }), Row(PixelType::Int32, { 0x1p24 + 1 }), PixelType::UInt8).All(),
    Values{ 1 });
}

TEST_P(MathTypes, EveryTypeLoadsBesideEveryFloat)
{
  for (const PixelType first : RealTypes)
    for (const PixelType second : FloatTypes)
    {
      const TestImage product =
        Binary(B::Multiply, Row(first, Samples(SampleCount, 9)), Row(second, Samples(SampleCount, -0.25)), second);
      EXPECT_EQ(product.All(), Values(SampleCount, -2.25));
    }
}

TEST_P(MathTypes, AnErrorNamesTheOperand)
{
  const TestImage bytes = Line({ 1 }), huge = Row(PixelType::UInt64, { 1 }), complex(PixelType::Complex64, { 1 });
  const auto refuses = [&](const TestOperand & first, const TestOperand & second, const char * text)
  { ExpectError<InvalidArgument>([&] { Binary(B::Less, first, second, PixelType::UInt8); }, text); };
  refuses(bytes, Line({ 1, 2 }), "the second operand's size is 2; it must be 1");
  refuses(bytes, complex, "the second operand is complex64, and Less takes only real pixels");
  refuses(huge, Row(PixelType::Int8, { 1 }), "the first operand is uint64, and the second operand is int8");
  refuses(huge, -1, "the first operand is uint64, and the constant is -1");

  TestImage output = Line({ 0 });
  ExpectError<InvalidArgument>([&] { Apply(B::Add, 1, 2, output.HostView()); }, "both operands are constants");
  ExpectError<InvalidArgument>(
    [&] {
      Apply(UnaryFunction::Abs, output.HostView(), output.HostView(), { {}, output.HostView() });
    },
    "Abs has no integral part");
}

GPUDISTANCE_ON_ROUTES(MathTypes, Cpu, CudaOnHost, CudaOnDevice, CpuOnDevice);
} // namespace
} // namespace gpudistance::test
