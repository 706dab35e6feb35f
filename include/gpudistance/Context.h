#ifndef gpudistance_Context_h
#define gpudistance_Context_h

#include "gpudistance/Export.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpudistance
{
/** Which processor does a call's work. */
enum class Backend : std::uint8_t
{
  /** Images on a GPU are processed there. Images on the host go to the back end that should finish first. */
  Auto,
  /** Always the GPU. If the GPU cannot be used, the call throws an error that gives the reason. */
  CUDA,
  /** Always the CPU. Images on a GPU are copied to the host and back. */
  CPU
};

/** Writes `auto`, `cuda` or `cpu`. */
GPUDISTANCE_EXPORT std::ostream &
operator<<(std::ostream & stream, Backend backend);

/** Returns the back end that a name stands for.
 * \param name `auto`, `cuda` or `cpu`, in upper or lower case.
 * \throws InvalidArgument For any other name. */
GPUDISTANCE_EXPORT Backend
ParseBackend(std::string_view name);

/** Returns the back end that the environment variable GPUDISTANCE_BACKEND names, or Auto if it is not set.
 * \throws InvalidArgument If the variable names no back end. */
GPUDISTANCE_EXPORT Backend
DefaultBackend();

/** Some errors and warnings recommend an option. An interface sets these texts so that the messages spell each option
 * as its own users do, such as `--tolerance` on a command line. */
struct OptionNames
{
  /** The advice for an image with more than three axes. */
  const char * chooseAxes = "name the others in batchAxes, or set allAxesAreSpatial";
  /** The advice for a margin that the image's edge cuts off. */
  const char * makeRoom = "pad the image to hold it";
  /** The name of the option that compares two images wherever they lie. */
  const char * ignoreGeometry = "ignoreGeometry";
  /** The name of the option that pairs labels of different numbers. */
  const char * pairs = "pairs";
  /** The name of the option that gives the tolerance of the surface Dice. */
  const char * tolerance = "tolerance";
};

/** Says where and how a call runs. Calls may be made from several threads at once.
 *
 * \code
 * Context context;
 * context.backend = Backend::CUDA;
 * context.gpuMemory = 2'000'000'000;
 * context.progress = [](double done) { return done < 0.5; }; // Cancels the call halfway.
 * \endcode */
struct Context
{
  /** The back end to run on. If this is not set, the call uses DefaultBackend(). */
  std::optional<Backend> backend;
  /** The number of the GPU to use. If this is not set, the call uses the GPU that holds its device views, or else the
   * calling thread's current GPU. */
  std::optional<int> device;
  /** A cudaStream_t. A call whose views are all on the device is queued on this stream and returns without waiting,
   * unless the function's own comment says otherwise. */
  void * stream = nullptr;
  /** The most threads to use, including the calling thread. 0 means one for each core. */
  unsigned int threads = 0;
  /** Is called on the calling thread with the share of the work that is done, from 0 to 1. If the function returns
   * false before the work is done, the call throws Cancelled. */
  std::function<bool(double)> progress;
  /** The most GPU memory that the call may allocate, in bytes. 0 means all that is free. A distance map, feature
   * transform or margin that needs more streams its host images through the GPU in pieces. Surface metrics and narrow
   * margins have nothing to stream, and run on the CPU instead. Other calls throw OutOfMemory. */
  std::size_t gpuMemory = 0;
  /** How errors and warnings spell the options that they recommend. */
  OptionNames names{};
  /** Makes the call only check its arguments and report the scratch memory that the CPU back end would need. The call
   * reads and writes no pixels, so the views' pointers may be null. Surface metrics assume a label that spans the
   * whole image. */
  bool dryRun = false;
};

/** Describes what a call did. */
struct Report
{
  /** The back end that ran: CUDA or CPU. */
  Backend backend = Backend::Auto;
  /** The most memory that the call had allocated at one time: on the GPU for CUDA, and on the host for CPU. */
  std::size_t scratchBytes = 0;
  /** Messages to show to the user, where the result may not be what was meant. For an input on the device, warnings
   * that depend on the pixels are left out unless the call has to wait for the GPU anyway. */
  std::vector<std::string> warnings{};
};
} // namespace gpudistance

#endif
