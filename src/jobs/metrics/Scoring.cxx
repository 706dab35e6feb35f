// Decides what the rows of two images are. Plain labels are measured in the images as they are. Regions and an ignored
// label are first drawn into new images, in layers whose rows share no label, with one number for each row.
#include "jobs/metrics/Scoring.h"
#include "jobs/metrics/Measuring.h"
#include "jobs/metrics/RelabelTask.h"
#include "steps/TableTasks.h"

#include <set>

namespace gpudistance
{
namespace
{
/** Rows that can be drawn into one image for each side. A row's number there is its place in `rows`, plus 1. */
struct Layer
{
  std::vector<std::size_t> rows;
  std::vector<Member> members[2];
};

const std::vector<std::int64_t> &
LabelsOf(const LabelRegion & region, int side)
{
  return side == 0 || region.predictionLabels.empty() ? region.labels : region.predictionLabels;
}

/** Puts each row into a layer after all those that hold one of its labels. The regions' rows must come last. */
std::vector<Layer>
PlanLayers(const CountedImages & counted, const std::vector<SurfaceMetrics> & rows, const SurfaceOptions & options)
{
  std::vector<Layer> layers;
  std::map<std::uint64_t, std::size_t> firstFreeLayer[2];
  const std::size_t firstRegion = rows.size() - options.regions.size();
  for (std::size_t row = 0; row < rows.size(); ++row)
  {
    std::set<std::uint64_t> keys[2];
    std::size_t place = 0;
    for (const int side : { 0, 1 })
    {
      const auto add = [&](const LabelPair & labels)
      {
        if (const LabelCount & count = counted.CountOf(labels, side); count.voxels > 0)
        {
          keys[side].insert(count.key);
          place = Max(place, firstFreeLayer[side][count.key]);
        }
      };
      if (row < firstRegion)
        add(rows[row].labels);
      else
        for (const std::int64_t label : LabelsOf(options.regions[row - firstRegion], side))
          add({ label, label });
    }
    Layer & layer = place < layers.size() ? layers[place] : layers.emplace_back();
    layer.rows.push_back(row);
    for (const int side : { 0, 1 })
      for (const std::uint64_t key : keys[side])
      {
        firstFreeLayer[side][key] = place + 1;
        layer.members[side].push_back({ key, static_cast<std::int64_t>(layer.rows.size()) });
      }
  }
  return layers;
}

/** Two new images that both cover the box around the counted ones, in the reference's order of axes. */
class Canvas
{
public:
  Canvas(const CountedImages & counted, std::uint64_t highest, Executor & executor)
    : pair(counted.pair)
    , m_Counted(counted)
    , m_Executor(executor)
    , m_Workspace(executor)
  {
    const auto [start, size] = counted.pair.Box();
    const PixelType type = highest <= UINT8_MAX    ? PixelType::UInt8
                           : highest <= UINT16_MAX ? PixelType::UInt16
                                                   : PixelType::UInt32;
    for (const int side : { 0, 1 })
    {
      Layout & image = pair.images[side];
      image.isBool = false;
      image.count = 1;
      for (int axis = 0; axis < image.rank; ++axis)
        image.count *= image.size[axis] = size[axis];
      const auto words = static_cast<std::int64_t>(CeilDivide(image.count * PixelBytes(type), sizeof(std::uint64_t)));
      auto * const pixels = m_Workspace.Keep<std::uint64_t>(words);
      FillScratch(executor, pixels, words);
      const AxisOrder & order = counted.orders[0];
      image = order.Inverse().Apply(DenseLayout(order.Apply(image), pixels, type, executor.OwnMemory()));
      pair.starts[side] = start;
    }
  }

  /** Draws some labels of the side `from` into the new image of the side `to`. */
  void
  Draw(std::vector<Member> members, int from, int to)
  {
    if (members.empty())
      return;
    Layout part = pair.images[to];
    for (int axis = 0; axis < part.rank; ++axis)
    {
      part.data = part.DensePixel((m_Counted.pair.starts[from][axis] - pair.starts[to][axis]) * part.stride[axis]);
      part.size[axis] = m_Counted.pair.images[from].size[axis];
    }
    const MarkedBricks & image = m_Counted.statistics[from].bricks;
    m_Executor.ForEach(RelabelTask{ image, UploadMembers(members, m_Workspace), m_Counted.CutLike(from, { part, 0 }) },
                       image.Items(),
                       SweepEffort);
  }

