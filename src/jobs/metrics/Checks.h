// The checks that the surface metrics and the clearance share.
#ifndef gpudistance_jobs_metrics_Checks_h
#define gpudistance_jobs_metrics_Checks_h

#include "base/Message.h"
#include "base/Validation.h"

#include <cmath>

namespace gpudistance
{
/** `job` names the operation in errors, such as "a clearance". */
inline Layout
CheckLabels(const ConstView & view, const char * name, const char * job)
{
  CheckDomain(view.size, view.spacing);
  if (view.size.size() == MaximumRank)
    throw InvalidArgument(Message("the ", name, " has ", MaximumRank, " axes; ", job, " takes one fewer"));
  const Layout layout = CheckView(view, view.size, name);
  CheckReal(layout, job);
  return layout;
}

/** NaN stands for an unknown unit. */
inline void
CheckUnit(double millimetres, bool mayBeUnknown)
{
  if (!(millimetres > 0 && std::isnormal(millimetres)) && !(mayBeUnknown && std::isnan(millimetres)))
    throw InvalidArgument(Message("the spacing's unit is ", millimetres, " mm; give a finite, positive one"));
}

inline bool
IsBackground(std::int64_t label, const Value & background)
{
  return std::visit([&](auto number) { return static_cast<decltype(number)>(label) == number; },
                    background.GetNumber());
}
} // namespace gpudistance

#endif
