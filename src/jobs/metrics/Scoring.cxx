// Scores two images. One sweep finds the labels of each image. Then each pair of labels gets one transform, of both its
// surfaces inside its bounding box. The distances of all the pairs are sorted and summed together, so that only the
// finished rows leave the GPU.
#include "jobs/metrics/Scoring.h"
#include "jobs/metrics/LabelPairing.h"
#include "jobs/metrics/Tasks.h"
#include "transform/Transform.h"

namespace gpudistance
{
namespace
{
/** The shares of the time at which the labels have been counted, and at which the transforms have ended. */
constexpr double AfterCounting = 0.2;
constexpr double AfterTransforms = 0.9;

class Scorer
{
public:
  /** Counts the labels of both images. */
  Scorer(const ImagePair & images, const SurfaceOptions & options, const Call & call)
    : m_Images(images)
    , m_Options(options)
    , m_Call(call)
    , m_Parts(call.progress)
    , m_Workspace(call.executor)
  {
    for (const int side : { 0, 1 })
    {
      m_Parts.NextUpTo(AfterCounting * (side + 1) / 2);
      m_Pairing.statistics[side] = CountLabels(call.executor, m_Workspace, images.images[side], options.background);
    }
  }

  std::vector<SurfaceMetrics>
  Rows()
  {
    const auto isInBoth = [](const SurfaceMetrics & row)
    { return row.referenceVoxels > 0 && row.predictionVoxels > 0; };
    std::vector<SurfaceMetrics> rows, inBoth;
    for (const LabelPair & labels : m_Options.pairs.empty() ? m_Pairing.AllPairs() : m_Options.pairs)
      if (isInBoth(rows.emplace_back(UnmeasuredRow(labels))))
        inBoth.push_back(rows.back());
    if (!inBoth.empty())
      inBoth = Measure(inBoth);
    auto measured = inBoth.begin();
    for (SurfaceMetrics & row : rows)
      if (isInBoth(row))
        row = *measured++;
    return rows;
  }

  /** Measures between the surfaces of two labels, and appends the distances to the lists that `collect` names. */
  void
  CollectSamples(const LabelCount & reference, const LabelCount & prediction, CollectSamplesTask collect)
  {
    const Extents(&starts)[2] = m_Images.starts;
    CutSurfacesTask cut{ { m_Pairing.statistics[0].image, m_Pairing.statistics[1].image },
                         { reference.key, prediction.key },
                         {},
                         {},
                         nullptr,
                         collect.tally };
    // Both surfaces are transformed at once, as a batch of two copies of the box around them.
    ConstView batch;
    for (std::size_t axis = 0; axis < starts[0].size(); ++axis)
    {
      const std::int64_t first = Min(reference.first[axis], prediction.first[axis] + starts[1][axis]);
      const std::int64_t end = Max(reference.end[axis], prediction.end[axis] + starts[1][axis]);
      // The transform's rows must run along x, as the images' bits do, so the box is at least two voxels wide.
      batch.size.push_back(Max<std::int64_t>(end - first, axis == 0 ? 2 : 1));
      for (const int side : { 0, 1 })
        cut.corner[side][axis] = static_cast<int>(first - starts[side][axis]);
    }
    batch.size.push_back(2);
    batch.spacing = m_Images.spacing;
    batch.spacing.push_back(1);

    TransformSpec spec;
    spec.domain = CheckDomain(batch.size, batch.spacing, { static_cast<int>(starts[0].size()) });
    spec.image = MakeLayout(batch);
    spec.distanceType = PixelType::Float64;
    Workspace workspace(m_Call.executor);
    Transform transform(spec, { workspace.KeepImage(spec.image, spec.distanceType) }, m_Call);

    collect.distances = static_cast<const double *>(transform.Values().data);
    collect.rows = cut.rows = transform.Bits().rows;
    collect.bits = cut.bits = transform.Bits().selected;
    const std::int64_t words = cut.rows.count * cut.rows.words;
    m_Call.executor.ForEach(cut, words);
    transform.RunPasses();
    transform.DeliverDistances();
    m_Call.executor.ForEach(collect, words, 1);
  }

private:
  /** The row for a pair before any distance is measured. It is the final row unless both images have their label. */
  [[nodiscard]] SurfaceMetrics
  UnmeasuredRow(const LabelPair & labels) const
  {
    SurfaceMetrics row;
    row.labels = labels;
    row.referenceVoxels = m_Pairing.CountOf(labels, 0).voxels;
    row.predictionVoxels = m_Pairing.CountOf(labels, 1).voxels;
    row.tolerance = m_Pairing.ToleranceOf(labels.reference, m_Options);
    row.percentile = m_Options.percentile;
    row.dice = row.referenceVoxels + row.predictionVoxels > 0 ? 0 : std::numeric_limits<double>::quiet_NaN();
    row.surfaceDice = std::isnan(row.tolerance) ? row.tolerance : row.dice;
    const double distance = std::isnan(row.dice) ? row.dice : NoSite<double>();
    row.hausdorff = row.hausdorffPercentile = row.assd = distance;
    row.referenceToPrediction = row.predictionToReference = { distance, distance, distance, distance, distance };
    return row;
  }

