#ifndef gpudistance_labels_PointSearch_h
#define gpudistance_labels_PointSearch_h

#include "labels/Points.h"
#include "run/Workspace.h"

namespace gpudistance
{
/** Measures exactly between pairs of sets of points. The sets `2 k` and `2 k + 1` are partners. A job
 * writes the points and their clusters to Sets(), and then calls FindSquares().
 *
 * The points have whole coordinates. With equal spacing their squared distances are exact, in units of Unit(). */
class PointSearch
{
public:
  /** \param pointStarts,clusterStarts Where each set starts, and then where the last ends. There must be some points.
   *   `clusterStarts` must outlive the search.
   * \param spans,spacing For each axis, a bound on the coordinates' magnitudes and differences, and their unit. */
  PointSearch(Executor & executor,
              Workspace & workspace,
              const Extents & pointStarts,
              const Extents & clusterStarts,
              const Extents & spans,
              const std::vector<double> & spacing);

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

  /** Writes each point's squared distance to the nearest point of the partner set, as the bits of a double.
   * That is infinity if the partner has no points.
   * \param placeBits The clusters' places are below 2 to this power.
   * \return A task that would sort each set's squares. */
  SortTask
  FindSquares(int placeBits, std::uint64_t * squares);

  [[nodiscard]] double
  Unit() const
  {
    return m_Unit;
  }

private:
  template <typename TReal, int VRank>
  void
  Search(std::uint64_t * squares);

  Executor & m_Executor;
  const Extents & m_ClusterStarts;
  std::vector<Executor::Scratch> m_Scratch;
  Points m_Points{};
  double m_Unit;
  /** The square of each axis's spacing, in units of `m_Unit`. */
  std::vector<double> m_Weights;
  /** With equal spacing, all squares are whole numbers of at most this many bits. */
  int m_SquareBits;
};
} // namespace gpudistance

#endif
