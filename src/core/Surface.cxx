// Surface metrics: a census of each image, then one transform for each pair of labels, of both its surfaces inside its
// bounding box. The distances of all the pairs are sorted and summed together, and only the rows come back.
#include "gpudistance/Surface.h"
#include "core/Alignment.h"
#include "core/Axes.h"
#include "core/BackendChoice.h"
#include "core/ItemTask.h"
#include "core/Message.h"
#include "core/SurfaceBatch.h"
#include "core/SurfacePairs.h"
#include "core/Transform.h"
#include "core/Validation.h"
#include "gpudistance/Labels.h"

namespace gpudistance
{
namespace
{
/** Where in a call's time the censuses end, and the transforms. */
constexpr double AfterCensus = 0.2;
constexpr double AfterTransforms = 0.9;

/** In millimetres: the default tolerance, and the finest spacing for which it says anything. */
constexpr double DefaultTolerance = 1;
constexpr double FinestForDefault = 0.05;

void
CheckOptions(const SurfaceOptions & options)
{
  if (!(options.percentile >= 0 && options.percentile <= 100))
    throw InvalidArgument(Message("the percentile is ", options.percentile, "; give 0 to 100"));
  const auto check = [](double tolerance, const std::string & whose)
  {
    if (!(tolerance >= 0 && std::isfinite(tolerance)))
      throw InvalidArgument(Message("the tolerance", whose, " is ", tolerance, "; give a finite one, of 0 or more"));
  };
  check(options.tolerance, "");
  if (const auto & unit = options.unitForDefaultTolerance; unit && !(*unit > 0 && std::isnormal(*unit)))
    throw InvalidArgument(Message("the spacing's unit is ", *unit, " mm; give a finite, positive one"));
  for (const auto & [label, tolerance] : options.labelTolerances)
    check(tolerance, Message(" of label ", label));

  for (const LabelPair & pair : options.pairs)
    for (const std::int64_t label : { pair.reference, pair.prediction })
      if (std::visit([&](auto number) { return static_cast<decltype(number)>(label) == number; },
                     options.background.GetNumber()))
        throw InvalidArgument(Message("label ", label, " is the background; to compare it, name another background"));
}

class SurfaceSteps
{
public:
  SurfaceSteps(const Comparison & comparison, const SurfaceOptions & options, Executor & executor, Progress & progress)
    : m_Comparison(comparison)
    , m_Options(options)
    , m_Executor(executor)
    , m_Progress(progress)
    , m_Workspace(executor)
  {
  }

  /** Takes the stretch of the call's progress from `from` to `to`. */
  std::vector<SurfaceMetrics>
  Run(double from, double to)
  {
    m_From = from;
    m_To = to;
    for (const int side : { 0, 1 })
    {
      Narrow(AfterCensus * side / 2, AfterCensus * (side + 1) / 2);
      m_Pairing.census[side] = TakeCensus(m_Executor, m_Workspace, m_Comparison.images[side], m_Options.background);
    }

    std::vector<SurfaceMetrics> rows, present;
    for (const LabelPair & labels : m_Options.pairs.empty() ? m_Pairing.AllPairs() : m_Options.pairs)
    {
      rows.push_back(UnmeasuredRow(labels));
      if (rows.back().referenceVoxels > 0 && rows.back().predictionVoxels > 0)
        present.push_back(rows.back());
    }
    if (!present.empty())
      present = Measure(present);
    auto measured = present.begin();
    for (SurfaceMetrics & row : rows)
      if (row.referenceVoxels > 0 && row.predictionVoxels > 0)
        row = *measured++;
    return rows;
  }

private:
  void
  Narrow(double from, double to)
  {
    m_Progress.Narrow(m_From + from * (m_To - m_From), m_From + to * (m_To - m_From));
  }

  [[nodiscard]] const LabelCount &
  CountOf(const LabelPair & labels, int side) const
  {
    return m_Pairing.CountOf(labels, side);
  }

