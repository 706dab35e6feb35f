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
} // namespace

RandomJob::RandomJob(std::uint64_t seed, const Extents & size)
  : m_Seed(seed)
  , m_Random(seed)
  , m_Labels(m_Random, size)
  , m_Inputs{ m_Labels.Image(m_Random) }
{
  switch (seed % Kinds)
  {
    case 0:
      UseMap(Distance, { {}, OneOf<Target>(m_Random, { Target::Foreground, Target::Background }) });
      break;
    case 1:
      UseMap(SignedDistance, { {}, Boundary::Contour, Chance(m_Random, 0.5) });
      break;
    case 2:
      UseMap(SignedDistance, { {}, Boundary::Between, Chance(m_Random, 0.5) });
      break;
    case 3:
      UseMap(LabelDistance, { {}, Chance(m_Random, 0.5) });
      break;
    case 4:
      UseFeatures();
      break;
    case 5:
      UseMargin(Boundary::Between);
      break;
    case 6:
      UseSurface();
      break;
    case 7:
      UseClearance();
      break;
    case 8:
      UseVolume(Slant::None);
      UseMap(SignedDistance, { {}, Boundary::Surface, Chance(m_Random, 0.5) });
      m_RelativeError = RoundingOfTwo;
      break;
    case 9:
      UseVolume(OneOf<Slant>(m_Random, { Slant::Tilt, Slant::Any }));
      UseMap(SignedDistance,
             { {}, OneOf<Boundary>(m_Random, { Boundary::Contour, Boundary::Between, Boundary::Surface }) });
      m_RelativeError = RoundingOfTwo;
      break;
    case 10:
      UseVolume(Slant::None);
      UseMargin(Boundary::Surface);
      break;
    case 11:
      UseSmoothing();
      break;
    case 12:
      UseThickness();
      break;
    case 13:
      UseScan();
      break;
    case 14:
      AddOutput(static_cast<PixelType>(Between(m_Random, 0, static_cast<int>(PixelType::Float16))), m_Labels.size);
      m_Call = [](const Views & views, const Context & context)
      { return NoNumbers(Convert(views[0], views[1], {}, context)); };
      break;
    default:
      AddOutput(PixelType::Float32, m_Labels.size);
      m_RelativeError = RoundingOfTwo;
      m_Call = [](const Views & views, const Context & context)
      { return NoNumbers(Apply(BinaryFunction::Hypot, ConstView(views[0]), Value(3), views[1], {}, context)); };
  }
}

void
RandomJob::AddOutput(PixelType type, const Extents & size)
{
  m_Outputs.emplace_back(type, size, Chance(m_Random, 0.3) ? &m_Random : nullptr);
}

void
RandomJob::UseVolume(Slant slant)
{
  constexpr std::int64_t longestSide = 18;
  Extents size = m_Labels.size;
  size.resize(std::min(size.size(), MostSpatialAxes));
  for (std::size_t axis = 1; axis < size.size(); ++axis)
    size[axis] = std::min(size[axis], longestSide);
  const SlantedLabels labels(m_Random, slant, size);
  m_Labels = static_cast<const RandomLabels &>(labels);
  m_Inputs = { labels.Image(m_Random) };
}

/** Near ties between sites are decided by rounding otherwise. */
void
RandomJob::UseEqualSpacing()
{
  m_Inputs[0].spacing.assign(m_Labels.size.size(), m_Labels.spacing[0]);
}

template <typename TOptions>
void
RandomJob::UseMap(Report (*map)(const ConstView &, const View &, const TOptions &, const Context &), TOptions options)
{
  m_Labels.Choose(m_Random, options);
  options.squared = Chance(m_Random, 0.3);
  options.maximumDistance = OneOf<double>(m_Random, { Infinity, Infinity, 3.7 });
  AddOutput(OneOf<PixelType>(m_Random, { PixelType::Float32, PixelType::Float64 }), m_Labels.size);
  const Values & spacing = m_Labels.spacing;
  m_RelativeError = std::equal(spacing.begin() + 1, spacing.end(), spacing.begin()) ? 0 : RoundingOfTwo;
  m_Call = [=](const Views & views, const Context & context)
  { return NoNumbers(map(views[0], views[1], options, context)); };
}

void
RandomJob::UseFeatures()
{
  UseEqualSpacing();
  DistanceOptions options;
  m_Labels.Choose(m_Random, options);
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
}

