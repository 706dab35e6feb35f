// Cuts two aligned images into the pairs that are scored: one for each index on the batch axes.
#ifndef gpudistance_jobs_metrics_Batch_h
#define gpudistance_jobs_metrics_Batch_h

#include "base/Axes.h"
#include "base/Metric.h"
#include "base/Validation.h"
#include "jobs/metrics/Alignment.h"

#include <algorithm>

namespace gpudistance
{
constexpr double NotANumber = std::numeric_limits<double>::quiet_NaN();

/** Two images without their batch axes, and without the axes along which both together are one voxel thick. In each
 * array, the reference comes first. */
struct ImagePair
{
  Layout images[2];
  /** The index in the reference of each image's first voxel. */
  Extents starts[2];
  std::vector<double> spacing;
  /** The lengths of steps along these axes. It is not set for more than three axes, which are never sheared. */
  Metric metric;
  /** Which of the reference's axes each axis is, and the reference's index along all its axes where these are 0. */
  std::vector<int> axes;
  std::vector<double> itemIndex;
  /** NaN if the voxels have no known volume. */
  double voxelMillilitres;

  /** Returns the start and the size of the box around both images. */
  [[nodiscard]] std::pair<Extents, Extents>
  Box() const
  {
    Extents start, size;
    for (std::size_t axis = 0; axis < spacing.size(); ++axis)
    {
      start.push_back(Min(starts[0][axis], starts[1][axis]));
      size.push_back(Max(starts[0][axis] + images[0].size[axis], starts[1][axis] + images[1].size[axis]) -
                     start.back());
    }
    return { start, size };
  }
};

/** Items that follow each other along one axis of an image, `stride` pixels apart. */
struct ItemRun
{
  std::int64_t count;
  std::int64_t stride;
};

/** The `Aligned` object must outlive the batch. */
class SurfaceBatch
{
public:
  /** \param referenceRank The number of axes that the reference had before it was aligned. */
  SurfaceBatch(const Aligned & aligned,
               std::size_t referenceRank,
               const SurfaceOptions & options,
               const OptionNames & names)
    : m_Images{ CheckView(aligned.reference, aligned.reference.size, aligned.names.reference),
                CheckView(aligned.prediction, aligned.prediction.size, aligned.names.prediction) }
    , m_Aligned(aligned)
    , m_ReferenceRank(referenceRank)
  {
    const Domain domain = CheckDomain(aligned.reference.size, aligned.spacing, options.batchAxes);
    Extents spanned = domain.size;
    for (int axis = 0; axis < m_Images[0].rank; ++axis)
    {
      const std::int64_t first = aligned.start[axis], end = first + m_Images[1].size[axis];
      if (m_Images[1].count > 0)
        spanned[axis] = Max(domain.size[axis], end) - Min<std::int64_t>(0, first);
      if (!domain.measured[axis])
      {
        if (m_Images[1].count > 0 && (first != 0 || end != domain.size[axis]))
          throw InvalidArgument("the images cover different stretches of an axis that is not spatial; crop them alike");
        m_BatchAxes.push_back(axis);
        m_Count *= domain.size[axis];
      }
      else if (spanned[axis] != 1)
        m_SpatialAxes.push_back(axis);
      m_Longest = Max(m_Longest, domain.measured[axis] ? spanned[axis] : 1);
    }
    if (options.batchAxes.empty() && !options.allAxesAreSpatial)
      CheckSpatialAxes(spanned, names);
    // A single voxel is its own surface.
    if (m_SpatialAxes.empty())
      m_SpatialAxes.push_back(
        static_cast<int>(std::find(domain.measured.begin(), domain.measured.end(), true) - domain.measured.begin()));
    if (m_SpatialAxes.size() <= MostSpatialAxes || IsSheared(aligned.directions, m_SpatialAxes))
      m_Metric = MakeMetric(aligned.spacing, aligned.directions, m_SpatialAxes);
    constexpr double cubicMillimetres = 1000;
    m_VoxelMillilitres = VoxelVolume() * std::pow(options.millimetresPerUnit, 3) / cubicMillimetres;
  }

  [[nodiscard]] std::vector<const Layout *>
  Views() const
  {
    return { &m_Images[0], &m_Images[1] };
  }

  [[nodiscard]] std::int64_t
  Count() const
  {
    return m_Count;
  }

  /** The longest side of the box around both images. */
  [[nodiscard]] std::int64_t
  LongestSide() const
  {
    return m_Longest;
  }

  [[nodiscard]] std::vector<double>
  Spacing() const
  {
    return AlongSpatialAxes(m_Aligned.spacing.data());
  }

  [[nodiscard]] ImagePair
  Item(std::int64_t item) const
  {
    std::vector<double> index(m_Images[0].rank);
    std::int64_t rest = item;
    for (const int axis : m_BatchAxes)
    {
      index[axis] = static_cast<double>(rest % m_Images[0].size[axis]);
      rest /= m_Images[0].size[axis];
    }
    index.resize(m_ReferenceRank);
    return { { ItemOf(m_Images[0], item), ItemOf(m_Images[1], item) },
             { Extents(m_SpatialAxes.size()), AlongSpatialAxes(m_Aligned.start.data()) },
             Spacing(),
             m_Metric,
             m_SpatialAxes,
             index,
             m_VoxelMillilitres };
  }

  /** Returns the items from this one to the end of the first batch axis that is longer than 1. */
  [[nodiscard]] ItemRun
  RunFrom(std::int64_t item, int side) const
  {
    for (const int axis : m_BatchAxes)
      if (const std::int64_t size = m_Images[0].size[axis]; size > 1)
        return { size - item % size, m_Images[side].stride[axis] };
    return { 1, 0 };
  }

private:
  /** Returns NaN unless there are three spatial axes. A sheared voxel is smaller than the product of its sides. */
  [[nodiscard]] double
  VoxelVolume() const
  {
    if (m_SpatialAxes.size() != 3)
      return NotANumber;
    return std::sqrt(m_Metric.weight[0]) * std::sqrt(m_Metric.weight[1]) * std::sqrt(m_Metric.weight[2]);
  }

  template <typename T>
  std::vector<T>
  AlongSpatialAxes(const T * numbers) const
  {
    std::vector<T> chosen;
    chosen.reserve(m_SpatialAxes.size());
    for (const int axis : m_SpatialAxes)
      chosen.push_back(numbers[axis]);
    return chosen;
  }

  [[nodiscard]] Layout
  ItemOf(const Layout & image, std::int64_t item) const
  {
    std::int64_t offset = 0;
    for (const int axis : m_BatchAxes)
    {
      offset += item % m_Images[0].size[axis] * image.stride[axis];
      item /= m_Images[0].size[axis];
    }
    ConstView view;
    view.data = image.count > 0 ? image.DensePixel(offset) : nullptr;
    view.type = image.type;
    view.size = AlongSpatialAxes(image.size);
    view.stride = AlongSpatialAxes(image.stride);
    view.memory = image.memory;
    view.isBool = image.isBool;
    return CheckView(view, view.size, image.name);
  }

  Layout m_Images[2];
  const Aligned & m_Aligned;
  std::size_t m_ReferenceRank;
  Metric m_Metric;
  double m_VoxelMillilitres;
  std::vector<int> m_BatchAxes;
  std::vector<int> m_SpatialAxes;
  std::int64_t m_Count = 1;
  std::int64_t m_Longest = 0;
};
} // namespace gpudistance

#endif
