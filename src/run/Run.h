// Every job reaches a back end through Run(), which chooses the back end and handles a lack of GPU memory.
#ifndef gpudistance_run_Run_h
#define gpudistance_run_Run_h

#include "gpudistance/Context.h"
#include "run/Progress.h"
#include "steps/Executor.h"

namespace gpudistance
{
class Streamer;

/** What a job's steps work with during one call. */
struct Call
{
  Executor & executor;
  Progress & progress;
  /** Null, unless the images are too large for the GPU. Then `executor` is the CPU's, and the streamer takes the work
   * on columns through the GPU in pieces. */
  Streamer * streamer;
};

/** A job's work. If a back end fails, the steps may be called again with another. */
using Steps = std::function<void(const Call &)>;

/** The size of a job's distance transforms. For images on the host, only a transform is worth the trip to the GPU, and
 * only a transform can be streamed. */
struct TransformSize
{
  std::int64_t voxels = 0;
  std::int64_t longestColumn = 0;
};

/** Runs the steps on the back end that the context asks for, or that suits the job's images, which are `views`. */
Report
Run(const std::vector<const Layout *> & views, const Context & context, const Steps & steps, TransformSize size = {});
} // namespace gpudistance

#endif
