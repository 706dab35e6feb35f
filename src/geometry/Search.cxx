#include "geometry/SearchTasks.h"

#include <algorithm>

namespace gpudistance
{
namespace
{
/** Returns the least cost of an offset that is `steps` long on the last of the metric's `rank` axes. */
double
NearestInPlane(const Metric & metric, std::size_t rank, double steps)
{
  const double z = rank == 3 ? steps : 0;
  const auto inRow = [&](double y) { return metric.Square(-std::round(metric.xy * y + metric.xz * z), y, z); };
  if (rank < 3)
    return inRow(steps);
  double best = NoSite<double>();
  for (const int direction : { -1, 1 })
    for (auto y = std::llround(-metric.yz * z); metric.Sum(0, static_cast<double>(y) + metric.yz * z, z) < best;
         y += direction)
      best = Min(best, inRow(static_cast<double>(y)));
  return best;
}

/** For each position on an axis, returns the cost of the nearest voxel beyond either end of that axis. */
std::vector<double>
CostsToOutside(const Domain & domain, double unit, int axis)
{
  std::vector<int> axes = domain.ActiveAxes();
  if (axis >= static_cast<int>(axes.size()))
    return { NoSite<double>() };
  std::swap(axes[axis], axes.back());
  const Metric metric = MakeMetric(domain.spacing, domain.directions, axes);
  const double height = metric.Height(static_cast<int>(axes.size()) - 1);
  std::vector<double> costs(domain.size[axis], NoSite<double>());
  for (std::size_t position = 0; 2 * position < costs.size(); ++position)
  {
    // A further plane may hold a nearer voxel, if the nearest plane's voxels all lie to the side.
    double best = NoSite<double>();
    for (std::size_t steps = position + 1; std::pow(height * static_cast<double>(steps), 2) < best; ++steps)
      best = Min(best, NearestInPlane(metric, axes.size(), static_cast<double>(steps)));
    costs[position] = costs[costs.size() - 1 - position] = best / (unit * unit);
  }
  return costs;
}
} // namespace

Search::Search(const Space & space,
               const AxisOrder & order,
               const SearchOptions & options,
               BitSet wanted,
               bool clearsOthers,
               const Call & call)
  : m_Options(options)
  , m_Call(call)
  , m_Workspace(call.executor)
  , m_State{ space }
{
  const std::int64_t voxels = space.rows.count * space.rows.length;
  m_State.wanted = wanted;
  m_State.squares = m_Workspace.Keep<double>(voxels);
  m_State.nearest = options.tracksNearest ? m_Workspace.Keep<std::int64_t>(voxels) : nullptr;
  const int rank = Min(3, space.rows.rank);
  for (int axis = 0; axis < rank; ++axis)
  {
    m_State.callersStride[axis] = 1;
    for (int other = 0; other < rank; ++other)
      m_State.callersStride[axis] *= order[other] < order[axis] ? space.size[other] : 1;
  }
  call.progress.Start(1);
  ForEachStretch(call.executor,
                 StartSearchTask{ space.rows, wanted, clearsOthers, options.limit, m_State.squares, m_State.nearest });
}

void
Search::Lower(const SearchState & state)
{
  if (!TrySearchBySlices(state, m_Options, m_Call))
    SearchByRows(state, m_Call);
}

void
Search::ToVoxels(const std::uint32_t * sites, BitSet some)
{
  SearchState state = m_State;
  state.sites.bits = sites;
  state.wanted = some;
  Lower(state);
}

void
Search::ToFaces(const std::uint32_t * voxels)
{
  SearchState state = m_State;
  state.sites.bits = voxels;
  state.measuresToFaces = true;
  SearchByRows(state, m_Call);
}

void
Search::ToSurface(const Outline & outline, bool toOwnLabel)
{
  Workspace workspace(m_Call.executor);
  const Rows & rows = m_State.space.rows;
  auto * const marks = workspace.KeepBits(rows);
  SearchState state = m_State;
  state.owners = outline.inside;
  if (toOwnLabel)
    state.ownLabels = *outline.labels;
  Progress::Parts parts(m_Call.progress);
  for (int axis = 0; axis < 3; ++axis)
    if (state.space.size[axis] > 1 && rows.measured[axis])
    {
      parts.Next(axis, 3);
      state.sites = outline.MarkCrossings(m_Call.executor, axis, marks);
      Lower(state);
    }
}

// Two values differ in some bit. So for each bit that varies, the voxels that have it are measured to those that lack
// it, and the other way round.
void
Search::ToOtherValues(const LabelImage & labels)
{
  Executor & executor = m_Call.executor;
  Workspace workspace(executor);
  const Rows & rows = m_State.space.rows;
  const FindVaryingBitsTask find{ rows, labels, workspace.Upload(std::vector<Counter>(1)) };
  ForEachStretch(executor, find);
  // A dry run finds no bits, but must count the scratch of one.
  const std::bitset<64> varying(Max<Counter>(1, workspace.Download(find.varying, 1).front()));
  auto * const sites = workspace.KeepBits(rows);
  auto * const some = workspace.KeepBits(rows);
  Progress::Parts parts(m_Call.progress);
  std::int64_t done = 0;
  for (int bit = 0; bit < static_cast<int>(varying.size()); ++bit)
    for (int side = 0; side < 2 && varying[bit]; ++side)
    {
      parts.Next(done++, 2 * static_cast<std::int64_t>(varying.count()));
      if (side == 0)
        ForEachStretch(executor, PackPlaneTask{ rows, labels, bit, sites });
      else
        Intersect(executor, rows, { sites, true }, {}, sites);
      Intersect(executor, rows, { sites, true }, m_State.wanted, some);
      ToVoxels(sites, { some });
    }
}

void
Search::ToOutside(const Domain & domain, double unit)
{
  Workspace workspace(m_Call.executor);
  LowerToOutsideTask task{ m_State.space.rows, m_State.space, m_State.wanted, {}, m_State.squares };
  for (int axis = 0; axis < 3; ++axis)
    task.costs[axis] = workspace.Upload(CostsToOutside(domain, unit, axis));
  ForEachStretch(m_Call.executor, task);
}
} // namespace gpudistance
