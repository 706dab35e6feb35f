// Some jobs have two methods with the same result. The dense method transforms the whole image, so its time hardly
// depends on the pixels. The sparse method works only where the answer needs it. A cost estimate picks between them.
#ifndef gpudistance_run_Method_h
#define gpudistance_run_Method_h

#include "base/Message.h"
#include "base/System.h"
#include "gpudistance/Error.h"

namespace gpudistance
{
/** Returns the estimate's choice, unless the tests force a method by setting GPUDISTANCE_METHOD. */
inline bool
TakesSparseMethod(bool seemsFaster)
{
  const std::string forced = EnvironmentVariable("GPUDISTANCE_METHOD");
  if (!forced.empty() && forced != "sparse" && forced != "dense")
    throw InvalidArgument(Message("GPUDISTANCE_METHOD is '", forced, "'; give sparse or dense, or unset it"));
  return forced.empty() ? seemsFaster : forced == "sparse";
}
} // namespace gpudistance

#endif
