// Measures the clearances. The crossings of all the labels are listed once, and get their trees. Each of the
// structure's crossings is then measured to each other label. Those distances would outgrow any memory where there are
// thousands of labels, so they are found and summed up for a batch of rows at a time.
#include "jobs/metrics/clearance/Measuring.h"
#include "gpudistance/Margin.h"
#include "jobs/metrics/CornerAreas.h"
#include "jobs/metrics/clearance/FigureTasks.h"

namespace gpudistance
{
namespace
{
/** A batch has as many rows as fit in this many distances, and at least one. Fewer would leave a GPU partly idle. */
constexpr std::int64_t DistancesInBatch = 1 << 21;

/** The shares of the time at which the crossings have been listed, and at which a batch's search ends. */
constexpr double AfterListing = 0.1;
constexpr double AfterSearch = 0.9;

/** The set of points 0 is the structure's surface, and the set `row + 1` is that of a row's label. */
class ClearanceMeasurer
{
public:
  ClearanceMeasurer(const CountedImages & images,
                    const std::vector<std::int64_t> & labels,
                    const ClearanceOptions & options,
                    const Call & call)
    : m_Images(images)
    , m_Options(options)
    , m_Executor(call.executor)
    , m_Progress(call.progress)
    , m_Workspace(call.executor)
    , m_Rows(labels.size())
    , m_Tallies(labels.size())
    , m_PointStarts(labels.size() + 2)
    , m_ClusterStarts(m_PointStarts)
  {
    const std::uint64_t key = images.statistics[0].Find(options.label).key;
    m_Members[0].push_back({ key, -1 });
    for (std::size_t row = 0; row < labels.size(); ++row)
    {
      m_Rows[row].label = labels[row];
      m_Tallies[row].key = images.statistics[1].Find(labels[row]).key;
      m_Members[1].push_back({ m_Tallies[row].key, static_cast<std::int64_t>(row), true, key });
    }
    std::tie(m_Start, m_Size) = images.pair.Box();
    m_Numbering.rank = static_cast<int>(m_Size.size());
    for (int axis = 0; axis < m_Numbering.rank; ++axis)
    {
      // The box's edge, half a voxel beyond the outer centres, may have crossings.
      m_Numbering.low[axis] = 2 * m_Start[axis] - 1;
      m_Numbering.size[axis] = 2 * m_Size[axis] + 1;
    }
  }

  MeasuredClearances
  Run()
  {
    Progress::Parts parts(m_Progress);
    parts.NextUpTo(AfterListing);
    SettleEdges();
    for (const int side : { 0, 1 })
      CountCrossings(side);
    PlaceSets(m_Members, m_PointStarts, m_ClusterStarts, [](const Member & member, int) { return member.pair + 1; });
    for (const int side : { 0, 1 })
      m_Uploaded[side] = UploadMembers(m_Members[side], m_Workspace);
    CountOverlaps();
    m_Quantiles.resize(m_Rows.size() * m_Options.quantiles.size(), NotANumber);
    if (m_PointStarts[1] > 0)
      Measure(parts);
    for (std::size_t row = 0; row < m_Rows.size(); ++row)
      Finish(row);
    return { std::move(m_Rows), { m_IsCutOff[0], m_IsCutOff[1] } };
  }

private:
  TouchedSides
  FindTouchedSides(int side)
  {
    Workspace touching(m_Executor);
    TouchSidesTask task{ m_Images.InPairsOrder(side),
                         m_Images.statistics[side].bricks.background,
                         UploadMembers(m_Members[side], touching),
                         0,
                         touching.Upload(std::vector<TouchedSides>(1)) };
    const Layout & image = m_Images.pair.images[side];
    for (; task.across < image.rank; ++task.across)
      m_Executor.ForEach(task, image.count / image.size[task.across], 1);
    return touching.Download(task.touched, 1).front();
  }

  /** An image's edge makes crossings where the other image reaches beyond it. Two images that cover different boxes,
   * and whose foregrounds touch all their sides, were cropped to their objects. Then all their edges make crossings. */
  void
  SettleEdges()
  {
    std::uint32_t all = 0;
    for (int axis = 0; axis < m_Numbering.rank; ++axis)
    {
      const std::uint32_t low = 1U << 2 * axis, high = 2 * low;
      all |= m_Size[axis] > 1 ? low | high : 0;
      for (const int side : { 0, 1 })
      {
        const std::int64_t before = m_Images.pair.starts[side][axis] - m_Start[axis];
        m_OpenSides[side] |= before > 0 ? low : 0;
        m_OpenSides[side] |= before + m_Images.pair.images[side].size[axis] < m_Size[axis] ? high : 0;
      }
    }
    const bool coverOneBox = (m_OpenSides[0] | m_OpenSides[1]) == 0;
    if (coverOneBox && !m_Options.inside)
      return;
    const TouchedSides touched[] = { FindTouchedSides(0), FindTouchedSides(1) };
    const auto isTight = [&](int side) { return touched[side].Bits(TouchedSides::ByForeground) == all; };
    if (!coverOneBox && isTight(0) && isTight(1))
      m_OpenSides[0] = m_OpenSides[1] = all;
    for (const int side : { 0, 1 })
      m_IsCutOff[side] =
        m_Options.inside && (touched[side].Bits(TouchedSides::ByMember) & all & ~m_OpenSides[side]) != 0;
  }

