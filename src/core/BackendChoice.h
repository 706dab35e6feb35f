#ifndef gpudistance_core_BackendChoice_h
#define gpudistance_core_BackendChoice_h

#include "core/Executor.h"
#include "core/Progress.h"
#include "gpudistance/Context.h"

namespace gpudistance
{
using Steps = std::function<void(Executor &, Progress &)>;

/** How much of a call's work is a distance transform. */
struct Transformed
{
  std::int64_t voxels = 0;
  std::int64_t longestColumn = 0;
};

/** Runs a call's steps on the back end that the context asks for, or that suits its views. Of the work on host images
 * only a distance transform can repay their trip to the GPU, or be streamed through it. */
Report
Run(const std::vector<const Layout *> & views,
    const Context & context,
    const Steps & steps,
    Transformed transformed = {});
} // namespace gpudistance

#endif