  /** It is final unless both images have their label. */
  [[nodiscard]] SurfaceMetrics
  UnmeasuredRow(const LabelPair & labels) const
  {
    const std::int64_t reference = CountOf(labels, 0).voxels, prediction = CountOf(labels, 1).voxels;
    const double none = reference + prediction > 0 ? 0 : std::numeric_limits<double>::quiet_NaN();
    const double far = none + NoSite<double>();
    const double tolerance = m_Pairing.ToleranceOf(labels.reference, m_Options);
    const DirectedDistances directed{ far, far, far, far, far };
    const double surfaceDice = std::isnan(tolerance) ? tolerance : none;
    return { labels,      reference, prediction,           none,     far,     far, far,
             surfaceDice, tolerance, m_Options.percentile, directed, directed };
  }

  std::vector<SurfaceMetrics>
  Measure(const std::vector<SurfaceMetrics> & rows)
  {
    std::vector<PairTally> planned;
    Extents lists{ 0 };
    for (const SurfaceMetrics & row : rows)
    {
      const std::int64_t first = lists.back(), second = first + CountOf(row.labels, 0).surfaceVoxels;
      lists.insert(lists.end(), { second, second + CountOf(row.labels, 1).surfaceVoxels });
      planned.push_back({ { first, second }, {}, 0, row.tolerance });
    }
    const auto pairs = static_cast<std::int64_t>(rows.size());
    PairTally * const tallies = m_Workspace.Upload(planned);
    SurfaceMetrics * const metrics = m_Workspace.Upload(rows);
    auto * const samples = m_Workspace.Keep<Sample>(lists.back());

    const auto shareBefore = [&](std::int64_t pair)
    {
      const double done = static_cast<double>(lists[2 * pair]) / static_cast<double>(lists.back());
      return AfterCensus + (AfterTransforms - AfterCensus) * done;
    };
    for (std::int64_t pair = 0; pair < pairs; ++pair)
    {
      Narrow(shareBefore(pair), shareBefore(pair + 1));
      CollectSamples(rows[pair].labels, { {}, nullptr, nullptr, pair, tallies + pair, samples });
    }

    Narrow(AfterTransforms, 1);
    m_Executor.SortSamples(samples, lists);
    const std::int64_t slices = 2 * pairs * SortedLists::Slices;
    const SortedLists sorted{ tallies, samples, m_Workspace.Keep<Moments>(slices) };
    m_Executor.ForEach(SumSlicesTask{ sorted }, slices, CeilDivide(lists.back(), Max<std::int64_t>(1, slices)));
    m_Executor.ForEach(SummariseTask{ sorted, m_Options.percentile, m_Options.combine, metrics }, pairs);
    return m_Workspace.Download(metrics, rows.size());
  }

  /** `collect` has its destinations. */
  void
  CollectSamples(const LabelPair & labels, CollectSamplesTask collect)
  {
    const LabelCount * const counts[2] = { &CountOf(labels, 0), &CountOf(labels, 1) };
    const Extents(&starts)[2] = m_Comparison.starts;
    CutSurfacesTask cut{ { m_Pairing.census[0].image, m_Pairing.census[1].image },
                         { counts[0]->key, counts[1]->key },
                         {},
                         {},
                         nullptr,
                         collect.tally };
    ConstView batch;
    for (std::size_t axis = 0; axis < starts[0].size(); ++axis)
    {
      const std::int64_t first = Min(counts[0]->first[axis], counts[1]->first[axis] + starts[1][axis]);
      const std::int64_t end = Max(counts[0]->end[axis], counts[1]->end[axis] + starts[1][axis]);
      // The transform's rows must run along x, as the images' bits do.
      batch.size.push_back(Max<std::int64_t>(end - first, axis == 0 ? 2 : 1));
      for (const int side : { 0, 1 })
        cut.corner[side][axis] = static_cast<int>(first - starts[side][axis]);
    }
    batch.size.push_back(2);

    Job job;
    job.options.batchAxes = { static_cast<int>(starts[0].size()) };
    std::vector<double> spacing = m_Comparison.spacing;
    spacing.push_back(1);
    job.geometry = CheckGeometry(batch.size, spacing, job.options);
    job.input = MakeLayout(batch);
    job.endAxis = job.input.rank;
    job.distanceType = PixelType::Float64;

    Workspace workspace(m_Executor);
    job.distance = workspace.KeepLike(DenseLayout(job.input, nullptr, job.distanceType, Memory::Host));
    collect.distances = static_cast<const double *>(job.distance->data);
    collect.rows = cut.rows = MakeRows(job);
    const std::int64_t words = cut.rows.count * cut.rows.words;
    collect.bits = job.selectedBits = cut.bits = workspace.Keep<std::uint32_t>(words);
    m_Executor.ForEach(cut, words);
    Transform(job, m_Executor, m_Progress).Run();
    m_Executor.ForEach(collect, words, 1);
  }