  template <bool VLists>
  void
  Sweep(int side, Members members, const PointWriter & writer) const
  {
    SweepCrossingsTask<VLists> task{ m_Images.statistics[side].bricks, members, {}, writer };
    for (int face = 0; face < 2 * task.image.rank; ++face)
      task.isOpen[face] = (m_OpenSides[side] >> (2 * m_Images.orders[side][face / 2] + face % 2) & 1) != 0;
    m_Executor.ForEach(task, task.image.Items(), SweepEffort);
  }

  void
  CountCrossings(int side)
  {
    Workspace counting(m_Executor);
    const Members members = UploadMembers(m_Members[side], counting);
    Sweep<false>(side, members, {});
    m_Members[side] = counting.Download(members.begin, m_Members[side].size());
  }

  void
  CountOverlaps()
  {
    Workspace counting(m_Executor);
    PairTally * const tallies = counting.Upload(std::vector<PairTally>(m_Rows.size()));
    if (!m_Images.isOneImage)
      m_Images.CountOverlaps(1, m_Uploaded[1], tallies);
    const std::vector<PairTally> counted = counting.Download(tallies, m_Rows.size());
    for (std::size_t row = 0; row < m_Rows.size(); ++row)
      m_Rows[row].overlapVoxels = static_cast<std::int64_t>(counted[row].overlap);
  }

  void
  Measure(Progress::Parts & parts)
  {
    // The points' coordinates count half voxels.
    std::vector<double> spacing = m_Images.pair.spacing;
    for (double & side : spacing)
      side /= 2;
    Metric metric = m_Images.pair.metric;
    for (double & weight : metric.weight)
      weight /= 4;
    const Extents spans(m_Numbering.size, m_Numbering.size + m_Numbering.rank);
    PointSearch search(m_Executor, m_Workspace, m_PointStarts, m_ClusterStarts, spans, spacing, metric);
    int placeBits = 0;
    for (const int side : { 0, 1 })
    {
      const auto [writer, bits] = m_Images.PlanWriter(side, search);
      Sweep<true>(side, m_Uploaded[side], writer);
      placeBits = Max(placeBits, bits);
    }
    search.BuildTrees(placeBits);

    parts.NextUpTo(1);
    ClearanceTally * const tallies = m_Workspace.Upload(m_Tallies);
    MeasureBatches(search, tallies);
    if (const std::int64_t clusters = m_ClusterStarts.back() - m_ClusterStarts[1]; clusters > 0)
      m_Executor.ForEach(FindPartnersTask{ search.Sets(), m_Numbering, metric, tallies }, clusters);
    m_Tallies = m_Workspace.Download(tallies, m_Rows.size());
  }

  /** Describes the structure's crossings, and returns where the lists of so many rows start. */
  Extents
  DescribeCrossings(const Points & points, Crossing * crossings, std::int64_t rows)
  {
    DescribeCrossingsTask task{ points,
                                m_Images.InPairsOrder(1),
                                {},
                                m_Images.statistics[1].bricks.background,
                                m_Workspace.Upload(std::vector<Counter>(UsualRank)),
                                crossings };
    for (int axis = 0; axis < m_Numbering.rank; ++axis)
      task.start[axis] = static_cast<int>(m_Images.pair.starts[1][axis]);
    m_Executor.ForEach(task, m_PointStarts[1]);
    const std::vector<Counter> counts = m_Workspace.Download(task.counts, UsualRank);
    Extents starts{ 0 };
    for (std::int64_t list = 0; list < UsualRank * rows; ++list)
      starts.push_back(starts.back() + static_cast<std::int64_t>(counts[list % UsualRank]));
    return starts;
  }