  std::vector<SurfaceMetrics>
  Measure(const std::vector<SurfaceMetrics> & rows)
  {
    // Each pair has two lists of distances, one for each direction.
    std::vector<PairTally> planned;
    Extents starts{ 0 };
    for (const SurfaceMetrics & row : rows)
    {
      const std::int64_t first = starts.back(), second = first + m_Pairing.CountOf(row.labels, 0).surfaceVoxels;
      starts.insert(starts.end(), { second, second + m_Pairing.CountOf(row.labels, 1).surfaceVoxels });
      planned.push_back({ { first, second }, {}, 0, row.tolerance });
    }
    const auto pairs = static_cast<std::int64_t>(rows.size());
    PairTally * const tallies = m_Workspace.Upload(planned);
    SurfaceMetrics * const metrics = m_Workspace.Upload(rows);
    auto * const samples = m_Workspace.Keep<ListedDistance>(starts.back());

    for (std::int64_t pair = 0; pair < pairs; ++pair)
    {
      const double done = static_cast<double>(starts[2 * pair + 2]) / static_cast<double>(starts.back());
      m_Parts.NextUpTo(AfterCounting + (AfterTransforms - AfterCounting) * done);
      CollectSamples(m_Pairing.CountOf(rows[pair].labels, 0),
                     m_Pairing.CountOf(rows[pair].labels, 1),
                     { {}, nullptr, nullptr, pair, tallies + pair, samples });
    }

    m_Parts.NextUpTo(1);
    Executor & executor = m_Call.executor;
    executor.SortLists(samples, starts);
    const std::int64_t slices = 2 * pairs * SortedLists::Slices;
    const SortedLists sorted{ tallies, samples, m_Workspace.Keep<Moments>(slices) };
    executor.ForEach(SumSlicesTask{ sorted }, slices, CeilDivide(starts.back(), Max<std::int64_t>(1, slices)));
    executor.ForEach(SummariseTask{ sorted, m_Options.percentile, m_Options.combine, metrics }, pairs);
    return m_Workspace.Download(metrics, rows.size());
  }

  const ImagePair & m_Images;
  const SurfaceOptions & m_Options;
  const Call & m_Call;
  Progress::Parts m_Parts;
  Workspace m_Workspace;
  LabelPairing m_Pairing;
};

LabelCount
SpanningLabel(const Layout & image)
{
  return { 0, image.count, 0, Extents(image.rank), Extents(image.size, image.size + image.rank) };
}
} // namespace

std::vector<SurfaceMetrics>
ScoreImages(const ImagePair & images, const SurfaceOptions & options, const Call & call)
{
  return Scorer(images, options, call).Rows();
}

void
ScoreLargestBox(const ImagePair & images, const SurfaceOptions & options, const Call & call)
{
  Scorer(images, options, call).CollectSamples(SpanningLabel(images.images[0]), SpanningLabel(images.images[1]), {});
}
} // namespace gpudistance
