// All that the rest of the engine knows of the back ends. The folders cpu and cuda define these functions, and in a
// build without CUDA, cuda/Absent.cxx defines those of the GPU.
#ifndef gpudistance_run_Backends_h
#define gpudistance_run_Backends_h

#include "gpudistance/Buffer.h"
#include "gpudistance/Runtime.h"
#include "run/ThreadPool.h"
#include "steps/Executor.h"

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
/** Thrown for the number of a GPU that the machine does not have. */
class NoSuchGpu : public InvalidArgument
{
public:
  using InvalidArgument::InvalidArgument;
};

/** More copying threads than this do not make transfers between the host and the GPU faster. */
constexpr unsigned int MostCopyingThreads = 16;

/** Makes an executor on the GPU that the context names, or that holds the views. Throws BackendError if CUDA fails. */
std::unique_ptr<Executor>
MakeExecutor(const std::vector<const Layout *> & views, const Context & context, ThreadPool & pool);

/** Makes an executor on the calling thread's own stream. `device` stays that thread's current GPU afterwards. */
std::unique_ptr<Executor>
MakeThreadExecutor(int device, ThreadPool & pool);

/** Returns the current GPU's free memory, including what the engine keeps from earlier calls. */
std::size_t
AvailableBytes();

/** Starts the named GPU, or else the current one, and returns its number. Throws BackendError if CUDA fails. */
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