  void
  MeasureBatches(PointSearch & search, ClearanceTally * tallies)
  {
    const auto rows = static_cast<std::int64_t>(m_Rows.size());
    const auto shares = static_cast<std::int64_t>(m_Options.quantiles.size());
    const std::int64_t count = m_PointStarts[1], most = std::clamp<std::int64_t>(DistancesInBatch / count, 1, rows);
    auto * const crossings = m_Workspace.Keep<Crossing>(count);
    auto * const squares = m_Workspace.Keep<std::uint64_t>(most * count);
    const std::int64_t * const starts = m_Workspace.Upload(DescribeCrossings(search.Sets(), crossings, most));
    RowBatch batch{ crossings,        count,
                    squares,          search.Unit(),
                    m_Options.inside, m_Workspace.Keep<std::uint64_t>(most * count),
                    starts,           nullptr };

    const auto [x, y, z] = FaceAreas(m_Images.pair.metric);
    ReadFiguresTask read{ batch, { x, y, z }, m_Options.margin.value_or(0) / MarginSlack, nullptr, shares, nullptr };
    if (shares > 0)
    {
      read.shares = m_Workspace.Upload(m_Options.quantiles);
      read.quantiles = m_Workspace.Keep<double>(most * shares);
    }

    Progress::Parts ofBatches(m_Progress);
    for (std::int64_t first = 0; first < rows; first += most)
    {
      const std::int64_t own = Min(most, rows - first), distances = own * count;
      ofBatches.Next(first + own - 1, rows);
      Progress::Parts parts(m_Progress);
      parts.NextUpTo(AfterSearch);
      m_Progress.BeginStep(1);
      search.FindSquaresFromFirst(first + 1, own, squares);

      parts.NextUpTo(1);
      batch.tallies = read.tallies = tallies + first;
      m_Executor.ForEach(SignSquaresTask{ batch }, distances, 1);
      constexpr int keyBits = 64;
      m_Executor.SortLists({ batch.signedSquares, { starts, UsualRank * own, distances }, search.ZeroBits(), keyBits });
      m_Executor.ForEach(read, own * (shares + 1), VoxelLists::LongList);
      m_Executor.ForEach(FindPlacesTask{ batch, search.Sets(), m_Numbering }, distances, 1);
      // This also waits for the GPU, so that the progress is true and a cancel comes in time.
      m_Executor.CopyTable(batch.tallies, &m_Tallies[first], own * sizeof(ClearanceTally));
      if (shares > 0)
        m_Executor.CopyTable(read.quantiles, &m_Quantiles[first * shares], own * shares * sizeof(double));
    }
  }

  /** Returns the index in the first image of a place in a tally. */
  [[nodiscard]] std::vector<double>
  IndexOf(Counter notNumber) const
  {
    if (notNumber == 0)
      return {};
    std::vector<double> index = m_Images.pair.itemIndex;
    for (int axis = 0; axis < m_Numbering.rank; ++axis)
      if (const std::size_t at = m_Images.pair.axes[axis]; at < index.size())
        index[at] = static_cast<double>(m_Numbering.Coordinate(~notNumber, axis)) / 2;
    return index;
  }

  void
  Finish(std::size_t number)
  {
    ClearanceRow & row = m_Rows[number];
    const ClearanceTally & tally = m_Tallies[number];
    const bool hasSurface = m_PointStarts[1] > 0;
    // A structure without a surface fills the image, and so overlaps the other.
    row.distance = row.overlapVoxels > 0 ? 0 : tally.nearest;
    row.index = IndexOf(tally.notNearest);
    row.otherIndex = IndexOf(tally.notPartner);
    row.overlapMillilitres = static_cast<double>(row.overlapVoxels) * m_Images.pair.voxelMillilitres;
    row.signedMinimum = hasSurface ? tally.lowest : NotANumber;
    row.signedMinimumIndex = IndexOf(tally.notLowest);
    const std::vector<double> & shares = m_Options.quantiles;
    for (std::size_t k = 0; k < shares.size(); ++k)
      row.signedQuantiles.push_back({ shares[k], m_Quantiles[number * shares.size() + k] });
    row.shareUnderMargin = hasSurface && m_Options.margin ? tally.shareUnder : NotANumber;
  }

  const CountedImages & m_Images;
  const ClearanceOptions & m_Options;
  Executor & m_Executor;
  Progress & m_Progress;
  Workspace m_Workspace;
  std::vector<ClearanceRow> m_Rows;
  std::vector<ClearanceTally> m_Tallies;
  std::vector<double> m_Quantiles;

  /** The box around both images. */
  Extents m_Start;
  Extents m_Size;
  /** The sides of each image that make crossings, with a bit for each face along the pair's axes. */
  std::uint32_t m_OpenSides[2]{};
  bool m_IsCutOff[2]{};
  PointNumbering m_Numbering{};
  std::vector<Member> m_Members[2];
  Members m_Uploaded[2]{};
  Extents m_PointStarts;
  Extents m_ClusterStarts;
};
} // namespace

MeasuredClearances
MeasureClearances(const CountedImages & images,
                  const std::vector<std::int64_t> & labels,
                  const ClearanceOptions & options,
                  const Call & call)
{
  return ClearanceMeasurer(images, labels, options, call).Run();
}
} // namespace gpudistance
