#ifndef gpudistance_jobs_metrics_CountedImages_h
#define gpudistance_jobs_metrics_CountedImages_h

#include "base/AxisOrder.h"
#include "jobs/metrics/Batch.h"
#include "jobs/metrics/LabelPairing.h"
#include "jobs/metrics/SweepTasks.h"
#include "labels/PointSearch.h"
#include "run/Run.h"

#include <numeric>

namespace gpudistance
{
/** Two images whose labels have been counted. Each is swept in the order of its own strides. */
class CountedImages : public LabelPairing
{
public:
  /** The share of the scoring's time that the counting takes. */
  static constexpr double Share = 0.2;

  /** \param ignoredKey The pixel that marks an ignored voxel in both images.
   * \param areOneImage Whether both sides are the same image, which is then counted once. */
  CountedImages(ImagePair given,
                const Value & background,
                std::optional<std::uint64_t> ignoredKey,
                const Call & call,
                bool areOneImage = false);

  /** Cuts another image, whose axes are in the pair's order, into the bricks of one side. */
  [[nodiscard]] LabelBricks
  CutLike(int side, LabelImage other) const;

  /** Returns one side's image in the back end's memory, with its axes in the pair's order. */
  [[nodiscard]] LabelImage
  InPairsOrder(int side) const;

  /** Adds to the tally of each of one side's members the voxels that it shares with its partner on the other side. */
  void
  CountOverlaps(int side, Members members, PairTally * tallies) const;

  /** Returns what writes one side's points for a search, and the number of bits in the places of their clusters. */
  [[nodiscard]] std::pair<PointWriter, int>
  PlanWriter(int side, const PointSearch & search) const;

  const ImagePair pair;
  const AxisOrder orders[2];
  const bool isOneImage;

private:
  Executor & m_Executor;
  Workspace m_Workspace;
};

/** Turns the sizes in the counters of both sides' members into the starts of their sets, which `setOf(member, side)`
 * numbers. The lists of starts must have their lengths already, and be all 0. */
template <typename TSetOf>
void
PlaceSets(std::vector<Member> (&members)[2], Extents & pointStarts, Extents & clusterStarts, const TSetOf & setOf)
{
  const auto place = [&](Counter Member::*counter, Extents & starts)
  {
    for (const int side : { 0, 1 })
      for (const Member & member : members[side])
        starts[setOf(member, side) + 1] = static_cast<std::int64_t>(member.*counter);
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const int side : { 0, 1 })
      for (Member & member : members[side])
        member.*counter = starts[setOf(member, side)];
  };
  place(&Member::nextPoint, pointStarts);
  place(&Member::nextCluster, clusterStarts);
}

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
