// Scans, against plain loops in exact arithmetic.
#include "gpudistance/Scan.h"
#include "support/Pointwise.h"
#include "support/RandomCase.h"

#include <cmath>

namespace gpudistance::test
{
namespace
{
const std::vector<PixelType> SumTypes{ PixelType::Int32,  PixelType::UInt32,  PixelType::Int64,
                                       PixelType::UInt64, PixelType::Float32, PixelType::Float64 };

template <typename T>
struct Sums
{
  std::vector<T> sums;
  std::vector<T> totals;
};

template <typename T>
Sums<T>
AlongAxis(std::vector<T> values, const Extents & size, int axis, bool exclusive)
{
  const std::int64_t step = Count({ size.begin(), size.begin() + axis });
  std::vector<T> totals(Count(size) / size[axis]);
  for (std::int64_t voxel = 0; voxel < Count(size); ++voxel)
  {
    T & total = totals[voxel / step / size[axis] * step + voxel % step];
    const T before = total;
    total += values[voxel];
    values[voxel] = exclusive ? before : total;
  }
  return { values, totals };
}

template <typename T>
Sums<T>
Reference(const std::vector<T> & values, const Extents & size, const ScanOptions & options)
{
  if (options.mode == ScanMode::Axis)
    return AlongAxis(values, size, options.axis, options.exclusive);
  Sums<T> result = AlongAxis(values, { Count(size) }, 0, options.exclusive);
  for (int axis = 0; options.mode == ScanMode::AllAxes && axis < static_cast<int>(size.size()); ++axis)
    result.sums = AlongAxis(axis == 0 ? values : result.sums, size, axis, options.exclusive).sums;
  return result;
}

std::uint64_t
Wrapped(Exact value)
{
  return value < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(value)) : static_cast<std::uint64_t>(value);
}

class Scans : public PointwiseTest
{
protected:
  struct Outputs
  {
    TestImage sums;
    TestImage totals;
  };

  Outputs
  Run(TestImage & input, PixelType type, ScanOptions options, Random * scatter = nullptr) const
  {
    const Extents size = input.HostView().size;
    Extents totalsSize = options.mode == ScanMode::Axis ? size : Extents(size.size(), 1);
    totalsSize[options.axis] = 1;
    Outputs outputs{ { type, size, scatter }, { type, totalsSize, scatter } };
    {
      const Placed totals(outputs.totals, GetParam().output);
      options.totals = totals.view;
      Scan(Placed(input, GetParam().input).view, Placed(outputs.sums, GetParam().output).view, options, engine.context);
    }
    return outputs;
  }

  /** Integers take their type's whole range, so that the sums wrap. */
  void
  Check(const Extents & size, PixelType from, PixelType to, const ScanOptions & options, Random * scatter = nullptr)
  {
    SCOPED_TRACE(testing::Message() << testing::PrintToString(size) << ", " << options.mode << ' ' << options.axis
                                    << ", exclusive " << options.exclusive << ", types " << int(from) << ' '
                                    << int(to));
    const TypeFacts facts = FactsOf(from);
    const Exact low = facts.isInteger ? facts.lowest : -10, high = facts.isInteger ? facts.highest : 100;
    TestImage input(from, size, scatter);
    Samples values(Count(size));
    for (std::size_t k = 0; k < values.size(); ++k)
    {
      input.SetExact(k, low + (high - low) * 0x1p-64L * Exact(random()));
      values[k] = input.GetExact(k);
    }
    const Outputs outputs = Run(input, to, options, scatter);
    EXPECT_TRUE(outputs.sums.GapsAreUntouched() && outputs.totals.GapsAreUntouched());
    FactsOf(to).isInteger ? CheckIntegers(outputs, values, size, facts.isInteger, to, options)
                          : CheckFloats(outputs, values, size, options);
  }

private:
  static void
  CheckIntegers(const Outputs & outputs,
                const Samples & values,
                const Extents & size,
                bool wraps,
                PixelType to,
                const ScanOptions & options)
  {
    std::vector<std::uint64_t> addends;
    addends.reserve(values.size());
    for (const Exact value : values)
      addends.push_back(Wrapped(wraps ? value : CastTo(to, value)));
    const auto expected = Reference(addends, size, options);
    const auto check = [unused = 64 - 8 * Bytes(to)](const TestImage & image, const std::vector<std::uint64_t> & sums)
    {
      for (std::size_t k = 0; k < sums.size(); ++k)
      {
        ASSERT_EQ(Wrapped(image.GetExact(k)) << unused, sums[k] << unused) << "at " << k;
      }
    };
    check(outputs.sums, expected.sums);
    check(outputs.totals, expected.totals);
  }

