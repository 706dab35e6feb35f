#include "jobs/metrics/CountedImages.h"

namespace gpudistance
{
namespace
{
/** Shares out the bits of a Morton curve through the bricks, and returns their number. Each bit goes to the axis along
 * which the curve's cells are shortest in space. If there are more bits than `room`, the finest are left out. */
int
PlanCurve(const LabelBricks & bricks, const std::vector<double> & spacing, int room, PointAxis * axes)
{
  std::vector<std::pair<double, int>> doublings;
  for (int axis = 0; axis < bricks.rank; ++axis)
  {
    axes[axis].firstBit = bricks.axes[axis].sideBits;
    for (int bit = axes[axis].firstBit; 1 << bit < bricks.axes[axis].size; ++bit)
      doublings.emplace_back(std::ldexp(spacing[axis], bit), axis);
  }
  std::sort(doublings.begin(), doublings.end());
  int bit = Min(0, room - static_cast<int>(doublings.size()));
  for (const auto & doubling : doublings)
    if (PointAxis & axis = axes[doubling.second]; bit++ < 0)
      ++axis.firstBit;
    else
      axis.inPlace |= std::uint64_t{ 1 } << (bit - 1);
  return bit;
}
} // namespace

CountedImages::CountedImages(ImagePair given,
                             const Value & background,
                             std::optional<std::uint64_t> ignoredKey,
                             const Call & call,
                             bool areOneImage)
  : pair(std::move(given))
  , orders{ AxisOrder(pair.images[0]), AxisOrder(pair.images[1]) }
  , isOneImage(areOneImage)
  , m_Executor(call.executor)
  , m_Workspace(call.executor)
{
  Progress::Parts parts(call.progress);
  const int sides = areOneImage ? 1 : 2;
  for (int side = 0; side < sides; ++side)
  {
    parts.Next(side, sides);
    const Layout image = orders[side].Apply(pair.images[side]);
    statistics[side] = CountLabels(call.executor,
                                   m_Workspace,
                                   image,
                                   BrickShape(image, orders[side].Apply(pair.spacing)),
                                   background,
                                   statistics[0].labels.size(),
                                   ignoredKey);
  }
  if (areOneImage)
    statistics[1] = statistics[0];
}

LabelBricks
CountedImages::CutLike(int side, LabelImage other) const
{
  const LabelBricks & bricks = statistics[side].bricks;
  std::vector<int> sideBits(bricks.rank);
  for (int axis = 0; axis < bricks.rank; ++axis)
    sideBits[axis] = bricks.axes[axis].sideBits;
  other.pixels = orders[side].Apply(other.pixels);
  return { other, sideBits };
}

LabelImage
CountedImages::InPairsOrder(int side) const
{
  LabelImage image = statistics[side].image;
  image.pixels = orders[side].Inverse().Apply(image.pixels);
  return image;
}

void
CountedImages::CountOverlaps(int side, Members members, PairTally * tallies) const
{
  const MarkedBricks & image = statistics[side].bricks;
  CountOverlapTask task{ image, members, CutLike(side, InPairsOrder(1 - side)), {}, tallies };
  for (int axis = 0; axis < image.rank; ++axis)
  {
    const int common = orders[side][axis];
    task.start[axis] = static_cast<int>(pair.starts[1 - side][common] - pair.starts[side][common]);
  }
  m_Executor.ForEach(task, image.Items(), SweepEffort);
}

std::pair<PointWriter, int>
CountedImages::PlanWriter(int side, const PointSearch & search) const
{
  const AxisOrder & order = orders[side];
  const MarkedBricks & image = statistics[side].bricks;
  PointWriter writer{ {}, search.Sets() };
  for (int axis = 0; axis < writer.points.rank; ++axis)
    if (axis < image.rank)
      writer.axes[axis] = { order[axis], static_cast<int>(pair.starts[side][order[axis]]), 0, 0 };
    else
      writer.axes[axis].coordinate = axis;
  const int placeBits = PlanCurve(image, order.Apply(pair.spacing), search.RoomForPlace(), writer.axes);
  return { writer, placeBits };
}
} // namespace gpudistance