  const Comparison & m_Comparison;
  const SurfaceOptions & m_Options;
  Executor & m_Executor;
  Progress & m_Progress;
  Workspace m_Workspace;
  LabelPairing m_Pairing;
  double m_From = 0;
  double m_To = 1;
};

Layout
CheckLabels(const ConstView & view, const char * name)
{
  CheckGeometry(view.size, view.spacing, {});
  if (view.size.size() == MaximumRank)
    throw InvalidArgument(Message("the ", name, " has ", MaximumRank, " axes; surface metrics take one fewer"));
  const Layout layout = CheckView(view, view.size, name);
  CheckReal(layout, "a surface metric");
  return layout;
}

/** In the spacing's unit, which holds `unit` millimetres. NaN for voxels so small that the user must choose. */
double
DefaultToleranceFor(const std::vector<double> & spacing, double unit)
{
  const double finest = *std::min_element(spacing.begin(), spacing.end()) * unit;
  return finest * MarginSlack < FinestForDefault ? std::numeric_limits<double>::quiet_NaN() : DefaultTolerance / unit;
}
} // namespace

std::ostream &
operator<<(std::ostream & stream, Combine combine)
{
  return stream << (combine == Combine::Max ? "max" : combine == Combine::Pooled ? "pooled" : "mean");
}

std::vector<double>
ComparedSpacing(const ConstView & reference,
                const ConstView & prediction,
                const SurfaceOptions & options,
                const OptionNames & names)
{
  std::vector<double> spacing = Align(reference, prediction, options, names).spacing;
  spacing.resize(reference.size.size());
  return spacing;
}

Report
SurfaceDistances(const ConstView & reference,
                 const ConstView & prediction,
                 std::vector<SurfaceMetrics> & metrics,
                 const SurfaceOptions & options,
                 const Context & context)
{
  SurfaceOptions chosen = options;
  chosen.background = RoundLabel(options.background);
  CheckOptions(chosen);
  const std::int64_t voxels = CheckLabels(reference, "reference").count;
  CheckLabels(prediction, "prediction");
  const Aligned aligned = Align(reference, prediction, options, context.names);
  const SurfaceBatch batch(aligned, options, context.names);
  if (options.unitForDefaultTolerance)
    chosen.tolerance = DefaultToleranceFor(batch.Spacing(), *options.unitForDefaultTolerance);

  const auto steps = [&](Executor & executor, Progress & progress)
  {
    std::vector<SurfaceMetrics> rows;
    const auto shareBefore = [&](std::int64_t item)
    { return static_cast<double>(item) / static_cast<double>(batch.Count()); };
    for (std::int64_t item = 0; item < batch.Count(); ++item)
    {
      const Comparison comparison = batch.Item(item);
      for (const SurfaceMetrics & row :
           SurfaceSteps(comparison, chosen, executor, progress).Run(shareBefore(item), shareBefore(item + 1)))
        rows.emplace_back(row).item = item;
    }
    metrics = std::move(rows);
  };
  // The boxes are mostly a small part of the image, and both images cross the bus whole.
  constexpr int boxesInImage = 4;
  Report report = Run(batch.Views(), context, steps, { CeilDivide(voxels, boxesInImage), batch.LongestSide() });

  WarnIfSheared(aligned.reference.directions, aligned.reference.size, options.batchAxes, report);
  if (options.pairs.empty() && batch.Count() == 1)
    if (std::string unpaired = DescribeUnpaired(metrics, context.names); !unpaired.empty())
      report.warnings.push_back(std::move(unpaired));
  if (std::any_of(metrics.begin(), metrics.end(), [](const SurfaceMetrics & row) { return std::isnan(row.tolerance); }))
    report.warnings.push_back(Message("the voxels are under ",
                                      FinestForDefault,
                                      " mm, where the default tolerance of 1 mm would pass any result, so there is no "
                                      "surface Dice; choose one with ",
                                      context.names.tolerance));
  return report;
}
} // namespace gpudistance
