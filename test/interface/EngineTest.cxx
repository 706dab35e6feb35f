// The engine's public names. A program may fill the structs in order, so new members go at the end.
#include "gpudistance/Buffer.h"
#include "gpudistance/Clearance.h"
#include "gpudistance/Labels.h"
#include "gpudistance/Margin.h"
#include "gpudistance/Morphology.h"
#include "gpudistance/Passes.h"
#include "gpudistance/PixelTypes.h"
#include "gpudistance/Pointwise.h"
#include "gpudistance/Scan.h"
#include "gpudistance/Surface.h"
#include "gpudistance/Thickness.h"
#include "gpudistance/Units.h"
#include "support/Route.h"

#include <algorithm>
#include <regex>
#include <tuple>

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

std::string
Text(const std::vector<NamedFigure> & figures)
{
  std::ostringstream all;
  for (const auto & [name, value] : figures)
    all << name << '=' << value << ' ';
  return all.str();
}

ConstView
RowOf(const Values & pixels)
{
  return { pixels.data(), { static_cast<std::int64_t>(pixels.size()) } };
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
  EXPECT_TRUE(InOrder(m.margins.high, m.margins.warning));
  const LabelMargins own;
  EXPECT_TRUE(InOrder(own.label, own.margins));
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
  EXPECT_TRUE(InOrder(s.usesDefaultTolerance, s.millimetresPerUnit));
  EXPECT_TRUE(InOrder(s.listsPoints, s.ranksInFloat32, s.ignoresShear) && !s.ranksInFloat32 && !s.ignoresShear);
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
  EXPECT_TRUE(InOrder(r.predictionMillilitres, r.referenceArea, r.furtherSurfaceDices, r.referencePoints));
  const SurfacePoints & points = r.referencePoints;
  EXPECT_TRUE(InOrder(points.indices, points.distances, points.weights, r.predictionPoints));
  const DirectedDistances d;
  EXPECT_TRUE(InOrder(d.maximum, d.mean, d.median, d.standardDeviation, d.percentile));
}

TEST(EngineInterface, OtherStructsKeepTheirOrderAndDefaults)
{
  const Context c;
  EXPECT_TRUE(InOrder(c.backend, c.device, c.stream, c.threads, c.progress, c.gpuMemory, c.names, c.dryRun) &&
              !c.dryRun);
  EXPECT_TRUE(!c.backend && !c.device && c.stream == nullptr && c.threads == 0 && !c.progress && c.gpuMemory == 0);
  const OptionNames & n = c.names;
  EXPECT_TRUE(InOrder(n.chooseAxes, n.makeRoom, n.ignoreGeometry, n.pairs, n.tolerance));
  const Report r;
  EXPECT_TRUE(InOrder(r.backend, r.scratchBytes, r.warnings));
  const CudaInfo i;
  EXPECT_TRUE(InOrder(i.built, i.problem, i.gpus, i.version, i.oldestDriver));
  const View v;
  EXPECT_TRUE(InOrder(v.data, v.type, v.size, v.stride, v.spacing, v.memory, v.directions, v.isBool));
  EXPECT_TRUE(v.directions.empty() && !v.isBool);
  const ScanOptions s;
  EXPECT_TRUE(InOrder(s.mode, s.axis, s.exclusive, s.totals));
  EXPECT_TRUE(s.mode == ScanMode::Axis && s.axis == 0 && !s.exclusive);
  EXPECT_FALSE(MathOptions().fastMath || UnaryOptions().integralPart || ConvertOptions().roundToNearest);
  EXPECT_EQ(MaximumRank, 32);
  EXPECT_EQ(MostSpatialAxes, 3U);
  EXPECT_EQ(MaximumSide, 16'777'216);
}

TEST(EngineInterface, EnumsAreWrittenAndReadByName)
{
  std::ostringstream text;
  text << Backend::CUDA << ' ' << Combine::Pooled << ' ' << UnaryFunction::Log1p << ' ' << BinaryFunction::Atan2;
  EXPECT_EQ(text.str(), "cuda pooled Log1p Atan2");
  std::ostringstream weightings;
  weightings << Weighting::Voxels << ' ' << Weighting::Area;
  EXPECT_EQ(weightings.str(), "voxels area");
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
  SurfaceMetrics row{ {}, 0, 0, 1, 2, 3, 4, 5, 0, 99.5, { 6, 7, 8, 9, 10 }, {}, 0 };
  EXPECT_EQ(Text(NamedFigures(row)), "dice=1 hausdorff=2 hausdorff99.5=3 assd=4 surface_dice=5 ");
  EXPECT_EQ(Text(NamedFigures(row.referenceToPrediction)),
            "maximum=6 mean=7 median=8 standard_deviation=9 percentile=10 ");
  std::tie(row.iou, row.precision, row.recall) = std::tuple(1, 2, 3);
  std::tie(row.referenceMillilitres, row.predictionMillilitres) = std::tuple(4, 5);
  std::tie(row.referenceArea, row.predictionArea) = std::tuple(6, 7);
  EXPECT_EQ(Text(FurtherFigures(row)),
            "iou=1 precision=2 recall=3 reference_ml=4 prediction_ml=5 reference_area=6 prediction_area=7 ");
  const NamedFigure figure;
  EXPECT_TRUE(InOrder(figure.name, figure.value));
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
  const ClearanceQuantile & quantile = r.signedQuantiles.front();
  EXPECT_TRUE(quantile.share == 0.07 && quantile.distance == 4);
  EXPECT_EQ(Text(NamedFigures(r)),
            "distance=1 overlap_ml=2 signed_minimum=3 signed_q7=4 signed_q99.5=5 share_under_margin=6 ");
}

