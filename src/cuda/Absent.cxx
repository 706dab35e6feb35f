// Replaces the CUDA back end in a build without CUDA. Every attempt to use a GPU throws an error that says so.
#include "run/Backends.h"

namespace gpudistance::cuda
{
namespace
{
[[noreturn]] void
Refuse()
{
  throw BackendError("CUDA cannot be used: " + Query().problem);
}
} // namespace

std::unique_ptr<Executor>
MakeExecutor(const std::vector<const Layout *> & /*views*/, const Context & /*context*/, ThreadPool & /*pool*/)
{
  Refuse();
}

std::unique_ptr<Executor>
MakeThreadExecutor(int /*device*/, ThreadPool & /*pool*/)
{
  Refuse();
}

std::size_t
AvailableBytes()
{
  Refuse();
}

int
StartDevice(std::optional<int> /*device*/)
{
  Refuse();
}

std::shared_ptr<Buffer>
AllocateBuffer(std::size_t /*bytes*/, int /*device*/, void * /*stream*/, bool /*zeroed*/)
{
  Refuse();
}

std::shared_ptr<Buffer>
WrapBuffer(void * /*data*/, std::size_t /*bytes*/, void * /*stream*/, const std::shared_ptr<void> & /*owner*/)
{
  Refuse();
}

Transfers
Transferred()
{
  return {};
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
