// What the engine's core knows of the CUDA back end. A build without CUDA has Absent.cxx behind it.
#ifndef gpudistance_cuda_Backend_h
#define gpudistance_cuda_Backend_h

#include "core/Executor.h"
#include "core/Team.h"
#include "gpudistance/Buffer.h"
#include "gpudistance/Runtime.h"

namespace gpudistance::cuda
{
/** A GPU's number that this machine does not have. */
class NoSuchGpu : public InvalidArgument
{
public:
  using InvalidArgument::InvalidArgument;
};

/** More threads than this gain nothing on the bus. */
constexpr std::size_t MostCopyingThreads = 16;

/** An executor on the GPU that the context names, or that holds the views. Throws BackendError, with the reason. */
std::unique_ptr<Executor>
MakeExecutor(const std::vector<const Layout *> & views, const Context & context, Team & team);

/** For one of a team's threads, on a stream of its own. The thread keeps `device` as its current one. */
std::unique_ptr<Executor>
MakeThreadExecutor(int device, Team & team);

/** What the current GPU has free, or keeps from our earlier calls. */
std::size_t
AvailableBytes();

/** Starts the GPU that is named, or else the current one, and returns its number. Throws likewise. */
int
StartDevice(std::optional<int> device);

/** `device` must have been started. */
std::shared_ptr<Buffer>
AllocateBuffer(std::size_t bytes, int device, void * stream, bool zeroed);

std::shared_ptr<Buffer>
WrapBuffer(void * data, std::size_t bytes, void * stream, const std::shared_ptr<void> & owner);

Transfers
Transferred();

/** Whether this process has already paid for starting CUDA. */
bool
HasStarted();

CudaInfo
Query();

void
ReleaseCaches();
} // namespace gpudistance::cuda

#endif
