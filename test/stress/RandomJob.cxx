#include "stress/RandomJob.h"
#include "gpudistance/Clearance.h"
#include "gpudistance/Margin.h"
#include "gpudistance/Morphology.h"
#include "gpudistance/Pointwise.h"
#include "gpudistance/Scan.h"
#include "gpudistance/Surface.h"
#include "gpudistance/Thickness.h"

#include <algorithm>
#include <list>
#include <set>

namespace gpudistance::test
{
namespace
{
/** Twice the contract's bound, since both results may be off. */
constexpr double RoundingOfTwo = 2e-6;

Values
NoNumbers(const Report & /*report*/)
{
  return {};
}

/** Draws label images until one has all five values, if `needsAll`. */
template <typename TDraw>
RandomLabels
Draw(bool needsAll, const TDraw & draw)
{
  for (;;)
    if (RandomLabels labels = draw(); !needsAll || std::set(labels.values.begin(), labels.values.end()).size() == 5)
      return labels;
}

void
Append(Values & numbers, const Values & more)
{
  numbers.insert(numbers.end(), more.begin(), more.end());
}

void
Append(Values & numbers, const std::vector<NamedFigure> & figures)
{
  for (const NamedFigure & figure : figures)
    numbers.push_back(figure.value);
}
} // namespace

const std::vector<RandomJob::Kind> &
RandomJob::Kinds()
{
  using Job = RandomJob;
  constexpr Boundary between = Boundary::Between, surface = Boundary::Surface;
  const auto distance = [](Job & job) {
    job.UseMap(Distance, { {}, OneOf<Target>(job.m_Random, { Target::Foreground, Target::Background }) });
  };
  const auto labelDistance = [](Job & job) { job.UseMap(LabelDistance, { {}, Chance(job.m_Random, 0.5) }); };
  // clang-format off
  static const std::vector<Kind> kinds{
    { "distance", distance },
    { "contour map", [](Job & job) { job.UseSigned(Boundary::Contour); } },
    { "map between voxels", [](Job & job) { job.UseSigned(between); } },
    { "map in a box", [](Job & job) { job.OnVolume().UseSigned(between); }, "sparse" },
    { "label distance", labelDistance },
    { "features", [](Job & job) { job.UseFeatures(); } },
    { "surface map", [](Job & job) { job.OnVolume().UseSigned(surface); } },
    { "surface map at a level", [](Job & job) { job.OnVolume().UseLevel(); } },
    { "tilted map", [](Job & job) { job.OnVolume(Slant::Tilt).UseSigned(Boundary::Contour); }, "sparse" },
    { "tilted surface map", [](Job & job) { job.OnVolume(Slant::Tilt).UseSigned(surface); }, "sparse" },
    { "tilted features", [](Job & job) { job.OnVolume(Slant::Tilt).UseFeatures(); } },
    { "sheared map", [](Job & job) { job.OnVolume(Slant::Any).UseSigned(between); }, "dense" },
    { "sheared map at a level", [](Job & job) { job.OnVolume(Slant::Any).UseLevel(); } },
    { "sheared label distance", [](Job & job) { job.OnVolume(Slant::Any).UseMap(LabelDistance, {}); } },
    { "margin", [](Job & job) { job.UseMargin(between, Growth::AnyBall); } },
    { "contested margin on bits", [](Job & job) { job.OnVolume().UseMargin(between, Growth::Contest); }, "sparse" },
    { "shrinking on bits", [](Job & job) { job.OnVolume().UseMargin(between, Growth::Shrink); }, "sparse" },
    { "margin by side", [](Job & job) { job.OnVolume().UseMargin(between, Growth::Sides); }, "dense" },
    { "margin by label", [](Job & job) { job.OnVolume().UseMargin(between, Growth::ByLabel); } },
    { "surface margin on bits", [](Job & job) { job.OnVolume().UseMargin(surface, Growth::Contest); }, "sparse" },
    { "surface margin", [](Job & job) { job.OnVolume().UseMargin(surface, Growth::AnyBall); }, "dense" },
    { "tilted margin", [](Job & job) { job.OnVolume(Slant::Tilt).UseMargin(between, Growth::Contest); } },
    { "sheared surface margin", [](Job & job) { job.OnVolume(Slant::Any).UseMargin(surface, Growth::Shrink); } },
    { "opening on bits", [](Job & job) { job.OnVolume().UseSmoothing(false); }, "sparse" },
    { "opening", [](Job & job) { job.OnVolume().UseSmoothing(false); }, "dense" },
    { "closing on bits", [](Job & job) { job.OnVolume().UseSmoothing(true); }, "sparse" },
    { "closing", [](Job & job) { job.OnVolume().UseSmoothing(true); }, "dense" },
    { "tilted closing", [](Job & job) { job.OnVolume(Slant::Tilt).UseSmoothing(true); } },
    { "thickness", [](Job & job) { job.OnVolume().UseThickness(); } },
    { "metrics", [](Job & job) { job.UseMetrics(false, false); } },
    { "metrics by area", [](Job & job) { job.OnVolume().UseMetrics(true, true); } },
    // By area, the table of the corners' areas on a sheared grid takes too many allocations to make each of them fail.
    { "sheared metrics", [](Job & job) { job.OnVolume(Slant::Any).UseMetrics(!job.m_IsLarge, false); } },
    { "clearance in one image", [](Job & job) { job.OnVolume().UseClearance(true); } },
    { "clearance between images", [](Job & job) { job.OnVolume().UseClearance(false); } },
    { "sheared clearance", [](Job & job) { job.OnVolume(Slant::Any).UseClearance(Chance(job.m_Random, 0.5)); } },
    { "padding", [](Job & job) { job.UsePadding(); }, "", false },
    { "scan", [](Job & job) { job.UseScan(); }, "", false },
    { "cast", [](Job & job) { job.UseConvert(); }, "", false },
    { "math", [](Job & job) { job.UseMath(); }, "", false },
  };
  // clang-format on
  return kinds;
}

int
RandomJob::KindCount()
{
  return static_cast<int>(Kinds().size());
}

RandomJob::RandomJob(std::uint64_t seed, const Extents & size)
  : m_Seed(seed)
  , m_Kind(Kinds()[seed % Kinds().size()])
  , m_Random(seed)
  , m_IsLarge(!size.empty())
  , m_Labels(Draw(m_IsLarge, [&] { return RandomLabels(m_Random, size); }))
  , m_Inputs{ m_Labels.Image(m_Random) }
{
  m_Kind.choose(*this);
}

void
RandomJob::AddOutput(PixelType type, const Extents & size)
{
  m_Outputs.emplace_back(type, size, Chance(m_Random, 0.3) ? &m_Random : nullptr);
}

RandomJob &
RandomJob::OnVolume(Slant slant)
{
  const std::int64_t longestSide = slant == Slant::None ? 18 : slant == Slant::Tilt ? 10 : 6;
  Extents size = m_Labels.size;
  size.resize(std::min(size.size(), MostSpatialAxes));
  for (std::size_t axis = 1; axis < size.size(); ++axis)
    size[axis] = std::min(size[axis], longestSide);
  m_Labels = Draw(m_IsLarge, [&] { return SlantedLabels(m_Random, slant, size); });
  m_Inputs = { m_Labels.Image(m_Random) };
  m_IsSheared = slant != Slant::None;
  return *this;
}

void
RandomJob::AddSecondInput()
{
  m_Inputs.push_back(Draw(m_IsLarge, [&] { return RandomLabels(m_Random, m_Labels.size); }).Image(m_Random));
  m_Inputs[1].spacing = m_Labels.spacing;
  m_Inputs[1].directions = m_Labels.directions;
}

/** Near ties between sites are decided by rounding otherwise. */
void
RandomJob::UseEqualSpacing()
{
  m_Inputs[0].spacing.assign(m_Labels.size.size(), m_Labels.spacing[0]);
}

template <typename TOptions>
void
RandomJob::Choose(TOptions & options)
{
  m_Labels.Choose(m_Random, options);
  // A batch of lines or planes would miss the way through the job that a kind is meant to take.
  if (m_IsLarge && m_Seed < Kinds().size())
    options.batchAxes.clear();
}

template <typename TOptions>
void
RandomJob::UseMap(Report (*map)(const ConstView &, const View &, const TOptions &, const Context &), TOptions options)
{
  Choose(options);
  if constexpr (std::is_same_v<TOptions, SignedDistanceOptions>)
    if (options.level)
      options.labels.clear();
  options.squared = Chance(m_Random, 0.3);
  options.maximumDistance = OneOf<double>(m_Random, { Infinity, Infinity, 3.7 });
  AddOutput(OneOf<PixelType>(m_Random, { PixelType::Float32, PixelType::Float64 }), m_Labels.size);
  const Values & spacing = m_Labels.spacing;
  m_RelativeError = !m_IsSheared && std::equal(spacing.begin() + 1, spacing.end(), spacing.begin()) ? 0 : RoundingOfTwo;
  m_Call = [=](const Views & views, const Context & context)
  { return NoNumbers(map(views[0], views[1], options, context)); };
}

void
RandomJob::UseSigned(Boundary boundary)
{
  UseMap(SignedDistance, { {}, boundary, Chance(m_Random, 0.5) });
  if (boundary == Boundary::Surface)
    m_RelativeError = RoundingOfTwo;
}

void
RandomJob::UseLevel()
{
  Values grey = m_Labels.values;
  for (double & value : grey)
    value += static_cast<double>(Between(m_Random, 0, 7)) / 16;
  m_Inputs = { TestImage(PixelType::Float32, m_Labels.size, grey, Chance(m_Random, 0.5) ? &m_Random : nullptr) };
  m_Inputs[0].spacing = m_Labels.spacing;
  m_Inputs[0].directions = m_Labels.directions;
  UseMap(SignedDistance, { {}, Boundary::Surface, Chance(m_Random, 0.5), OneOf<double>(m_Random, { 0.6, 1.5, 2.8 }) });
  m_RelativeError = RoundingOfTwo;
}

void
RandomJob::UseFeatures()
{
  UseEqualSpacing();
  DistanceOptions options;
  Choose(options);
  Extents withComponents = m_Labels.size;
  withComponents.insert(withComponents.begin(),
                        static_cast<std::int64_t>(m_Labels.size.size() - options.batchAxes.size()));
  AddOutput(PixelType::Float32, m_Labels.size);
  AddOutput(m_Inputs[0].HostView().type, m_Labels.size);
  AddOutput(PixelType::Int32, withComponents);
  AddOutput(PixelType::Int64, withComponents);
  m_Call = [=](const Views & views, const Context & context) {
    return NoNumbers(FeatureTransform(views[0], { views[1], views[2], views[3], views[4], {} }, options, context));
  };
  // On a sheared grid, rounding picks among the nearest sites. So only their distances are compared.
  m_RelativeError = m_IsSheared ? RoundingOfTwo : 0;
  m_ComparedOutputs = m_IsSheared ? 1 : m_Outputs.size();
}

MarginOptions
RandomJob::ChooseMargin(Boundary boundary, Growth growth)
{
  UseEqualSpacing();
  MarginOptions options;
  options.boundary = boundary;
  options.allAxesAreSpatial = true;
  options.overwrite = Chance(m_Random, 0.3);
  options.shell = Chance(m_Random, 0.3);
  const auto wider = [&] { return m_Labels.spacing[0] * OneOf<double>(m_Random, { 1.1, 2.3, 4.1 }); };
  const auto ball = [&](double radius) {
    return Margins{ Values(m_Labels.size.size(), radius), Values(m_Labels.size.size(), radius) };
  };
  switch (growth)
  {
    case Growth::AnyBall:
      Choose(options);
      options.margins = ball(OneOf<double>(m_Random, { -2.7, -1, 1.3, 3.1, 8 }));
      break;
    case Growth::Contest:
      options.margins = ball(wider());
      break;
    case Growth::Sides:
      options.margins = ball(m_Labels.spacing[0] * 1.7);
      std::generate(options.margins.high.begin(), options.margins.high.end(), wider);
      break;
    case Growth::ByLabel:
      options.labelMargins = { { 1, ball(wider()) }, { 3, ball(m_Labels.spacing[0] * 1.7) } };
      break;
    case Growth::Shrink:
      options.margins = ball(-wider());
  }
  return options;
}

void
RandomJob::UseMargin(Boundary boundary, Growth growth)
{
  const MarginOptions options = ChooseMargin(boundary, growth);
  AddOutput(m_Inputs[0].HostView().type, m_Labels.size);
  m_HasNearTies = m_IsSheared || growth == Growth::Sides;
  m_Call = [=](const Views & views, const Context & context)
  { return NoNumbers(Margin(views[0], views[1], options, context)); };
}

void
RandomJob::UsePadding()
{
  m_Call = [options = ChooseMargin(Boundary::Between, Growth::ByLabel)](const Views & views, const Context & context)
  {
    const Padding padding = PaddingForMargin(views[0], options, context);
    Values numbers(padding.low.begin(), padding.low.end());
    numbers.insert(numbers.end(), padding.high.begin(), padding.high.end());
    return numbers;
  };
}

void
RandomJob::UseSmoothing(bool closes)
{
  MorphologyOptions options;
  options.allowsAbsentLabels = !m_IsLarge;
  options.radii = { OneOf<double>(m_Random, { 1, 2.7, 5 }) };
  Choose(options);
  AddOutput(m_Inputs[0].HostView().type, m_Labels.size);
  m_HasNearTies = m_IsSheared;
  m_Call = [=, job = closes ? Closing : Opening](const Views & views, const Context & context)
  { return NoNumbers(job(views[0], views[1], options, context)); };
}

void
RandomJob::UseThickness()
{
  ThicknessOptions options;
  options.perLabel = Chance(m_Random, 0.7);
  options.to = OneOf<Target>(m_Random, { Target::Foreground, Target::Background });
  AddOutput(PixelType::Float32, m_Labels.size);
  m_RelativeError = RoundingOfTwo;
  m_Call = [=](const Views & views, const Context & context)
  { return NoNumbers(LocalThickness(views[0], views[1], options, context)); };
}

void
RandomJob::UseMetrics(bool byArea, bool usesAll)
{
  AddSecondInput();
  SurfaceOptions options;
  options.allAxesAreSpatial = true;
  options.tolerance = 1.75; // Its square is no sum of the spacings' squares.
  options.combine = OneOf<Combine>(m_Random, { Combine::Max, Combine::Pooled, Combine::Mean });
  options.weighting = byArea ? Weighting::Area : Weighting::Voxels;
  if (usesAll || Chance(m_Random, 0.3))
    options.ignoredLabel = 4;
  if (usesAll || Chance(m_Random, 0.3))
    options.regions = { { "whole", { 1, 2, 3 } }, { "core", { 2, 3 } } };
  options.furtherTolerances = { 0 };
  options.listsPoints = usesAll || Chance(m_Random, 0.3);
  m_RelativeError = RoundingOfTwo;
  m_Call = [=](const Views & views, const Context & context)
  {
    std::vector<SurfaceMetrics> rows;
    SurfaceDistances(views[0], views[1], rows, options, context);
    Values numbers;
    for (const SurfaceMetrics & row : rows)
    {
      numbers.insert(numbers.end(), { row.dice, row.hausdorff, row.hausdorffPercentile, row.assd, row.surfaceDice });
      numbers.insert(numbers.end(), { row.referenceArea, row.predictionArea, row.furtherSurfaceDices.at(0) });
      for (const SurfacePoints * points : { &row.referencePoints, &row.predictionPoints })
        for (const Values * list : { &points->indices, &points->distances, &points->weights })
          Append(numbers, *list);
    }
    return numbers;
  };
}

void
RandomJob::UseClearance(bool isAlone)
{
  m_Labels.values.front() = 1; // The label that is measured from must be present.
  m_Inputs = { m_Labels.Image(m_Random) };
  AddSecondInput();
  ClearanceOptions options;
  options.inside = Chance(m_Random, 0.5);
  options.margin = 1.75;
  m_RelativeError = RoundingOfTwo;
  m_Call = [=, hasNearTies = m_IsSheared](const Views & views, const Context & context)
  {
    std::vector<ClearanceRow> rows;
    if (isAlone)
      Clearance(views[0], rows, options, context);
    else
      Clearance(views[0], views[1], rows, options, context);
    Values numbers;
    for (const ClearanceRow & row : rows)
    {
      Append(numbers, NamedFigures(row));
      if (!hasNearTies)
        for (const Values * place : { &row.index, &row.otherIndex, &row.signedMinimumIndex })
          Append(numbers, *place);
    }
    return numbers;
  };
}

void
RandomJob::UseConvert()
{
  AddOutput(static_cast<PixelType>(Between(m_Random, 0, static_cast<int>(PixelType::Float16))), m_Labels.size);
  m_Call = [](const Views & views, const Context & context)
  { return NoNumbers(Convert(views[0], views[1], {}, context)); };
}

void
RandomJob::UseMath()
{
  AddOutput(PixelType::Float32, m_Labels.size);
  m_RelativeError = RoundingOfTwo;
  m_Call = [](const Views & views, const Context & context)
  { return NoNumbers(Apply(BinaryFunction::Hypot, ConstView(views[0]), Value(3), views[1], {}, context)); };
}

void
RandomJob::UseScan()
{
  ScanOptions options;
  options.mode = OneOf<ScanMode>(m_Random, { ScanMode::Axis, ScanMode::Flattened, ScanMode::AllAxes });
  options.axis = static_cast<int>(Between(m_Random, 0, static_cast<std::int64_t>(m_Labels.size.size()) - 1));
  options.exclusive = Chance(m_Random, 0.5);
  AddOutput(PixelType::Float64, m_Labels.size);
  m_Call = [=](const Views & views, const Context & context)
  { return NoNumbers(Scan(views[0], views[1], options, context)); };
}

Values
RandomJob::Run(const Engine & engine, const Around & around) const
{
  std::vector<TestImage> inputs = m_Inputs, outputs = m_Outputs;
  Values results;
  {
    std::list<Placed> placed;
    Views views;
    for (TestImage & input : inputs)
      views.push_back(placed.emplace_back(input, engine.route.input).view);
    for (TestImage & output : outputs)
      views.push_back(placed.emplace_back(output, engine.route.output).view);
    if (engine.context.dryRun)
      for (View & view : views)
        view.data = nullptr;
    around([&] { results = m_Call(views, engine.context); });
  }
  for (std::size_t output = 0; output < std::min(outputs.size(), m_ComparedOutputs); ++output)
    Append(results, outputs[output].All());
  if (m_HasNearTies)
    std::transform(results.begin(), results.end(), inputs[0].All().begin(), results.begin(), std::not_equal_to<>());
  return results;
}

testing::AssertionResult
RandomJob::Agree(const Values & actual, const Values & expected) const
{
  const auto close = [this](double a, double b)
  {
    return a == b || (std::isnan(a) && std::isnan(b)) ||
           (std::isfinite(b) && std::abs(a - b) <= m_RelativeError * std::abs(b));
  };
  const auto [wrong, right] = std::mismatch(actual.begin(), actual.end(), expected.begin(), expected.end(), close);
  if (wrong == actual.end() && right == expected.end())
    return testing::AssertionSuccess();
  auto failure = testing::AssertionFailure()
                 << m_Kind.name << ", seed " << m_Seed << ", result " << wrong - actual.begin() << ": ";
  if (actual.size() != expected.size())
    return failure << actual.size() << " results for " << expected.size();
  return failure << *wrong << " for " << *right;
}
} // namespace gpudistance::test
