#include "Commands/Shared/Command.h"

#include "Support/Numbers.h"

#include "gpudistance/Runtime.h"
#include "itksys/RegularExpression.hxx"
#include "itksys/SystemTools.hxx"

namespace gpudistance::app
{
namespace
{
/** Returns no more threads than there are cores. */
unsigned int
ParseThreads(const std::string & option, const std::string & text)
{
  const double threads = ParseReal(option, text, "4");
  if (threads < 1 || threads != std::trunc(threads))
    throw UsageError("{} is {}; give a whole number of at least 1", option, text);
  return static_cast<unsigned int>(std::min<double>(threads, QueryCpu().threads));
}

int
ParseDevice(const std::string & option, const std::string & text)
{
  const auto device = ParseInteger<int>(Trim(text));
  if (!device || *device < 0)
    throw UsageError("{} is \"{}\"; give a GPU's number, as `gpudistance info` lists them", option, text);
  return *device;
}

/** Reads a number of bytes, or a number with a unit such as MB (10^6 bytes) or GiB (2^30). */
std::size_t
ParseBytes(const std::string & option, const std::string & text)
{
  itksys::RegularExpression form(R"(^(([0-9]+\.?[0-9]*|\.[0-9]+)(e\+?[0-9][0-9]?)?) *([kmgt]i?)?b?$)");
  const std::string size = itksys::SystemTools::LowerCase(Trim(text));
  double bytes = form.find(size) ? ParseReal(option, form.match(1)) : 0;
  if (const std::string prefix = bytes > 0 ? form.match(4) : ""; !prefix.empty())
    bytes *= std::pow(prefix.back() == 'i' ? 1024 : 1000, std::string("kmgt").find(prefix[0]) + 1);
  if (bytes < 1)
    throw UsageError("{} is \"{}\"; give a size such as 2GB, 1.5GiB or 500MB", option, text);
  return static_cast<std::size_t>(std::round(std::min(bytes, static_cast<double>(PTRDIFF_MAX))));
}

double
ParseLevel(const std::string & option, const std::string & text)
{
  constexpr double largest = std::numeric_limits<double>::max();
  return ParseInRange(option, text, -largest, largest, "a finite number");
}

std::vector<double>
ParseSampling(const std::string & option, const std::string & text)
{
  const std::vector<std::string> items = SplitList(option, text);
  if (items.size() > AxisNames.size())
    throw UsageError(
      "{} is \"{}\"; give one number, or one for each axis as X,Y or X,Y,Z, and write decimals with a point",
      option,
      text);
  std::vector<double> sampling;
  for (const std::string & item : items)
  {
    const std::string named = items.size() > 1 ? Message("{} along {}", option, AxisNames[sampling.size()]) : option;
    const double value = sampling.emplace_back(ParseReal(option, item));
    if (!std::isfinite(value) || value <= 0)
      throw UsageError("{} is {:g}; give a finite, positive number, and write decimals with a point", named, value);
  }
  return sampling;
}
} // namespace

void
Command::AddRuntimeOptions()
{
  Context & context = settings.context;
  Add("--backend auto|cuda|cpu",
      "Compute on the GPU (cuda), on the CPU (cpu), or where the job should finish first (auto). The default is the "
      "value of the environment variable GPUDISTANCE_BACKEND, or else auto.")
    .Chooses(context.backend, { Backend::Auto, Backend::CUDA, Backend::CPU });
  Add("--device N", "The number of the GPU to use. The default is 0.").Parses(context.device, ParseDevice);
  Add("--threads N", "Use at most N CPU threads. The default is one for each core.")
    .Parses(context.threads, ParseThreads);
  Add("--gpu-memory SIZE", "Use at most this much GPU memory, such as 2GB. A larger image is processed in pieces.")
    .Parses(context.gpuMemory, ParseBytes);
}

void
Command::AddReadingOptions()
{
  Option & segment =
    Add("--segment NAME[,NAME...]",
        "Choose labels or Slicer segments by name. Unlike in --label, a name may contain a comma or be a number.");
  segment.take = [this](const std::string & text) { settings.segments.push_back(text); };
  segment.isRepeatable = true;
  Add("--background V", "The value of the background voxels. The default is 0.").take = [this](const std::string & text)
  {
    settings.foreground.background = ParsePixelValue("--background", text);
    settings.isBackgroundSettled = true;
  };
  Add("--level V", "Take the voxels above V as the foreground, for example in a probability map.")
    .Parses(settings.level, ParseLevel)
    .excludes = { "--background", "--segment" };
  Add("--sampling S|X,Y[,Z]",
      "Measure with this voxel spacing, in the image's unit, instead of the spacing in the file. A sampling of 1 gives "
      "distances in voxels.")
    .Parses(settings.sampling, ParseSampling)
    .continuesList = LooksLikeNumbers;
  AddRuntimeOptions();
}
} // namespace gpudistance::app
