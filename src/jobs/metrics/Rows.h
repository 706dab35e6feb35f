// Makes the rows on the host, from what the back end has found.
#ifndef gpudistance_jobs_metrics_Rows_h
#define gpudistance_jobs_metrics_Rows_h

#include "jobs/metrics/Batch.h"
#include "jobs/metrics/FurthestTasks.h"

namespace gpudistance
{
class RowWriter
{
public:
  RowWriter(const ImagePair & images, const SurfaceOptions & options);

  [[nodiscard]] const PointNumbering &
  Numbering() const
  {
    return m_Numbering;
  }

  /** Completes a row that has its numbers of voxels.
   * \param hasPoints Whether each side has a surface, even if that was not listed.
   * \param surfaceDices The surface Dices at the further tolerances. */
  void
  Finish(const PairSummary & summary,
         const bool (&hasPoints)[2],
         const double * surfaceDices,
         SurfaceMetrics & row) const;

  /** Returns some consecutive `points`, whose coordinates are on the host, in the order of their numbers. */
  [[nodiscard]] SurfacePoints
  ListPoints(const Points & points,
             std::int64_t begin,
             std::int64_t end,
             const std::function<double(std::int64_t)> & distanceOf,
             const std::function<double(std::int64_t)> & weightOf) const;

private:
  /** Appends a point's index in the reference. */
  void
  AppendIndex(std::uint64_t number, std::vector<double> & indices) const;

  const ImagePair & m_Images;
  const SurfaceOptions & m_Options;
  PointNumbering m_Numbering{};
};
} // namespace gpudistance

#endif
