// The engine's public names. A program may fill the structs in order, so new members go at the end.
#include "gpudistance/Buffer.h"
#include "gpudistance/Clearance.h"
#include "gpudistance/Margin.h"
#include "gpudistance/Morphology.h"
#include "gpudistance/Passes.h"
#include "gpudistance/PixelTypes.h"
#include "gpudistance/Pointwise.h"
#include "gpudistance/Scan.h"
#include "gpudistance/Surface.h"
#include "gpudistance/Thickness.h"
#include "support/Route.h"

#include <algorithm>
#include <regex>

namespace gpudistance::test
{
namespace
{
template <typename... TMembers>
bool
InOrder(const TMembers &... members)
{
  const std::vector<const void *> places{ static_cast<const void *>(&members)... };
  return std::is_sorted(places.begin(), places.end(), std::less<>());
}

TEST(EngineInterface, MapOptionsKeepTheirOrderAndDefaults)
{
  const MapOptions o;
  EXPECT_TRUE(InOrder(o.background, o.labels, o.batchAxes, o.squared, o.maximumDistance, o.emptyValue));
  EXPECT_TRUE(o.background.IsSameAs(0) && o.labels.empty() && o.batchAxes.empty() && !o.squared && !o.emptyValue);
  EXPECT_EQ(o.maximumDistance, Infinity);
  EXPECT_EQ(DistanceOptions().to, Target::Foreground);
  EXPECT_FALSE(LabelDistanceOptions().blackBorder);
  const SignedDistanceOptions s;
  EXPECT_TRUE(InOrder(s.boundary, s.insideIsPositive) && s.boundary == Boundary::Contour && !s.insideIsPositive);
  EXPECT_TRUE(InOrder(s.insideIsPositive, s.level) && !s.level);
  const Features f;
  EXPECT_TRUE(InOrder(f.distance, f.label, f.index, f.offset, f.startIndex));
  const Stage stage;
  EXPECT_TRUE(InOrder(stage.wholeSize, stage.spacing, stage.resultType, stage.firstAxis, stage.endAxis));
  EXPECT_EQ(stage.resultType, PixelType::Float32);
}

TEST(EngineInterface, ShapeOptionsKeepTheirOrderAndDefaults)
{
  const MorphologyOptions m;
  EXPECT_TRUE(InOrder(m.radii, m.background, m.labels, m.allowsAbsentLabels, m.batchAxes, m.axisNames));
  EXPECT_TRUE(m.radii.empty() && m.background.IsSameAs(0) && m.labels.empty() && !m.allowsAbsentLabels);
  const ThicknessOptions t;
  EXPECT_TRUE(InOrder(t.background, t.labels, t.batchAxes, t.to, t.perLabel));
  EXPECT_TRUE(t.background.IsSameAs(0) && t.labels.empty() && t.to == Target::Foreground && t.perLabel);
}

TEST(EngineInterface, LabelOptionsKeepTheirOrderAndDefaults)
{
  const MarginOptions m;
  EXPECT_TRUE(InOrder(m.margins.low, m.margins.high, m.background, m.labels, m.batchAxes, m.overwrite, m.shell));
  EXPECT_TRUE(InOrder(m.shell, m.labelMargins, m.allAxesAreSpatial, m.axisNames) && !m.allAxesAreSpatial);
  EXPECT_TRUE(m.background.IsSameAs(0) && !m.overwrite && !m.shell);
  EXPECT_TRUE(InOrder(m.axisNames, m.boundary) && m.boundary == Boundary::Between);
  EXPECT_EQ(MarginSlack, 1.00001);
  const SurfaceOptions s;
  EXPECT_TRUE(InOrder(s.background,
                      s.pairs,
                      s.tolerance,
                      s.labelTolerances,
                      s.percentile,
                      s.combine,
                      s.sampling,
                      s.referencePlacement,
                      s.predictionPlacement));
  EXPECT_TRUE(s.background.IsSameAs(0) && s.tolerance == 1 && s.percentile == 95 && s.combine == Combine::Max);
  EXPECT_TRUE(
    InOrder(s.predictionPlacement, s.ignoreGeometry, s.batchAxes, s.allAxesAreSpatial, s.usesDefaultTolerance));
  EXPECT_FALSE(s.ignoreGeometry || s.allAxesAreSpatial || s.usesDefaultTolerance);
  EXPECT_TRUE(
    InOrder(s.millimetresPerUnit, s.weighting, s.regions, s.ignoredLabel, s.furtherTolerances, s.listsPoints));
  EXPECT_TRUE(s.millimetresPerUnit == 1 && s.weighting == Weighting::Voxels && !s.ignoredLabel && !s.listsPoints);
  EXPECT_TRUE(InOrder(s.listsPoints, s.ranksInFloat32) && !s.ranksInFloat32);
  const LabelRegion region;
  EXPECT_TRUE(InOrder(region.name, region.labels, region.predictionLabels, region.tolerance));
  const SurfaceMetrics r;
  EXPECT_TRUE(InOrder(r.labels.reference,
                      r.labels.prediction,
                      r.referenceVoxels,
                      r.predictionVoxels,
                      r.dice,
                      r.hausdorff,
                      r.hausdorffPercentile,
                      r.assd,
                      r.surfaceDice,
                      r.tolerance,
                      r.percentile,
                      r.referenceToPrediction,
                      r.predictionToReference,
                      r.item));
  EXPECT_TRUE(InOrder(r.item, r.region, r.iou, r.precision, r.recall, r.referenceMillilitres, r.predictionMillilitres));
  EXPECT_TRUE(
    InOrder(r.referenceArea, r.predictionArea, r.hausdorffIndex, r.hausdorffIsOnPrediction, r.furtherSurfaceDices));
  EXPECT_TRUE(
    InOrder(r.referencePoints.indices, r.referencePoints.distances, r.referencePoints.weights, r.predictionPoints));
  const DirectedDistances d;
  EXPECT_TRUE(InOrder(d.maximum, d.mean, d.median, d.standardDeviation, d.percentile));
}

TEST(EngineInterface, OtherStructsKeepTheirOrderAndDefaults)
{
  const Context c;
  EXPECT_TRUE(InOrder(c.backend, c.device, c.stream, c.threads, c.progress, c.gpuMemory, c.names, c.dryRun) &&
              !c.dryRun);
  EXPECT_TRUE(!c.backend && !c.device && c.stream == nullptr && c.threads == 0 && !c.progress && c.gpuMemory == 0);
  const ScanOptions s;
  EXPECT_TRUE(InOrder(s.mode, s.axis, s.exclusive, s.totals));
  EXPECT_TRUE(s.mode == ScanMode::Axis && s.axis == 0 && !s.exclusive);
  EXPECT_FALSE(MathOptions().fastMath || UnaryOptions().integralPart || ConvertOptions().roundToNearest);
  EXPECT_EQ(MaximumRank, 32);
  EXPECT_EQ(MaximumSide, 16'777'216);
}

TEST(EngineInterface, EnumsAreWrittenAndReadByName)
{
  std::ostringstream text;
  text << Backend::CUDA << ' ' << Combine::Pooled << ' ' << UnaryFunction::Log1p << ' ' << BinaryFunction::Atan2;
  EXPECT_EQ(text.str(), "cuda pooled Log1p Atan2");
  EXPECT_EQ(ParseBackend("Cpu"), Backend::CPU);
  EXPECT_THROW(ParseBackend("gpu"), InvalidArgument);
}

TEST(EngineInterface, PixelTypesAreDescribedAtRunTime)
{
  EXPECT_TRUE(VisitPixelType(PixelType::Float16, [](auto zero) { return std::is_same_v<decltype(zero), Half>; }));
  EXPECT_EQ(PixelBytes(PixelType::Complex128), 16U);
  EXPECT_STREQ(PixelTypeName(PixelType::UInt16), "uint16");
  EXPECT_TRUE(IsInteger(PixelType::Int64) && IsSigned(PixelType::Float32) && IsComplex(PixelType::Complex64));
  EXPECT_FALSE(IsInteger(PixelType::Float32) || IsSigned(PixelType::UInt8) || IsComplex(PixelType::Float16));
  EXPECT_TRUE(Holds<std::uint8_t>(255));
  EXPECT_FALSE(Holds<std::uint8_t>(256) || Holds<std::uint8_t>(0.5));
}

TEST(EngineInterface, FiguresKeepTheirNamesAndOrder)
{
  const auto text = [](const std::vector<NamedFigure> & figures)
  {
    std::ostringstream all;
    for (const auto & [name, value] : figures)
      all << name << '=' << value << ' ';
    return all.str();
  };
  const SurfaceMetrics row{ {}, 0, 0, 1, 2, 3, 4, 5, 0, 99.5, { 6, 7, 8, 9, 10 }, {}, 0 };
  EXPECT_EQ(text(NamedFigures(row)), "dice=1 hausdorff=2 hausdorff99.5=3 assd=4 surface_dice=5 ");
  EXPECT_EQ(text(NamedFigures(row.referenceToPrediction)),
            "maximum=6 mean=7 median=8 standard_deviation=9 percentile=10 ");
}

TEST(EngineInterface, AClearanceKeepsItsDefaultsAndItsOrder)
{
  const ClearanceOptions o;
  EXPECT_TRUE(InOrder(o.label,
                      o.labels,
                      o.background,
                      o.inside,
                      o.margin,
                      o.quantiles,
                      o.sampling,
                      o.placement,
                      o.otherPlacement,
                      o.ignoreGeometry,
                      o.millimetresPerUnit,
                      o.batchAxes,
                      o.ignoresShear));
  EXPECT_TRUE(o.label == 1 && o.labels.empty() && !o.inside && !o.margin && !o.ignoreGeometry &&
              o.millimetresPerUnit == 1);
  EXPECT_EQ(o.quantiles, (Values{ 0.05, 0.5, 0.95 }));

  const ClearanceRow r{ 7, 1, {}, {}, 0, 2, 3, {}, { { 0.07, 4 }, { 0.995, 5 } }, 6 };
  EXPECT_TRUE(InOrder(r.label,
                      r.distance,
                      r.index,
                      r.otherIndex,
                      r.overlapVoxels,
                      r.overlapMillilitres,
                      r.signedMinimum,
                      r.signedMinimumIndex,
                      r.signedQuantiles,
                      r.shareUnderMargin,
                      r.item));
  std::ostringstream all;
  for (const auto & [name, value] : NamedFigures(r))
    all << name << '=' << value << ' ';
  EXPECT_EQ(all.str(), "distance=1 overlap_ml=2 signed_minimum=3 signed_q7=4 signed_q99.5=5 share_under_margin=6 ");
}

TEST(EngineInterface, ADryRunChecksAndCountsWithoutPixels)
{
  Context context;
  context.dryRun = true;
  const ConstView input(static_cast<const std::uint8_t *>(nullptr), { 64, 64 });
  float * const noPixels = nullptr;
  const Report report = Distance(input, View(noPixels, { 64, 64 }), {}, context);
  EXPECT_EQ(report.backend, Backend::CPU);
  EXPECT_GT(report.scratchBytes, 0U);
  EXPECT_THROW(Distance(input, View(noPixels, { 64, 32 }), {}, context), InvalidArgument);
}

TEST(EngineInterface, TheRuntimeDescribesItself)
{
  EXPECT_TRUE(std::regex_match(Version(), std::regex(R"(\d+\.\d+\.\d+)")));
  const CpuInfo cpu = QueryCpu();
  EXPECT_TRUE(cpu.threads >= 1 && !cpu.instructionSet.empty());
  const CudaInfo cuda = QueryCuda();
  EXPECT_TRUE(!cuda.problem.empty() || (cuda.built && !cuda.gpus.empty()));
  for (const GpuInfo & gpu : cuda.gpus)
    EXPECT_TRUE(!gpu.name.empty() && gpu.major > 0 && gpu.minor >= 0 && gpu.memoryBytes > 0);
}

TEST(EngineInterface, OnlyAShearedGridIsDescribed)
{
  EXPECT_EQ(DescribeShear({ { 0.6, 0.8 }, { -0.8, 0.6 } }), "");
  const std::string description = DescribeShear({ { 1, 0 }, { 0.6, 0.8 } });
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "sheared", description);
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "approximate", description);
}

class Buffers : public RouteTest
{
};

TEST_P(Buffers, AreReplacedOnlyWhenTooSmall)
{
  std::shared_ptr<Buffer> buffer = Buffer::Allocate(12, engine.context, true);
  EXPECT_EQ(buffer->Device().has_value(), GetParam().backend == Backend::CUDA);
  buffer->OrderWith(nullptr);
  buffer->Wait();
  const ConstView zeros(static_cast<const float *>(buffer->Data()), { 3 }, GetParam().input);
  Values copy(3, 7);
  Convert(zeros, View(copy.data(), { 3 }), {}, engine.context);
  EXPECT_EQ(copy, Values(3, 0));

  const std::shared_ptr<Buffer> first = buffer;
  Buffer::Reserve(buffer, 8, engine.context);
  EXPECT_EQ(buffer, first);
  Buffer::Reserve(buffer, 16, engine.context);
  EXPECT_EQ(buffer->Bytes(), 16U);
  EXPECT_THROW(Buffer::Wrap(copy.data(), 12), Error);
}

GPUDISTANCE_ON_ROUTES(Buffers, Cpu, CudaOnDevice);
} // namespace
} // namespace gpudistance::test
