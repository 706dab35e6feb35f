// Images that need more GPU memory than they may have. The other tests hold the whole results against brute force.
#include "gpudistance/Margin.h"
#include "gpudistance/Pointwise.h"
#include "gpudistance/Surface.h"
#include "support/EnvironmentScope.h"
#include "support/RandomLabels.h"

#include <algorithm>
#include <cmath>
#include <regex>

namespace gpudistance::test
{
namespace
{
using Outputs = std::vector<TestImage>;

/** Fills the outputs. */
using Job = std::function<Report(Outputs &, const Context &)>;

/** The limit that the error for a tiny one names, which comes before any work and without a GPU. */
std::size_t
LeastLimit(const Job & job, Outputs & outputs)
{
  Context context;
  context.backend = Backend::Auto;
  context.gpuMemory = 1;
  try
  {
    job(outputs, context);
  }
  catch (const InvalidArgument & error)
  {
    std::cmatch found;
    if (std::regex_search(error.what(), found, std::regex("the least that works is (\\d+) bytes")))
      return std::stoull(found[1]);
  }
  ADD_FAILURE() << "a limit of one byte was not refused with the least that works";
  return 0;
}

Extents
OddSize(Random & random, std::int64_t mostVoxels)
{
  Extents size(OneOf<std::size_t>(random, { 1, 2, 2, 3, 3, 3, 3, 4 }));
  do
    for (std::int64_t & side : size)
      side = Chance(random, 0.4) ? Between(random, 1, 70)
                                 : OneOf<std::int64_t>(random, { 1, 2, 3, 31, 32, 33, 64, 96, 130, 257, 1025, 7500 });
  while (Count(size) > mostVoxels || Count(size) < (size.size() == 1 ? 1000 : mostVoxels / 8));
  return size;
}

class Streaming : public RouteTest
{
protected:
  /** Calls `check(labels, input)` for seeded images. One in eight is large enough for several threads. */
  template <typename TCheck>
  void
  ForCases(std::uint64_t firstSeed, const TCheck & check)
  {
    const int count = CaseCount(48);
    for (int number = 0; number < count && !HasFailure(); ++number)
    {
      random.seed(firstSeed + number);
      RandomLabels labels(random, OddSize(random, number % 8 == 7 ? 2'000'000 : 40'000));
      SCOPED_TRACE(testing::PrintToString(labels.size) + ", seed " + std::to_string(firstSeed + number));
      // Few sites lie far outside most pieces.
      if (Chance(random, 0.4))
        for (double & value : labels.values)
          value = Chance(random, 5 / static_cast<double>(labels.values.size())) ? 1 : 0;
      TestImage input = labels.Image(random);
      check(labels, input.HostView());
    }
    EXPECT_GE(m_Streamed, count / 2);
  }

  TestImage
  Output(PixelType type, const Extents & size)
  {
    return { type, size, Chance(random, 0.3) ? &random : nullptr };
  }

  void
  ExpectSameBits(const Job & job, const Outputs & blank, bool mayStayOnHost = false)
  {
    Outputs whole = blank;
    const std::size_t least = LeastLimit(job, whole);
    const std::size_t need = job(whole, engine.context).scratchBytes;
    const auto share = static_cast<double>(Between(random, 0, 100)) / 100;
    const auto between =
      static_cast<double>(least) * std::pow(static_cast<double>(need) / static_cast<double>(least), share);
    for (const std::size_t limit :
         { need / least < 300 ? least : need / 30, static_cast<std::size_t>(between), need / 2, need - 1 })
    {
      Context context = engine.context;
      context.gpuMemory = std::max(least, limit);
      context.threads = OneOf<unsigned int>(random, { 1, 3, 8 });
      Outputs streamed = blank;
      const Report report = job(streamed, context);
      EXPECT_TRUE(report.backend == Backend::CUDA || mayStayOnHost);
      EXPECT_TRUE(report.backend == Backend::CPU || report.scratchBytes <= context.gpuMemory) << report.scratchBytes;
      for (std::size_t output = 0; output < whole.size(); ++output)
        EXPECT_TRUE(streamed[output].bytes == whole[output].bytes) << "output " << output << " under " << limit;
    }
    m_Streamed += least < need ? 1 : 0;
  }

  /** `run` is one of the engine's maps. */
  template <typename TOptions, typename TRun>
  void
  CheckMap(RandomLabels & labels, const View & input, TOptions options, const TRun & run)
  {
    labels.Choose(random, options);
    options.squared = Chance(random, 0.3);
    options.maximumDistance = Chance(random, 0.2) ? 7.3 : Infinity;
    const PixelType type = Chance(random, 0.3) ? PixelType::Float64 : PixelType::Float32;
    ExpectSameBits([&](Outputs & outputs, const Context & context)
                   { return run(input, outputs[0].HostView(), options, context); },
                   { Output(Chance(random, 0.2) ? PixelType::Int16 : type, labels.size) });
  }

  Random random;

private:
  int m_Streamed = 0;
};

TEST_P(Streaming, UnsignedMapsHaveTheSameBits)
{
  ForCases(81'000,
           [&](RandomLabels & labels, const View & input)
           {
             DistanceOptions options;
             options.to = Chance(random, 0.7) ? Target::Foreground : Target::Background;
             CheckMap(labels, input, options, Distance);
           });
}

TEST_P(Streaming, SignedMapsHaveTheSameBits)
{
  ForCases(82'000,
           [&](RandomLabels & labels, const View & input)
           {
             SignedDistanceOptions options;
             options.boundary = Chance(random, 0.5) ? Boundary::Contour : Boundary::Between;
             options.insideIsPositive = Chance(random, 0.3);
             CheckMap(labels, input, options, SignedDistance);
           });
}

TEST_P(Streaming, PerLabelMapsHaveTheSameBits)
{
  ForCases(83'000,
           [&](RandomLabels & labels, const View & input)
           {
             LabelDistanceOptions options;
             options.blackBorder = Chance(random, 0.5);
             CheckMap(labels, input, options, LabelDistance);
           });
}

TEST_P(Streaming, FeaturesHaveTheSameBits)
{
  ForCases(84'000,
           [&](RandomLabels & labels, const View & input)
           {
             DistanceOptions options;
             labels.Choose(random, options);
             Extents vectors = labels.size;
             vectors.insert(vectors.begin(), static_cast<std::int64_t>(vectors.size() - options.batchAxes.size()));
             const bool withDistance = Chance(random, 0.5);
             const auto job = [&](Outputs & outputs, const Context & context)
             {
               Features features{ {}, outputs[1].HostView(), outputs[2].HostView(), outputs[3].HostView(), {} };
               if (withDistance)
                 features.distance = outputs[0].HostView();
               return FeatureTransform(input, features, options, context);
             };
             // The nearest site along a single axis needs no pass.
             int longAxes = 0;
             for (std::size_t axis = 0; axis < labels.size.size(); ++axis)
               longAxes += !labels.isBatch[axis] && labels.size[axis] > 1 ? 1 : 0;
             ExpectSameBits(job,
                            { Output(PixelType::Float32, labels.size),
                              Output(input.type, labels.size),
                              Output(PixelType::Int64, vectors),
                              Output(PixelType::Int32, vectors) },
                            !withDistance && longAxes <= 1);
           });
}

TEST_P(Streaming, MarginsHaveTheSameBits)
{
  ForCases(85'000,
           [&](RandomLabels & labels, const View & input)
           {
             MarginOptions options;
             options.allAxesAreSpatial = true;
             labels.Choose(random, options);
             options.overwrite = Chance(random, 0.5);
             const double sign = Chance(random, 0.6) ? 1 : -1;
             const bool isLopsided = Chance(random, 0.4);
             const auto margin = [&] { return sign * OneOf<double>(random, { 0, 1, 2.5, 7, 40 }); };
             for (std::size_t axis = 0; axis < labels.size.size(); ++axis)
             {
               options.margins.low.push_back(margin());
               options.margins.high.push_back(isLopsided ? margin() : options.margins.low.back());
             }
             for (const bool isDense : { true, false })
             {
               const EnvironmentScope method("GPUDISTANCE_METHOD", isDense ? "dense" : "");
               ExpectSameBits([&](Outputs & outputs, const Context & context)
                              { return Margin(input, outputs[0].HostView(), options, context); },
                              { Output(input.type, labels.size) },
                              !isDense);
             }
           });
}

GPUDISTANCE_ON_ROUTES(Streaming, CudaOnHost);

/** A cube with one site, in its first corner. */
class MemoryLimit : public testing::Test
{
protected:
  MemoryLimit()
  {
    std::fill(input.bytes.begin(), input.bytes.end(), 0);
    input.Set(0, 1);
  }

  [[nodiscard]] bool
  IsRight() const
  {
    return output.Get(Count(size) - 1) == std::sqrt(3.0f * 63 * 63);
  }

  const Extents size{ 64, 64, 64 };
  TestImage input{ PixelType::UInt8, size }, output{ PixelType::Float32, size };
  Engine engine{ CudaOnHost };
};

TEST_F(MemoryLimit, TheErrorNamesTheLeastThatWorks)
{
  Outputs none;
  const std::size_t least = LeastLimit([&](Outputs &, const Context & context)
                                       { return Distance(input.HostView(), output.HostView(), {}, context); },
                                       none);
  engine.context.backend = Backend::Auto;
  engine.context.gpuMemory = least - 1;
  const auto untouched = output.bytes;
  ExpectError<InvalidArgument>([&] { engine.Run(input, output); }, "too small for one piece");
  EXPECT_EQ(output.bytes, untouched);
  engine.context.gpuMemory = least;
  engine.Run(input, output);
  EXPECT_TRUE(IsRight());
}

TEST_F(MemoryLimit, RowsAndBatchesOfAnyLengthNeedNoMore)
{
  TestImage batch(PixelType::UInt8, { 5000, 3, 700 }), maps(PixelType::Float32, { 5000, 3, 700 });
  DistanceOptions options;
  options.batchAxes = { 2 };
  engine.context.backend = Backend::Auto;
  engine.context.gpuMemory = 3000;
  EXPECT_NO_THROW(engine.Run(batch, maps, options));
}

TEST_F(MemoryLimit, AutoTakesTheCpuForSmallPieces)
{
  GPUDISTANCE_SKIP_WITHOUT_GPU();
  engine.context.backend = Backend::Auto;
  engine.context.threads = 1;
  ASSERT_EQ(engine.Run(input, output).backend, Backend::CUDA);
  engine.context.gpuMemory = 500'000;
  output.Set(Count(size) - 1, 0);
  EXPECT_EQ(engine.Run(input, output).backend, Backend::CPU);
  EXPECT_TRUE(IsRight());
}

TEST_F(MemoryLimit, TheCpuBackEndIgnoresIt)
{
  engine.context.backend = Backend::CPU;
  engine.context.gpuMemory = 1;
  engine.Run(input, output);
  EXPECT_TRUE(IsRight());
}

TEST_F(MemoryLimit, AnImageOnTheDeviceCanBeStreamedFromOrToTheHost)
{
  GPUDISTANCE_SKIP_WITHOUT_GPU();
  engine.context.gpuMemory = 20'000;
  for (const Route & route : { CudaUpwards, CudaDownwards })
  {
    engine.route = route;
    output.Set(Count(size) - 1, 0);
    EXPECT_LE(engine.Run(input, output).scratchBytes, engine.context.gpuMemory);
    EXPECT_TRUE(IsRight()) << route;
  }
}

TEST_F(MemoryLimit, WhatCannotBeStreamedSaysSo)
{
  GPUDISTANCE_SKIP_WITHOUT_GPU();
  engine.context.gpuMemory = 20'000;
  ExpectError<OutOfMemory>([&] { Convert(input.HostView(), output.HostView(), {}, engine.context); }, "limit of 20000");
  engine.route = CudaOnDevice;
  ExpectError<OutOfMemory>([&] { engine.Run(input, output); }, "limit of 20000");
}

TEST_F(MemoryLimit, SurfaceMetricsThatDoNotFitRunOnTheCpu)
{
  GPUDISTANCE_SKIP_WITHOUT_GPU();
  TestImage far = input;
  far.Set(0, 0);
  far.Set(Count(size) - 1, 1);
  engine.context.gpuMemory = 100'000;
  std::vector<SurfaceMetrics> metrics;
  EXPECT_EQ(SurfaceDistances(input.HostView(), far.HostView(), metrics, {}, engine.context).backend, Backend::CPU);
  EXPECT_EQ(metrics.at(0).hausdorff, std::sqrt(3.0 * 63 * 63));
}

TEST_F(MemoryLimit, AStreamReportsProgressAndCanBeCancelled)
{
  GPUDISTANCE_SKIP_WITHOUT_GPU();
  Values reports;
  double stop = 0;
  engine.context.threads = 3;
  engine.context.progress = [&](double done) { return reports.emplace_back(done) < stop; };
  // Two threads' boxes, and strips.
  for (const std::size_t limit : { 600'000, 1'000'000 })
  {
    engine.context.gpuMemory = limit;
    stop = 0.2;
    EXPECT_THROW(engine.Run(input, output), Cancelled);
    EXPECT_LT(reports.back(), 1);

    reports.clear();
    stop = 2;
    engine.Run(input, output);
    EXPECT_TRUE(IsRight());
    EXPECT_TRUE(std::is_sorted(reports.begin(), reports.end()));
    EXPECT_EQ(reports.back(), 1);
  }
}

TEST_F(MemoryLimit, StripsUploadOnlyTheirBits)
{
  GPUDISTANCE_SKIP_WITHOUT_GPU();
  engine.context.gpuMemory = 1'000'000;
  const Transfers before = CountTransfers();
  engine.Run(input, output);
  EXPECT_TRUE(IsRight());
  EXPECT_EQ(CountTransfers().uploads - before.uploads, 2);
  EXPECT_EQ(CountTransfers().downloads - before.downloads, 2);
}
} // namespace
} // namespace gpudistance::test
