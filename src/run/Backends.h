// All that the rest of the engine knows of the back ends. The folders cpu and cuda define these functions, and in a
// build without CUDA, cuda/Absent.cxx defines those of the GPU.
#ifndef gpudistance_run_Backends_h
#define gpudistance_run_Backends_h

#include "steps/Executor.h"
#include "run/ThreadPool.h"
#include "gpudistance/Buffer.h"
#include "gpudistance/Runtime.h"

namespace gpudistance::cpu
{
/** The name of the vector instructions in use. */
const char *
InstructionSet();

/** `gpu` carries the call's device images to the host and back. It is null if there are none. */
std::unique_ptr<Executor>
MakeExecutor(ThreadPool & pool, std::unique_ptr<Executor> gpu);

/** An executor that counts the memory which the CPU's would allocate, but allocates and computes nothing. */
std::unique_ptr<Executor>
MakeDryExecutor(ThreadPool & pool);
} // namespace gpudistance::cpu

namespace gpudistance::cuda
{
/** A GPU's number that this machine does not have. */
class NoSuchGpu : public InvalidArgument
{
public:
  using InvalidArgument::InvalidArgument;
};

/** More threads than this gain nothing on the bus. */
constexpr unsigned int MostCopyingThreads = 16;

/** An executor on the GPU that the context names, or that holds the views. Throws BackendError, with the reason. */
std::unique_ptr<Executor>
MakeExecutor(const std::vector<const Layout *> & views, const Context & context, ThreadPool & pool);

/** For one of a pool's threads, on a stream of its own. The thread keeps `device` as its current one. */
std::unique_ptr<Executor>
MakeThreadExecutor(int device, ThreadPool & pool);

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
