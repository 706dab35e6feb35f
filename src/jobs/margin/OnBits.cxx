#include "jobs/margin/OnBits.h"
#include "jobs/margin/BitTasks.h"
#include "labels/PerLabel.h"
#include "run/Method.h"
#include "steps/TableTasks.h"

namespace gpudistance
{
namespace
{
/** A symmetric transform takes about as long for one voxel as this many rows of the shape take for one chunk. */
constexpr double RowsForVoxel = 16;
/** How much longer the per-label and the asymmetric transform take, and how much longer each takes from the surface. */
constexpr double PerLabelFactor = 1.5;
constexpr double AsymmetricFactor = 16;
constexpr double SurfaceFactor = 6;
/** What a chunk costs beside the shape's rows, counted in such rows. */
constexpr double RowsForChunk = 100;
/** A shape with more rows than this is never listed. */
constexpr std::int64_t MostRows = 1 << 17;

/** The padded bits without their pointers, and the numbers of chunks before the first voxel and in all. */
struct PaddedPlan
{
  PaddedPlan(const Layout & image, const Shape & shape)
  {
    constexpr int side = PaddedBits::Side;
    const auto size = [&](int axis) { return axis < image.rank ? static_cast<int>(image.size[axis]) : 1; };
    const auto gap = [&](int axis) { return Max(shape.Along(axis).down, shape.Along(axis).up); };
    bits.length = size(0);
    bits.words = CeilDivide(size(0), WordBits);
    bits.chunksInRow = CeilDivide(bits.words, Chunk::Words);
    bits.sizeY = size(1);
    bits.sizeZ = size(2);
    bits.bricksY = CeilDivide(size(1), side);
    bits.bricksZ = CeilDivide(size(2), side);
    bits.sliceStride = bits.bricksY * side + gap(1);
    bits.columnStride = bits.sliceStride * (size(2) + gap(2));
    const std::int64_t columns = image.count / size(0) / size(1) / size(2) * bits.chunksInRow;
    bricks = columns * bits.bricksY * bits.bricksZ;
    before = bits.sliceStride * gap(2) + gap(1);
    chunks = before + columns * bits.columnStride;
  }

  PaddedBits bits{};
  std::int64_t bricks;
  std::int64_t before;
  std::int64_t chunks;
};

class Grower
{
public:
  Grower(const Layout & image, const Shape & shape, Executor & executor, Workspace & workspace)
    : m_Shape(shape)
    , m_Plan(image, shape)
    , m_Executor(executor)
    , m_ScratchChunks(m_Plan.chunks + CeilDivide(m_Plan.bricks, Chunk::Words))
    , m_ResultChunks(CeilDivide(image.count / m_Plan.bits.length * m_Plan.bits.words, Chunk::Words))
    , m_Scratch(workspace.Keep<Chunk>(m_ScratchChunks + m_ResultChunks))
  {
    m_Plan.bits.chunks = m_Scratch + m_Plan.before;
    m_Plan.bits.flags = reinterpret_cast<std::uint32_t *>(m_Scratch + m_Plan.chunks);
  }

  [[nodiscard]] std::uint32_t *
  Result() const
  {
    return reinterpret_cast<std::uint32_t *>(m_Scratch + m_ScratchChunks);
  }

  /** Clears the padded bits, and the first time also the result, and copies `bits` into them. */
  void
  Pad(const std::uint32_t * bits, Source source)
  {
    FillScratch(m_Executor, m_Scratch, m_ScratchChunks + std::exchange(m_ResultChunks, 0));
    m_Executor.ForEach(PadBitsTask{ m_Plan.bits, bits, source }, m_Plan.bricks, PaddedBits::Side * PaddedBits::Side);
  }