TEST(EngineInterface, TheShapeJobsTakeViewsAndOptions)
{
  const Values labels{ 0, 1, 1, 1, 0, 1, 0, 0 };
  Values result(labels.size());
  const View output(result.data(), RowOf(labels).size);
  MorphologyOptions ball;
  ball.radii = { 1 };
  Opening(RowOf(labels), output, ball);
  EXPECT_EQ(result, (Values{ 0, 1, 1, 1, 0, 0, 0, 0 }));
  Closing(RowOf(labels), output, ball);
  EXPECT_EQ(result, (Values{ 0, 1, 1, 1, 1, 1, 0, 0 }));
  LocalThickness(RowOf(labels), output);
  EXPECT_EQ(result, (Values{ 0, 4, 4, 4, 0, 2, 0, 0 }));
}

TEST(EngineInterface, AClearanceTakesOneImageOrTwo)
{
  const Values labels{ 0, 1, 0, 0, 2, 0 }, other{ 0, 0, 0, 1, 0, 0 };
  std::vector<ClearanceRow> rows;
  Clearance(RowOf(labels), rows);
  EXPECT_TRUE(rows.at(0).label == 2 && rows.at(0).distance == 2);
  Clearance(RowOf(labels), RowOf(other), rows);
  EXPECT_TRUE(rows.at(0).label == 1 && rows.at(0).distance == 1);
}

TEST(EngineInterface, MarginsAreResolvedFromListsAndNames)
{
  const Directions upright{ { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }, mirrored{ { -1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
  EXPECT_EQ(AxesFor(2, { 4, 1, 4 }), (std::vector<int>{ 0, 2 }));
  const ResolvedMargins listed = ResolveMargins({ 2, 3 }, upright, { 4, 1, 4 });
  EXPECT_TRUE(listed.low.at(0) == 2 && listed.high.at(2) == 3);
  // The coordinates grow towards the patient's left.
  const ResolvedMargins named = ResolveNamedMargins({ { "left", 5 } }, upright);
  EXPECT_EQ(named.low, (Values{ 0, 0, 0 }));
  EXPECT_EQ(named.high, (Values{ 5, 0, 0 }));
  EXPECT_TRUE(IsSideName("left") && AgreeOnSides(upright, upright));
  EXPECT_FALSE(IsSideName("x") || AgreeOnSides(upright, mirrored));
}

TEST(EngineInterface, ThePaddingHoldsWhatAMarginGrows)
{
  const Values labels{ 1, 0, 0 };
  MarginOptions options;
  options.margins = { { 3 }, { 3 } };
  const Padding padding = PaddingForMargin(RowOf(labels), options);
  EXPECT_TRUE(InOrder(padding.low, padding.high));
  EXPECT_EQ(padding.low, Extents{ 3 });
  EXPECT_EQ(padding.high, Extents{ 1 });
}

TEST(EngineInterface, APairOfImagesIsDescribed)
{
  const Values ones{ 0, 1, 0 }, twos{ 0, 2, 0 };
  ConstView reference = RowOf(ones), prediction = RowOf(twos);
  reference.spacing = prediction.spacing = { 2 };
  SurfaceOptions options;
  options.referencePlacement = options.predictionPlacement = Placement{ { 10 }, { { 1 } } };
  EXPECT_EQ(ComparedSpacing(reference, prediction, options), Values{ 2 });
  EXPECT_EQ(RatePlacements(reference, prediction, options), 4);
  std::vector<SurfaceMetrics> rows;
  SurfaceDistances(reference, prediction, rows, options);
  OptionNames names;
  names.pairs = "--pair";
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "--pair", DescribeUnpaired(rows, names));
}

TEST(EngineInterface, LabelsAreRoundedAndUnitsAreNamed)
{
  EXPECT_TRUE(RoundLabel(7.02).IsSameAs(7.0) && RoundLabel(7.5).IsSameAs(7.5));
  Values labels{ 0, 7.02 };
  RoundLabels(View(labels.data(), { 2 }));
  EXPECT_EQ(labels, (Values{ 0, 7 }));
  EXPECT_EQ(MillimetresIn("cm"), 10);
  EXPECT_FALSE(MillimetresIn("furlong"));
  EXPECT_EQ(UnitName(10), "cm");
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

TEST(EngineInterface, LineUpTellsWhereATurnedPredictionLies)
{
  const std::uint8_t pixels[20] = {};
  SurfaceOptions options;
  options.referencePlacement = { { 10, 20 }, { { 1, 0 }, { 0, 1 } } };
  options.predictionPlacement = { { 14, 21 }, { { 0, 1 }, { -1, 0 } } };
  const GridMatch match = LineUp(ConstView(pixels, { 5, 4 }), ConstView(pixels, { 2, 3 }), options);
  EXPECT_EQ(match.axis, (std::vector{ 1, 0 }));
  EXPECT_EQ(match.flipped, (std::vector{ true, false }));
  EXPECT_EQ(match.origin, (Extents{ 4, 1 }));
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
