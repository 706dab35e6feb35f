// Sets of points in the back end's memory, in the form that PointSearch takes. Each set is a list of clusters, and a
// cluster is a few consecutive points that lie close together, such as the surface voxels in one brick.
#ifndef gpudistance_labels_Points_h
#define gpudistance_labels_Points_h

#include "steps/SortTask.h"

namespace gpudistance
{
/** The search is unrolled for this many axes. Points with fewer have 0 on the others. */
constexpr int UsualRank = 3;

constexpr int MostInStretch = 64;

/** Some consecutive elements of an array: at least one, and at most `MostInStretch`. */
struct Stretch
{
  std::int64_t first;
  int count;
};

struct Points
{
  /** The same sets, as lists of points and as lists of clusters. */
  Lists pointLists;
  Lists clusterLists;
  /** Each point has this many coordinates, which are floats or doubles. */
  int rank;
  bool areFloats;
  void * coordinates;
  /** One word for each cluster. Its low `stretchBits` name the cluster's points. The others give its place on a Morton
   * curve, which decides only how fast the search is. */
  std::uint64_t * stretches;
  int stretchBits;

  GPUDISTANCE_SHARED_INLINE void
  SetCoordinate(std::int64_t point, int axis, int value) const
  {
    if (areFloats)
      static_cast<float *>(coordinates)[point * rank + axis] = static_cast<float>(value);
    else
      static_cast<double *>(coordinates)[point * rank + axis] = value;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE int
  Coordinate(std::int64_t point, int axis) const
  {
    return areFloats ? static_cast<int>(static_cast<const float *>(coordinates)[point * rank + axis])
                     : static_cast<int>(static_cast<const double *>(coordinates)[point * rank + axis]);
  }

  [[nodiscard]] std::size_t
  CoordinateBytes() const
  {
    return pointLists.total * rank * (areFloats ? sizeof(float) : sizeof(double));
  }

  GPUDISTANCE_SHARED_INLINE void
  SetStretch(std::int64_t number, Stretch stretch, std::uint64_t place = 0) const
  {
    stretches[number] =
      place << stretchBits | static_cast<std::uint64_t>(stretch.first * MostInStretch + stretch.count - 1);
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Stretch
  StretchOf(std::int64_t number) const
  {
    const std::uint64_t stretch = stretches[number] & ((std::uint64_t{ 1 } << stretchBits) - 1);
    return { static_cast<std::int64_t>(stretch / MostInStretch), static_cast<int>(stretch % MostInStretch) + 1 };
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint64_t
  PlaceOf(std::int64_t cluster) const
  {
    return stretches[cluster] >> stretchBits;
  }
};
} // namespace gpudistance

#endif
