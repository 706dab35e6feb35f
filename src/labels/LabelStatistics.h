#ifndef gpudistance_labels_LabelStatistics_h
#define gpudistance_labels_LabelStatistics_h

#include "labels/LabelStatisticsTask.h"
#include "run/Workspace.h"

namespace gpudistance
{
struct LabelCount
{
  std::int64_t label = 0;
  /** The label's bits as a pixel. */
  std::uint64_t key = 0;
  std::int64_t voxels = 0;
  std::int64_t surfaceVoxels = 0;
  /** The bricks that hold its surface voxels. */
  std::int64_t surfaceBricks = 0;
};

struct LabelStatistics
{
  /** The image in the back end's memory, and the same as bricks. Neither is set for an image without voxels. */
  LabelImage image{};
  MarkedBricks bricks{};
  /** In ascending order. */
  std::vector<LabelCount> labels;

  /** Returns a label's counts, which are 0 if the image lacks it. */
  [[nodiscard]] const LabelCount &
  Find(std::int64_t label) const;

  [[nodiscard]] bool
  Has(std::int64_t label) const
  {
    return Find(label).voxels > 0;
  }
};

/** Counts every label but the background. The result's image and marks last as long as `workspace`.
 * \param sideBits The bricks' shape, from BrickShape().
 * \param expectedLabels A guess, which can spare some attempts with too small a table.
 * \param ignoredKey The key of a value that is not counted and makes no surface. */
LabelStatistics
CountLabels(Executor & executor,
            Workspace & workspace,
            const Layout & image,
            const std::vector<int> & sideBits,
            const Value & background,
            std::size_t expectedLabels,
            std::optional<std::uint64_t> ignoredKey);
} // namespace gpudistance

#endif
