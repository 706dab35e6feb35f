// The CUDA back end of a build without CUDA: it says so.
#include "cuda/Backend.h"

namespace gpudistance::cuda
{
std::unique_ptr<Executor>
MakeExecutor(const std::vector<const Layout *> & /*views*/, const Context & /*context*/, Team & /*team*/)
{
  throw BackendError("CUDA cannot be used: " + Query().problem);
}

bool
HasStarted()
{
  return false;
}

CudaInfo
Query()
{
  return { false, "this build has no CUDA back end; install the CUDA toolkit and build again", {} };
}

void
ReleaseCaches()
{
}
} // namespace gpudistance::cuda
