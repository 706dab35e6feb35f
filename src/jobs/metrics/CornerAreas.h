#ifndef gpudistance_jobs_metrics_CornerAreas_h
#define gpudistance_jobs_metrics_CornerAreas_h

#include "base/Metric.h"

#include <array>
#include <vector>

namespace gpudistance
{
/** The metrics by area take at most this many axes. */
constexpr int MostAreaAxes = 3;

/** The voxels around a corner form a cell. A voxel's number in the cell has one bit for each axis. */
constexpr int CellVoxels = 1 << MostAreaAxes;

/** Returns the area of a label's surface in a cell, for each pattern. A pattern has a bit for each of the cell's
 * voxels, which is set if the voxel has the label. With two axes the area is a length, and with one it is a count. */
std::vector<double>
CornerAreas(const Metric & metric, std::size_t rank);

/** Returns the area of a voxel's face across each axis, in the same sense. */
std::array<double, MostAreaAxes>
FaceAreas(const Metric & metric);
} // namespace gpudistance

#endif