  static void
  CheckFloats(const Outputs & outputs, Samples values, const Extents & size, const ScanOptions & options)
  {
    const auto expected = Reference(values, size, options);
    for (Exact & value : values)
      value = std::abs(value);
    const auto magnitudes = Reference(values, size, options);
    const auto check = [](const TestImage & image, const Samples & sums, const Samples & scales)
    {
      for (std::size_t k = 0; k < sums.size(); ++k)
      {
        ASSERT_LE(std::abs(image.GetExact(k) - sums[k]), 1e-5 * scales[k]) << "at " << k;
      }
    };
    check(outputs.sums, expected.sums, magnitudes.sums);
    check(outputs.totals, expected.totals, magnitudes.totals);
  }
};

TEST_P(Scans, TheKnownCases)
{
  TestImage input(PixelType::UInt8, { 3, 2 }, { 1, 2, 3, 40, 50, 255 });
  const auto gives = [&](ScanMode mode, int axis, bool exclusive, const Values & sums, const Values & totals)
  {
    const Outputs outputs = Run(input, PixelType::Int32, { mode, axis, exclusive, {} });
    EXPECT_EQ(outputs.sums.All(), sums);
    EXPECT_EQ(outputs.totals.All(), totals);
  };
  gives(ScanMode::Axis, 0, false, { 1, 3, 6, 40, 90, 345 }, { 6, 345 });
  gives(ScanMode::Axis, 1, true, { 0, 0, 0, 1, 2, 3 }, { 41, 52, 258 });
  gives(ScanMode::Flattened, 0, true, { 0, 1, 3, 6, 46, 96 }, { 351 });
  gives(ScanMode::AllAxes, 0, false, { 1, 3, 6, 41, 93, 351 }, { 351 });
  gives(ScanMode::AllAxes, 0, true, { 0, 0, 0, 0, 1, 3 }, { 351 });
}

TEST_P(Scans, RandomOnesEqualPlainLoops)
{
  for (int number = 0; number < CaseCount(300) && !HasFailure(); ++number)
  {
    Extents size(Between(random, 1, 4));
    for (std::int64_t & side : size)
      side = Between(random, 1, OneOf<std::int64_t>(random, { 1, 3, 9 }));
    const auto axis = static_cast<int>(Between(random, 0, static_cast<std::int64_t>(size.size()) - 1));
    size[Chance(random, 0.7) ? axis : 0] =
      Between(random, 1, OneOf<std::int64_t>(random, { 40, 300, 30000 / Count(size) }));
    const PixelType to = OneOf(random, SumTypes);
    const auto mode =
      OneOf<ScanMode>(random, { ScanMode::Axis, ScanMode::Axis, ScanMode::Flattened, ScanMode::AllAxes });
    Check(size,
          Chance(random, 0.5) ? to : OneOf(random, RealTypes),
          to,
          { mode, axis, Chance(random, 0.5), {} },
          Chance(random, 0.3) ? &random : nullptr);
  }
}

TEST_P(Scans, LinesOfEveryLengthAndNumberWork)
{
  // Around the sizes of tiles and segments, with few lines and with many.
  const std::vector<Extents> sizes{ { 1, 5000 },   { 2048, 3 },   { 4096, 2 },   { 4097, 520 }, { 16385, 3 },
                                    { 3, 140000 }, { 1100, 300 }, { 33000, 17 }, { 400000, 2 } };
  for (const Extents & size : sizes)
    for (const int axis : { 0, 1 })
    {
      const PixelType type = OneOf(random, SumTypes);
      Check(size, type, type, { ScanMode::Axis, axis, Chance(random, 0.5), {} });
    }
}

TEST_P(Scans, AFloatSumKeepsItsErrorAndItsBitsOnALongLine)
{
  // Adding these one by one in float32 would be 10% off.
  constexpr std::int64_t length = MaximumSide + 77;
  for (const Extents & size : { Extents{ length }, { 2, length / 2 } })
  {
    TestImage input(PixelType::Float32, size);
    std::fill_n(static_cast<float *>(input.HostView().data), Count(size), 0.1F);
    const ScanOptions options{ ScanMode::Axis, static_cast<int>(size.size()) - 1, false, {} };
    engine.context.threads = 1;
    const Outputs outputs = Run(input, PixelType::Float32, options);
    for (std::int64_t voxel = Count(size) - 1; voxel >= 0; voxel -= 1009)
    {
      const double exact = 0.1F * static_cast<double>(Position(voxel, size).back() + 1);
      ASSERT_NEAR(outputs.sums.Get(voxel), exact, 1e-5 * exact);
    }
    EXPECT_EQ(outputs.totals.Get(options.axis), outputs.sums.Get(Count(size) - 1));
    for (engine.context.threads = 2; engine.context.threads < 5; ++engine.context.threads)
    {
      EXPECT_TRUE(Run(input, PixelType::Float32, options).sums.bytes == outputs.sums.bytes);
    }
  }
}

TEST_P(Scans, InfinityAndNanReachOnlyWhatFollowsThemInTheirLine)
{
  const Values line{ 1, Infinity, 2, -Infinity, 3 };
  for (const int axis : { 0, 1 })
  {
    TestImage input(PixelType::Float32, { 5, 5 }, Values(25, 1));
    const int step = axis == 0 ? 1 : 5, across = 6 - step;
    for (int k = 0; k < 5; ++k)
      input.Set(k * step, line[k]);
    const Outputs outputs = Run(input, PixelType::Float32, { ScanMode::Axis, axis, true, {} });
    const Values expected{ 0, 1, Infinity, Infinity, std::nan("") };
    for (int k = 0; k < 5; ++k)
    {
      EXPECT_TRUE(AreSame(outputs.sums.Get(k * step), expected[k]));
      EXPECT_EQ(outputs.sums.Get(k * step + across), k);
    }
    EXPECT_TRUE(std::isnan(outputs.totals.Get(0)));
    EXPECT_EQ(outputs.totals.Get(1), 5);
  }
}

TEST_P(Scans, AnEmptyLineHasTheTotalZero)
{
  TestImage input(PixelType::Int32, { 0, 2 });
  EXPECT_EQ(Run(input, PixelType::Int32, {}).totals.All(), (Values{ 0, 0 }));
}

TEST_P(Scans, ANarrowOutputOrAWrongAxisIsRefused)
{
  TestImage input = Line({ 1 }), output(PixelType::Int32, { 1 });
  ExpectError<InvalidArgument>([&] { Run(input, PixelType::Float16, {}); }, "type, which is float16");
  ExpectError<InvalidArgument>(
    [&] {
      Scan(input.HostView(), output.HostView(), { ScanMode::Axis, 1, false, {} });
    },
    "the scan's axis is 1");
}

GPUDISTANCE_ON_ROUTES(Scans, Cpu, CudaOnHost, CudaOnDevice, CpuOnDevice);
} // namespace
} // namespace gpudistance::test
