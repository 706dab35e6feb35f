#ifndef gpudistance_cpu_Copy_h
#define gpudistance_cpu_Copy_h

#include "base/Layout.h"
#include "run/ThreadPool.h"

namespace gpudistance::cpu
{
/** Calls `visit` with a zero of a type that has the pixel's size, so that one copy serves all the types of a size. */
template <typename TVisit>
void
VisitCopiedType(PixelType type, const TVisit & visit)
{
  if (type == PixelType::Complex128)
    visit(Complex<double>{});
  else
    VisitPixelBits(type, visit);
}

/** Copies between two images on the host, of which at least one is dense. If their types differ, `from` is a dense
 * image of Float64, which is cast. */
void
Copy(const Layout & from, const Layout & to, ThreadPool & pool);
} // namespace gpudistance::cpu

#endif
