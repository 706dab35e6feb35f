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
enum class Backend : std::uint8_t
{
  /** Device data stays on its GPU. Host data goes to the back end that should finish first. */
  Auto,
  /** Never falls back: throws, with the reason, where it cannot run. */
  CUDA,
  /** Device data is copied to the host and back. */
  CPU
};

/** Writes `auto`, `cuda` or `cpu`. */
GPUDISTANCE_EXPORT std::ostream &
operator<<(std::ostream & stream, Backend backend);

/** Reads `auto`, `cuda` or `cpu`, in any case. Throws InvalidArgument for anything else. */
GPUDISTANCE_EXPORT Backend
ParseBackend(std::string_view name);

/** What the environment variable GPUDISTANCE_BACKEND names, or Auto without it. */
GPUDISTANCE_EXPORT Backend
DefaultBackend();

/** How the caller's users spell the options that an error or a warning recommends, such as `--tolerance`. */
struct OptionNames
{
  /** The advice for an image with more than three axes. */
  const char * chooseAxes = "name the others in batchAxes, or set allAxesAreSpatial";
  /** The advice for a margin that the image's edge cuts off. */
  const char * makeRoom = "pad the image to hold it";
  const char * ignoreGeometry = "ignoreGeometry";
  const char * pairs = "pairs";
  const char * tolerance = "tolerance";
};

/** Where and how a call runs. Calls may be made from several threads at once. */
struct Context
{
  /** Unset: DefaultBackend(). */
  std::optional<Backend> backend;
  /** The GPU's number. Unset: the one that holds the device views, or else the calling thread's current one. */
  std::optional<int> device;
  /** A cudaStream_t. A call whose views are all on the device is queued on it and does not wait. */
  void * stream = nullptr;
  /** The most threads to use, the caller's included. 0: one a core. */
  unsigned int threads = 0;
  /** Called on the calling thread with the share of the work that is done. Return false to cancel. */
  std::function<bool(double)> progress;
  /** The most GPU memory to hold beside the views, in bytes. 0: whatever is free. A distance map, feature transform,
   * margin or surface metric that needs more streams its host images through in pieces. Other calls throw OutOfMemory.
   */
  std::size_t gpuMemory = 0;
  OptionNames names{};
  /** Checks the arguments and reports the scratch memory that the CPU back end would need, but reads and writes no
   * pixels, so the views need none. Surface metrics assume the worst case, a label that spans the whole image. */
  bool dryRun = false;
};

/** What a call did. */
struct Report
{
  /** CUDA or CPU. */
  Backend backend = Backend::Auto;
  /** The most memory that the back end held at once beside the views: on the GPU for CUDA, else on the host. */
  std::size_t scratchBytes = 0;
  /** Sentences for the user, where the result may not be what was meant. For an input on the device, those that depend
   * on its pixels are left out unless the call has to wait for the GPU anyway. */
  std::vector<std::string> warnings{};
};
} // namespace gpudistance

#endif
