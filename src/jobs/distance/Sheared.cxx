// The maps and the feature transform on a sheared grid, where a search takes the place of the passes.
#include "jobs/distance/Maps.h"
#include "jobs/distance/Tasks.h"
#include "labels/Rounding.h"

namespace gpudistance
{
namespace
{
/** The share of the time that has passed when the search is done. */
constexpr double AfterSearching = 0.9;

/** The search takes about this many times as long as a transform. */
constexpr int SearchEffort = 10;

/** What the sheared jobs share: the space, the selected bits, and the search. */
class ShearedMap
{
public:
  ShearedMap(const TransformSpec & spec, const AxisOrder & order, const Call & call)
    : workspace(call.executor)
    , space(spec.domain, LastSpacing(spec.domain))
    , selected(workspace.KeepBits(space.rows))
    , parts(call.progress)
    , m_Spec(spec)
    , m_Order(order)
    , m_Call(call)
  {
    parts.NextUpTo(0);
  }

  Search &
  Start(BitSet wanted, bool tracksNearest = false)
  {
    SearchOptions options;
    options.tracksNearest = tracksNearest;
    options.mayRound = m_Spec.distanceType == PixelType::Float32 && !m_Spec.squared;
    // A voxel without a site is told from one past the maximum only if their results differ.
    if (!m_Spec.emptyValue && !tracksNearest)
      options.limit = std::pow(m_Spec.maximumDistance / LastSpacing(m_Spec.domain) * (1 + 1e-6), 2);
    return m_Search.emplace(space, m_Order, options, wanted, true, m_Call);
  }

  void
  Deliver(const Layout & output)
  {
    DeliverSquares(m_Spec, m_Search.value().Costs(), selected, output, m_Call);
  }

  Workspace workspace;
  const Space space;
  std::uint32_t * const selected;
  Progress::Parts parts;

private:
  const TransformSpec & m_Spec;
  const AxisOrder & m_Order;
  const Call & m_Call;
  std::optional<Search> m_Search;
};

const std::uint32_t *
FindContour(ShearedMap & map, Executor & executor)
{
  Workspace workspace(executor);
  const Rows & rows = map.space.rows;
  const SiteBits bits{ rows,
                       SiteRule::Contour,
                       map.selected,
                       nullptr,
                       nullptr,
                       map.workspace.KeepBits(rows),
                       workspace.Keep<Links>(rows.TotalWords()),
                       1,
                       1,
                       {} };
  executor.FindSites(bits);
  return bits.sites;
}
} // namespace

TransformSize
ShearedSize(const TransformSpec & spec)
{
  return { spec.image.count * SearchEffort, 1 };
}

void
RunShearedMap(const TransformSpec & spec,
              const AxisOrder & order,
              const Foreground & foreground,
              const Layout & output,
              const Call & call)
{
  ShearedMap map(spec, order, call);
  const Rows & rows = map.space.rows;
  const GreyImage grey = foreground.Pack(spec.image, rows, map.selected, call.executor, map.workspace);
  const std::uint32_t * const sites = spec.rule == SiteRule::Contour ? FindContour(map, call.executor) : map.selected;
  const bool measuresBoth = spec.rule == SiteRule::OtherKind;
  Search & search = map.Start(measuresBoth ? BitSet{} : BitSet{ sites, true });
  map.parts.NextUpTo(measuresBoth && !spec.hasRealSites ? AfterSearching / 2 : AfterSearching);
  if (spec.hasRealSites)
    search.ToSurface({ rows, map.selected, grey });
  else
    search.ToVoxels(sites, { sites, true });
  map.parts.NextUpTo(AfterSearching);
  if (measuresBoth && !spec.hasRealSites)
  {
    std::uint32_t * const others = map.workspace.KeepBits(rows);
    Intersect(call.executor, rows, { sites, true }, {}, others);
    search.ToVoxels(others, { sites });
  }
  map.parts.NextUpTo(1);
  map.Deliver(output);
}

void
RunShearedLabelMap(const TransformSpec & spec,
                   const AxisOrder & order,
                   const Selection & foreground,
                   bool blackBorder,
                   const Layout & output,
                   const Call & call)
{
  ShearedMap map(spec, order, call);
  const LabelImage labels = ReadLabels(call.executor, map.workspace, spec.image, true);
  call.executor.PackBits(labels.pixels, foreground, map.space.rows, map.selected);
  Search & search = map.Start({ map.selected });
  if (blackBorder)
    search.ToOutside(spec.domain, LastSpacing(spec.domain));
  map.parts.NextUpTo(AfterSearching);
  search.ToOtherValues(labels);
  map.parts.NextUpTo(1);
  map.Deliver(output);
}

Report
RunShearedFeatures(TransformSpec spec,
                   const Selection & sites,
                   const std::optional<Layout> & distance,
                   const std::vector<std::pair<Feature, Layout>> & features,
                   const NearestTask & feature,
                   const std::vector<const Layout *> & views,
                   const Context & context)
{
  const AxisOrder order = SpatialAxesFirst(spec.domain, spec.image, ShearedJob);
  WriteFoundSitesTask task{};
  for (int place = 0; place < spec.image.rank; ++place)
  {
    const auto before = spec.domain.measured.begin() + order[place];
    task.component[place] = *before ? static_cast<int>(std::count(spec.domain.measured.begin(), before, true)) : -1;
    task.startIndex[place] = feature.startIndex[order[place]];
  }
  task.backgroundBits = feature.backgroundBits;
  spec.Reorder(order);
  if (!distance)
    spec.distanceType = PixelType::Float32;

  const auto steps = [&](const Call & call)
  {
    if (spec.image.count == 0)
      return;
    ShearedMap map(spec, order, call);
    task.rows = map.space.rows;
    Foreground{ sites }.Pack(spec.image, task.rows, map.selected, call.executor, map.workspace);
    Search & search = map.Start({ map.selected, true }, true);
    map.parts.NextUpTo(AfterSearching);
    search.ToVoxels(map.selected, { map.selected, true });
    map.parts.NextUpTo(1);
    if (distance)
      map.Deliver(order.Apply(*distance));
    task.nearest = search.Nearest();
    for (const auto & [kind, output] : features)
    {
      Workspace workspace(call.executor);
      const bool isLabel = kind == Feature::Label;
      const Layout written = workspace.Output(output, false);
      task.feature = kind;
      task.labels = isLabel ? workspace.Input(spec.image, true).data : nullptr;
      task.output = written.data;
      task.type = written.type;
      task.componentStride = written.stride[0];
      for (int place = 0; place < spec.image.rank; ++place)
        task.stride[place] = written.stride[order[place] + (isLabel ? 0 : 1)];
      ForEachStretch(call.executor, task);
      workspace.Deliver(written, output);
    }
  };
  return Run(views, context, steps, ShearedSize(spec));
}
} // namespace gpudistance
