#include "Commands/Shared/Command.h"

#include "gpudistance/Runtime.h"
#include "itkMacro.h"

#include <iostream>

namespace gpudistance::app
{
namespace
{
class InfoCommand : public Command
{
public:
  InfoCommand()
    : Command("info", "Show the version, the back ends and the GPUs.")
  {
  }

private:
  void
  Run(Console & /*console*/) override
  {
    const Backend backend = DefaultBackend();
    const CpuInfo cpu = QueryCpu();
    const CudaInfo cuda = QueryCuda();
    std::cout << "version:  " << Version() << " (ITK " << ITK_VERSION_MAJOR << '.' << ITK_VERSION_MINOR << '.'
              << ITK_VERSION_PATCH << ")\n"
              << "default:  " << backend << '\n'
              << "cpu:      " << cpu.threads << (cpu.threads == 1 ? " thread, " : " threads, ") << cpu.instructionSet
              << '\n'
              << "cuda:     " << (cuda.problem.empty() ? "usable" : "not usable: " + cuda.problem) << '\n';
    if (cuda.built)
      std::cout << "needs:    NVIDIA driver " << cuda.oldestDriver << " or later, for CUDA " << cuda.version << '\n';
    for (std::size_t number = 0; number < cuda.gpus.size(); ++number)
    {
      const GpuInfo & gpu = cuda.gpus[number];
      std::cout << "gpu " << number << ":    " << gpu.name << ", compute capability " << gpu.major << '.' << gpu.minor
                << ", " << BytesText(static_cast<double>(gpu.memoryBytes)) << '\n';
    }
  }
};
} // namespace

std::unique_ptr<Command>
MakeInfo()
{
  return std::make_unique<InfoCommand>();
}
} // namespace gpudistance::app