  /** Adds the padded bits, grown by these rows, to the result. Each row's run must hold all the shorter runs. */
  void
  Grow(const std::vector<ShapeRow> & rows, bool needsSource)
  {
    if (rows.empty())
      return;
    // A counting sort by width keeps the rows of each level in the order of memory.
    struct Width
    {
      Reach x;
      int count;
    } widths[2 * Chunk::LongestReach + 1]{};
    for (const ShapeRow & row : rows)
      widths[row.x.down + row.x.up] = { row.x, widths[row.x.down + row.x.up].count + 1 };
    GrowBitsTask task{ m_Plan.bits, nullptr, 0, {}, m_Shape.Along(1), m_Shape.Along(2), needsSource, Result() };
    int next[std::size(widths)]{};
    for (int width = 2 * Chunk::LongestReach, end = 0; width >= 0; --width)
      if (const auto [x, count] = widths[width]; count > 0)
      {
        if (task.levelCount > 0)
        {
          task.levels[task.levelCount - 1].down -= x.down;
          task.levels[task.levelCount - 1].up -= x.up;
        }
        next[width] = std::exchange(end, end + count);
        task.levels[task.levelCount++] = { end, static_cast<std::uint8_t>(x.down), static_cast<std::uint8_t>(x.up) };
      }
    std::vector<int> offsets(rows.size());
    for (const ShapeRow & row : rows)
      offsets[next[row.x.down + row.x.up]++] = static_cast<int>(-row.dz * m_Plan.bits.sliceStride - row.dy);

    Workspace workspace(m_Executor);
    const auto count = static_cast<std::int64_t>(offsets.size());
    int * const table = workspace.Keep<int>(count);
    SendTable(m_Executor, offsets, table);
    task.offsets = table;
    m_Executor.ForEach(task, m_Plan.bricks * task.SlicesInBrick(), count);
  }

private:
  const Shape & m_Shape;
  PaddedPlan m_Plan;
  Executor & m_Executor;
  std::int64_t m_ScratchChunks;
  /** The result's size, until it has been cleared. */
  std::int64_t m_ResultChunks;
  Chunk * m_Scratch;
};

/** A voxel has another value within the shape if the value changes somewhere on the way there, which may go first along
 * z, then along y and then along x. A change is marked at the second of its two voxels. Returns the rows by which the
 * marks of one axis are grown, so that both voxels lie in the shape. */
std::vector<ShapeRow>
RowsForChanges(const Shape & shape, int axis, bool movedDown)
{
  std::vector<ShapeRow> rows;
  for (const auto & [dy, dz, x] : shape.Rows())
    if (axis == 0 && x.down + x.up > 0)
      rows.push_back({ dy, dz, movedDown ? Reach{ x.down - 1, x.up } : Reach{ x.down, x.up - 1 } });
    else if (axis == 1 ? shape.Holds(0, dy + 1, dz) : axis == 2 && dy == 0 && shape.Holds(0, 0, dz + 1))
      rows.push_back({ dy, dz, {} });
  return rows;
}
} // namespace

bool
RunsOnBits(const MarginGroup & group, const Shape & shape)
{
  const Layout & image = group.spec.image;
  if (image.count == 0 || !shape.IsWhole() || shape.RowsInBox() > MostRows ||
      Max(shape.Along(0).down, shape.Along(0).up) > Chunk::LongestReach)
    return false;
  const PaddedPlan plan(image, shape);
  if (plan.before > INT32_MAX)
    return false;

  // An ellipse fills about three quarters of its box.
  const bool growsChanges = !group.grows && !group.HasOneLabel();
  const double rows = 0.75 * static_cast<double>(shape.RowsInBox()) * (growsChanges ? 2 : 1) + RowsForChunk;
  const double factor = (group.isAsymmetric ? AsymmetricFactor
                         : growsChanges     ? PerLabelFactor
                                            : 1) *
                        (group.isFromSurface ? SurfaceFactor : 1);
  const auto chunks = static_cast<double>(plan.chunks), voxels = static_cast<double>(image.count);
  const bool takesLessMemory = chunks * sizeof(Chunk) <= voxels * sizeof(float);
  return TakesSparseMethod(takesLessMemory && chunks * rows <= voxels * RowsForVoxel * factor);
}

const std::uint32_t *
ReachOnBits(const MarginGroup & group,
            const Shape & shape,
            const LabelImage & labels,
            std::uint32_t * chosen,
            const Call & call,
            Workspace & workspace)
{
  const Rows rows = RowsAlong(0, labels.pixels);
  Grower grower(labels.pixels, shape, call.executor, workspace);
  if (group.grows || group.HasOneLabel())
  {
    call.progress.Start(1);
    grower.Pad(chosen, group.grows ? Source::SetBits : Source::ClearBits);
    call.progress.BeginStep(1);
    for (const Shape & part : shape.Parts())
      grower.Grow(part.Rows(), false);
    return grower.Result();
  }

  // The chosen bits lend their memory to the marks, and are packed again afterwards.
  const int axes = Min(3, rows.rank);
  call.progress.Start(axes);
  for (int axis = 0; axis < axes; ++axis)
  {
    // A run must hold dx = 0, so it is shortened on its longer side.
    const bool movedDown = axis == 0 && group.stepAfter[0] < group.stepBefore[0];
    if (axis > 0 && shape.Along(axis).down + shape.Along(axis).up == 0)
      continue;
    MarkChanges(call.executor, labels, rows, axis, nullptr, chosen);
    grower.Pad(chosen, movedDown ? Source::MovedDown : Source::SetBits);
    call.progress.BeginStep(1);
    for (const Shape & part : shape.Parts())
      grower.Grow(RowsForChanges(part, axis, movedDown), true);
  }
  call.executor.PackBits(labels.pixels, group.selection, rows, chosen);
  return grower.Result();
}
} // namespace gpudistance