void
RandomJob::UseMargin(Boundary boundary)
{
  UseEqualSpacing();
  MarginOptions options;
  options.boundary = boundary;
  options.allAxesAreSpatial = true;
  m_Labels.Choose(m_Random, options);
  options.margins.low.assign(m_Labels.size.size(), OneOf<double>(m_Random, { -2.7, -1, 1.3, 3.1, 8 }));
  options.margins.high = options.margins.low;
  options.overwrite = Chance(m_Random, 0.3);
  options.shell = Chance(m_Random, 0.3);
  AddOutput(m_Inputs[0].HostView().type, m_Labels.size);
  m_Call = [=](const Views & views, const Context & context)
  { return NoNumbers(Margin(views[0], views[1], options, context)); };
}

void
RandomJob::UseSmoothing()
{
  UseVolume(Slant::None);
  MorphologyOptions options;
  options.allowsAbsentLabels = true;
  options.radii = { OneOf<double>(m_Random, { 1, 2.7, 5 }) };
  m_Labels.Choose(m_Random, options);
  AddOutput(m_Inputs[0].HostView().type, m_Labels.size);
  m_Call = [=, job = Chance(m_Random, 0.6) ? Closing : Opening](const Views & views, const Context & context)
  { return NoNumbers(job(views[0], views[1], options, context)); };
}

void
RandomJob::UseThickness()
{
  UseVolume(Slant::None);
  ThicknessOptions options;
  options.to = OneOf<Target>(m_Random, { Target::Foreground, Target::Background });
  AddOutput(PixelType::Float32, m_Labels.size);
  m_RelativeError = RoundingOfTwo;
  m_Call = [=](const Views & views, const Context & context)
  { return NoNumbers(LocalThickness(views[0], views[1], options, context)); };
}

void
RandomJob::UseSurface()
{
  m_Inputs.push_back(RandomLabels(m_Random, m_Labels.size).Image(m_Random));
  m_Inputs[1].spacing = m_Labels.spacing;
  SurfaceOptions options;
  options.allAxesAreSpatial = true;
  options.tolerance = 1.75; // Its square is no sum of the spacings' squares.
  options.combine = OneOf<Combine>(m_Random, { Combine::Max, Combine::Pooled, Combine::Mean });
  if (m_Labels.size.size() <= 3 && Chance(m_Random, 0.4))
    options.weighting = Weighting::Area;
  if (Chance(m_Random, 0.3))
    options.ignoredLabel = 4;
  if (Chance(m_Random, 0.3))
    options.regions = { { "whole", { 1, 2, 3 } }, { "core", { 2, 3 } } };
  options.furtherTolerances = { 0 };
  options.listsPoints = Chance(m_Random, 0.3);
  m_RelativeError = RoundingOfTwo;
  m_Call = [=](const Views & views, const Context & context)
  {
    std::vector<SurfaceMetrics> rows;
    SurfaceDistances(views[0], views[1], rows, options, context);
    Values numbers;
    for (const SurfaceMetrics & row : rows)
      numbers.insert(numbers.end(), { row.dice, row.hausdorff, row.hausdorffPercentile, row.assd, row.surfaceDice });
    return numbers;
  };
}

void
RandomJob::UseClearance()
{
  // A clearance takes at most three axes, and needs its label to be present.
  if (Extents size = m_Labels.size; size.size() > MostSpatialAxes)
  {
    size.resize(MostSpatialAxes);
    m_Labels = RandomLabels(m_Random, size);
  }
  m_Labels.values.front() = 1;
  m_Inputs = { m_Labels.Image(m_Random), RandomLabels(m_Random, m_Labels.size).Image(m_Random) };
  m_Inputs[1].spacing = m_Labels.spacing;
  ClearanceOptions options;
  options.inside = Chance(m_Random, 0.5);
  options.margin = 1.75;
  m_RelativeError = RoundingOfTwo;
  m_Call = [=, isAlone = Chance(m_Random, 0.5)](const Views & views, const Context & context)
  {
    std::vector<ClearanceRow> rows;
    if (isAlone)
      Clearance(views[0], rows, options, context);
    else
      Clearance(views[0], views[1], rows, options, context);
    Values numbers;
    for (const ClearanceRow & row : rows)
    {
      for (const NamedFigure & figure : NamedFigures(row))
        numbers.push_back(figure.value);
      for (const Values * place : { &row.index, &row.otherIndex, &row.signedMinimumIndex })
        numbers.insert(numbers.end(), place->begin(), place->end());
    }
    return numbers;
  };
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
    around([&] { results = m_Call(views, engine.context); });
  }
  for (const TestImage & output : outputs)
  {
    const Values pixels = output.All();
    results.insert(results.end(), pixels.begin(), pixels.end());
  }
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
  auto failure = testing::AssertionFailure() << "seed " << m_Seed << ", result " << wrong - actual.begin() << ": ";
  if (actual.size() != expected.size())
    return failure << actual.size() << " results for " << expected.size();
  return failure << *wrong << " for " << *right;
}
} // namespace gpudistance::test
