#ifndef gpudistance_labels_PointSearch_h
#define gpudistance_labels_PointSearch_h

#include "base/Metric.h"
#include "labels/Points.h"
#include "run/Workspace.h"

namespace gpudistance
{
/** Measures exactly between sets of points. A job writes the points and their clusters to Sets(), calls BuildTrees(),
 * and then asks for the squared distances.
 *
 * The points have whole coordinates. With equal spacing their squared distances are exact, in units of Unit(). */
class PointSearch
{
public:
  /** \param pointStarts,clusterStarts Where each set starts, and then where the last ends. There must be some points.
   *   `clusterStarts` must outlive the search.
   * \param spans,spacing For each axis, a bound on the coordinates' magnitudes and differences, and their unit.
   * \param metric The lengths of the coordinates' steps. It is read only if it is sheared. */
  PointSearch(Executor & executor,
              Workspace & workspace,
              const Extents & pointStarts,
              const Extents & clusterStarts,
              const Extents & spans,
              const std::vector<double> & spacing,
              const Metric & metric);

  /** Its lists of points last as long as the workspace, and the rest as long as the search. */
  [[nodiscard]] const Points &
  Sets() const
  {
    return m_Points;
  }

  /** The most bits that a cluster's place can have. */
  [[nodiscard]] int
  RoomForPlace() const
  {
    return 64 - m_Points.stretchBits;
  }

  /** \param placeBits The clusters' places are below 2 to this power. */
  void
  BuildTrees(int placeBits);

  /** Writes each point's squared distance to the nearest point of the partner set, as the bits of a double. The sets
   * `2 k` and `2 k + 1` are partners. The square is infinity if the partner has no points.
   * \return A task that would sort each set's squares. */
  SortTask
  FindSquares(std::uint64_t * squares);

  /** Writes such squares for the points of the first set, which must have some: all of them to the set `firstTarget`,
   * then all of them to the next set, and so on for `targets` sets. */
  void
  FindSquaresFromFirst(std::int64_t firstTarget, std::int64_t targets, std::uint64_t * squares);

  /** So many of each square's lowest bits are 0. */
  [[nodiscard]] int
  ZeroBits() const;

  [[nodiscard]] double
  Unit() const
  {
    return m_Unit;
  }

private:
  template <typename TReal>
  void
  Build();

  /** Without a `firstTarget`, each set is measured to its partner. */
  void
  Search(std::int64_t firstTarget, std::int64_t targets, std::uint64_t * squares);

  Executor & m_Executor;
  const Extents & m_ClusterStarts;
  std::int64_t m_PointsInFirst;
  Workspace m_Scratch;
  Points m_Points{};
  /** The members of the PointTree. */
  const std::int64_t * m_NodeStarts = nullptr;
  void * m_Boxes = nullptr;
  double m_Unit;
  /** The square of each axis's spacing, in units of `m_Unit`. */
  std::vector<double> m_Weights;
  /** In the same unit. */
  Metric m_Metric;
  /** With equal spacing, all squares are whole numbers of at most this many bits. */
  int m_SquareBits;
};
} // namespace gpudistance

#endif
