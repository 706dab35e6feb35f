// Opening and closing, as two margins on bits.
//
// What grows back from a shrunk label stays inside that label, so one opening serves all the labels at once. Grown
// labels overlap, so each label is closed on its own, in its bounding box with room for the ball on each side.
#include "gpudistance/Morphology.h"
#include "base/Message.h"
#include "jobs/margin/ClosingTasks.h"
#include "jobs/margin/Shape.h"
#include "jobs/margin/Tasks.h"
#include "jobs/margin/Within.h"
#include "labels/LabelBoxes.h"
#include "labels/Rounding.h"
#include "steps/TableTasks.h"

namespace gpudistance
{
namespace
{
/** Returns the margin that grows by the ball. */
MarginOptions
AsMargin(const MorphologyOptions & options, const Extents & size)
{
  const std::vector<double> & given = options.radii;
  for (const double radius : given)
    CheckLength(radius, "radius");
  std::vector<double> radii(size.size(), given.size() == 1 ? given.front() : 0);
  if (given.size() != 1)
  {
    const std::optional<std::vector<int>> axes = given.empty() ? std::nullopt : AxesFor(given.size(), size);
    if (!axes)
      throw InvalidArgument(Message(
        "there are ", given.size(), " radii for an image with ", size.size(), " axes; give one, or one for each axis"));
    for (std::size_t k = 0; k < given.size(); ++k)
      radii[(*axes)[k]] = given[k];
  }
  MarginOptions margin;
  margin.margins = { radii, radii };
  margin.background = options.background;
  margin.labels = options.labels;
  margin.batchAxes = options.batchAxes;
  margin.axisNames = options.axisNames;
  return margin;
}

/** Throws if a closing's padding would dwarf the image, as it does for a radius in the wrong unit. */
void
CheckRoomForClosing(const MarginGroup & ball)
{
  constexpr double mostVoxels = 0x1p31, largestGrowth = 64;
  const Extents & size = ball.spec.domain.size;
  double padded = 1;
  std::int64_t longestReach = 0, longestSide = 0;
  for (int axis = 0; axis < static_cast<int>(size.size()); ++axis)
  {
    const std::int64_t reach = ball.ReachAlong(axis, true), side = size[axis] + 2 * reach;
    padded *= static_cast<double>(side);
    longestReach = Max(longestReach, reach);
    longestSide = Max(longestSide, reach > 0 ? side + 2 * std::int64_t{ WordBits } : 0);
  }
  if (longestSide > MaximumSide || padded > Max(mostVoxels, largestGrowth * static_cast<double>(ball.spec.image.count)))
    throw InvalidArgument(Message("the radius spans ",
                                  longestReach,
                                  " voxels or more, which is too many for a closing of ",
                                  Join(size, " x "),
                                  " voxels; check the units of the radius and of the spacing"));
}

/** Returns a group that moves any set of bits by the ball. */
MarginGroup
ForBits(MarginGroup group, bool grows)
{
  group.grows = grows;
  group.values.labels = { 1 };
  return group;
}

/** The steps of one call. The ball, the labels and the output have been sorted by SpatialAxesFirst(). */
class Smoother
{
public:
  Smoother(const MarginGroup & ball, const LabelImage & labels, void * output, const Call & call)
    : m_Ball(ball)
    , m_Labels(labels)
    , m_Output(output)
    , m_Call(call)
    , m_Workspace(call.executor)
    , m_Rows(RowsAlong(0, labels.pixels))
    , m_Background(LabelKey(ball.values.background, labels.pixels, "background value"))
    , m_Chosen(m_Workspace.KeepBits(m_Rows))
  {
    call.executor.PackBits(labels.pixels, ball.selection, m_Rows, m_Chosen);
  }

  [[nodiscard]] std::vector<LabelBox>
  FindBoxes() const
  {
    return FindLabelBoxes(m_Call.executor, m_Labels, m_Chosen, m_Ball.values.background);
  }

  void
  Open()
  {
    std::uint32_t * const rim = m_Workspace.KeepBits(m_Rows);
    std::uint32_t * const core = m_Workspace.KeepBits(m_Rows);
    std::uint32_t * const regrown = m_Workspace.KeepBits(m_Rows);
    MarginGroup shrinking = m_Ball;
    shrinking.grows = false;
    Progress::Parts parts(m_Call.progress);
    parts.Next(0, 3);
    FindWithin(shrinking, m_Labels, m_Chosen, rim, m_Call);
    parts.Next(1, 3);
    Intersect(m_Call.executor, m_Rows, { m_Chosen }, { rim, true }, core);
    FindWithin(ForBits(m_Ball, true), m_Labels, core, regrown, m_Call);
    parts.Next(2, 3);
    Intersect(m_Call.executor, m_Rows, { rim }, { regrown, true }, rim);
    CopyWithout(rim);
  }

  void
  Close(const std::vector<LabelBox> & boxes)
  {
    Progress::Parts parts(m_Call.progress);
    const auto count = static_cast<std::int64_t>(boxes.size());
    parts.Next(0, count + 1);
    FillScratch(m_Call.executor, m_Chosen, m_Rows.TotalWords());
    CopyWithout(m_Chosen);
    for (std::int64_t number = 0; number < count; ++number)
    {
      parts.Next(number + 1, count + 1);
      CloseLabel(boxes[number]);
    }
  }

private:
  /** Copies the input to the output, but for the chosen voxels that are `lost`. */
  void
  CopyWithout(const std::uint32_t * lost) const
  {
    const LabelWriting writing{ m_Rows, m_Labels, m_Output, m_Chosen, lost, m_Background, false, false, 0 };
    m_Call.progress.BeginStep(1);
    m_Call.executor.ForEach(WriteLabelsTask{ writing, false, false }, CeilDivide(m_Labels.pixels.count, WordBits), 2);
  }

