#include "gpudistance/Runtime.h"
#include "base/System.h"
#include "run/Backends.h"

namespace gpudistance
{
std::string
Version()
{
  return GPUDISTANCE_VERSION;
}

CpuInfo
QueryCpu()
{
  return { UsableCores(), cpu::InstructionSet() };
}

CudaInfo
QueryCuda()
{
  return cuda::Query();
}

Transfers
CountTransfers()
{
  return cuda::Transferred();
}

void
ReleaseCachedMemory()
{
  cuda::ReleaseCaches();
}
} // namespace gpudistance
