#ifndef gpudistance_jobs_metrics_CountedImages_h
#define gpudistance_jobs_metrics_CountedImages_h

#include "base/AxisOrder.h"
#include "jobs/metrics/Batch.h"
#include "jobs/metrics/LabelPairing.h"
#include "jobs/metrics/SweepTasks.h"
#include "run/Run.h"

namespace gpudistance
{
/** Two images whose labels have been counted. Each is swept in the order of its own strides. */
class CountedImages : public LabelPairing
{
public:
  /** The share of the scoring's time that the counting takes. */
  static constexpr double Share = 0.2;

  /** \param ignoredKey The pixel that marks an ignored voxel in both images. */
  CountedImages(ImagePair given, const Value & background, std::optional<std::uint64_t> ignoredKey, const Call & call)
    : pair(std::move(given))
    , orders{ AxisOrder(pair.images[0]), AxisOrder(pair.images[1]) }
    , m_Workspace(call.executor)
  {
    Progress::Parts parts(call.progress);
    for (const int side : { 0, 1 })
    {
      parts.Next(side, 2);
      const Layout image = orders[side].Apply(pair.images[side]);
      statistics[side] = CountLabels(call.executor,
                                     m_Workspace,
                                     image,
                                     BrickShape(image, orders[side].Apply(pair.spacing)),
                                     background,
                                     statistics[0].labels.size(),
                                     ignoredKey);
    }
  }

  /** Cuts another image, whose axes are in the pair's order, into the bricks of one side. */
  [[nodiscard]] LabelBricks
  CutLike(int side, LabelImage other) const
  {
    const LabelBricks & bricks = statistics[side].bricks;
    std::vector<int> sideBits(bricks.rank);
    for (int axis = 0; axis < bricks.rank; ++axis)
      sideBits[axis] = bricks.axes[axis].sideBits;
    other.pixels = orders[side].Apply(other.pixels);
    return { other, sideBits };
  }

  const ImagePair pair;
  const AxisOrder orders[2];

private:
  Workspace m_Workspace;
};

/** Sorts the members by their keys, and copies them to the back end. */
inline Members
UploadMembers(std::vector<Member> & members, Workspace & workspace)
{
  const auto isLower = [](const Member & a, const Member & b) { return a.key < b.key; };
  if (!std::is_sorted(members.begin(), members.end(), isLower))
    std::sort(members.begin(), members.end(), isLower);
  Member * const first = members.empty() ? nullptr : workspace.Upload(members);
  return { first, first + members.size() };
}
} // namespace gpudistance

#endif