  /** Returns the box, and writes its pixels to `crop` and its padded size to `padded`. */
  PaddedBox
  Cut(const LabelBox & label, Layout & crop, Extents & padded) const
  {
    PaddedBox box{};
    crop = m_Labels.pixels;
    crop.count = 1;
    for (int axis = 0; axis < crop.rank; ++axis)
    {
      // An axis that is cut down to one voxel would no longer count as one.
      const std::int64_t side = Max(label.end[axis] - label.first[axis], Min<std::int64_t>(2, crop.size[axis]));
      box.first[axis] = static_cast<int>(Min(label.first[axis], crop.size[axis] - side));
      const std::int64_t reach = m_Ball.ReachAlong(axis, true);
      box.padding[axis] = static_cast<int>(axis == 0 ? CeilDivide(reach, WordBits) * WordBits : reach);
      padded.push_back(side + 2 * std::int64_t{ box.padding[axis] });
      crop.data = crop.DensePixel(box.first[axis] * crop.stride[axis]);
      crop.dense = crop.dense && side == crop.size[axis];
      crop.count *= crop.size[axis] = side;
    }
    box.rows = RowsAlong(0, crop);
    return box;
  }

  void
  CloseLabel(const LabelBox & label)
  {
    Executor & executor = m_Call.executor;
    Workspace workspace(executor);
    Layout crop;
    Extents size;
    const PaddedBox box = Cut(label, crop, size);
    MarginGroup ball = m_Ball;
    ball.spec.domain.size = size;
    ball.spec.image = SizedLayout(size);
    const LabelImage padded{ ball.spec.image, 0 };
    const Rows rows = RowsAlong(0, padded.pixels);
    const std::int64_t words = rows.TotalWords();
    std::uint32_t *const own = workspace.Keep<std::uint32_t>(3 * words), *const grown = own + words,
                         *const within = grown + words;

    executor.PackBits(crop, SelectKeys({ label.key }, false, crop), box.rows, within);
    FillScratch(executor, own, words);
    executor.ForEach(PadBoxTask{ box, within, own }, box.rows.count, box.rows.words);

    Progress::Parts parts(m_Call.progress);
    parts.Next(0, 2);
    FindWithin(ForBits(ball, true), padded, own, within, m_Call);
    Intersect(executor, rows, { own, true }, { within, true }, grown);
    Intersect(executor, rows, { grown, true }, {}, grown);
    parts.Next(1, 2);
    FindWithin(ForBits(ball, false), padded, grown, within, m_Call);
    Intersect(executor, rows, { grown }, { within, true }, grown);
    Intersect(executor, rows, { grown }, { own, true }, grown);

    ClaimFilledTask claim{ box, grown, m_Labels, m_Output, label.key, m_Background, SpaceOf(m_Ball), {} };
    for (const int axis : m_Ball.spec.domain.ActiveAxes())
      claim.reach[axis] = static_cast<int>(m_Ball.ReachAlong(axis, true));
    executor.ForEach(claim, box.rows.TotalWords());
  }

  const MarginGroup & m_Ball;
  const LabelImage & m_Labels;
  void * m_Output;
  const Call & m_Call;
  Workspace m_Workspace;
  Rows m_Rows;
  std::uint64_t m_Background;
  std::uint32_t * m_Chosen;
};

Report
Smooth(const ConstView & input,
       const View & output,
       const MorphologyOptions & options,
       const Context & context,
       bool closes)
{
  CheckSize(input.size, MaximumSide);
  const MarginOptions margin = AsMargin(options, input.size);
  const std::vector<MarginGroup> given = PlanGroups(input, margin, context.names);
  CheckType(output, input.type, "output");
  const Layout givenResult = CheckView(output, input.size, "output");
  const AxisOrder order = SpatialAxesFirst(GridOf(input, margin), givenResult, closes ? "a closing" : "an opening");
  if (closes)
    CheckRoomForClosing(given.front());
  const Layout result = order.Apply(givenResult);
  const MarginGroup ball = Reordered(given.front(), order);
  const Layout & image = ball.spec.image;
  const bool checksLabels = !options.labels.empty() && !options.allowsAbsentLabels && !context.dryRun;
  std::vector<std::string> warnings =
    WarnOfMargins(given, input, margin, "a radius under the spacing leaves the ball flat along its axis");

  const auto steps = [&](const Call & call)
  {
    if (image.count == 0)
      return;
    Workspace workspace(call.executor);
    const LabelImage labels = ReadLabels(call.executor, workspace, image, true);
    const Layout written = workspace.Output(result, true);
    Smoother smoother(ball, labels, written.data, call);
    std::vector<LabelBox> boxes = closes || checksLabels ? smoother.FindBoxes() : std::vector<LabelBox>{};
    if (checksLabels)
      RequireLabels(boxes, ball.values.labels, image);
    if (context.dryRun)
      boxes = { { 1, Extents(image.rank), ball.spec.domain.size } };
    closes ? smoother.Close(boxes) : smoother.Open();
    workspace.Deliver(written, result);
  };
  Report report = Run({ &image, &result }, context, steps, { CeilDivide(image.count, 2), LongestColumn(ball.spec) });
  report.warnings = std::move(warnings);
  return report;
}
} // namespace

Report
Opening(const ConstView & input, const View & output, const MorphologyOptions & options, const Context & context)
{
  return Smooth(input, output, options, context, false);
}

Report
Closing(const ConstView & input, const View & output, const MorphologyOptions & options, const Context & context)
{
  return Smooth(input, output, options, context, true);
}
} // namespace gpudistance