  ImagePair pair;

private:
  const CountedImages & m_Counted;
  Executor & m_Executor;
  Workspace m_Workspace;
};

/** \param ignored The ignored label's key in the reference, if the reference has it. */
void
MeasureLayer(const CountedImages & counted,
             const Layer & layer,
             std::optional<std::uint64_t> ignored,
             const SurfaceOptions & options,
             const Call & call,
             std::vector<SurfaceMetrics> & rows)
{
  Progress::Parts parts(call.progress);
  parts.NextUpTo(CountedImages::Share);
  const auto mark = static_cast<std::int64_t>(layer.rows.size()) + 1;
  Canvas canvas(counted, mark, call.executor);
  for (const int side : { 0, 1 })
  {
    canvas.Draw(layer.members[side], side, side);
    if (ignored)
      canvas.Draw({ { *ignored, mark } }, 0, side);
  }
  parts.NextUpTo(2 * CountedImages::Share);
  const CountedImages drawn(canvas.pair, 0, ignored ? std::optional<std::uint64_t>(mark) : std::nullopt, call);

  parts.NextUpTo(1);
  std::vector<SurfaceMetrics> own;
  own.reserve(layer.rows.size());
  for (const std::size_t row : layer.rows)
    own.push_back(std::move(rows[row]));
  const auto countOf = [&](std::size_t row, int side) -> const LabelCount &
  { return drawn.statistics[side].Find(static_cast<std::int64_t>(row) + 1); };
  MeasureRows(drawn, countOf, options, call, own);
  for (std::size_t k = 0; k < own.size(); ++k)
    rows[layer.rows[k]] = std::move(own[k]);
}

/** Returns rows that have their labels or their region's name, and their tolerance. */
std::vector<SurfaceMetrics>
PlanRows(const CountedImages & counted, const SurfaceOptions & options)
{
  const bool comparesAll = options.pairs.empty() && options.regions.empty();
  const std::vector<LabelPair> pairs = comparesAll ? counted.AllPairs() : options.pairs;
  std::vector<SurfaceMetrics> rows;
  rows.reserve(pairs.size() + options.regions.size());
  for (const LabelPair & labels : pairs)
    if (labels.reference != options.ignoredLabel)
    {
      rows.emplace_back().labels = labels;
      rows.back().tolerance = counted.ToleranceOf(labels.reference, options);
    }
  for (const LabelRegion & region : options.regions)
  {
    rows.emplace_back().region = region.name;
    rows.back().tolerance = region.tolerance.value_or(options.tolerance);
  }
  return rows;
}
} // namespace

ScoredImages
ScoreImages(const ImagePair & images, const SurfaceOptions & options, const Call & call)
{
  Progress::Parts parts(call.progress);
  parts.NextUpTo(CountedImages::Share);
  CountedImages counted(images, options.background, std::nullopt, call);
  const std::optional<std::uint64_t> ignored =
    options.ignoredLabel ? counted.Withdraw(*options.ignoredLabel) : std::nullopt;
  std::vector<SurfaceMetrics> rows = PlanRows(counted, options);
  if (rows.empty())
    return {};

  parts.NextUpTo(1);
  if (!ignored && options.regions.empty())
  {
    const auto countOf = [&](std::size_t row, int side) -> const LabelCount &
    { return counted.CountOf(rows[row].labels, side); };
    MeasureRows(counted, countOf, options, call, rows);
    return { std::move(rows) };
  }

  const std::vector<Layer> layers = PlanLayers(counted, rows, options);
  Progress::Parts ofLayers(call.progress);
  for (std::size_t layer = 0; layer < layers.size(); ++layer)
  {
    ofLayers.Next(static_cast<std::int64_t>(layer), static_cast<std::int64_t>(layers.size()));
    MeasureLayer(counted, layers[layer], ignored, options, call, rows);
  }
  // A label that the prediction has only among the ignored voxels is in neither image.
  const auto isAbsent = [](const SurfaceMetrics & row) { return row.referenceVoxels + row.predictionVoxels == 0; };
  if (options.pairs.empty() && options.regions.empty())
    rows.erase(std::remove_if(rows.begin(), rows.end(), isAbsent), rows.end());
  const std::vector<LabelCount> & labels = counted.statistics[0].labels;
  const auto isSheet = [](const LabelCount & count) { return count.surfaceVoxels == count.voxels; };
  return { std::move(rows), ignored && !labels.empty() && std::all_of(labels.begin(), labels.end(), isSheet) };
}
} // namespace gpudistance
