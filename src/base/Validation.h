// The checks on what callers pass. Each throws InvalidArgument, with the name of what is wrong.
#ifndef gpudistance_base_Validation_h
#define gpudistance_base_Validation_h

#include "base/Layout.h"
#include "gpudistance/Distance.h"

namespace gpudistance
{
/** The grid that a job measures on. It describes the whole image, even if a call gets only a piece of the image. */
struct Domain
{
  Extents size;
  std::vector<double> spacing;
  /** For each axis, whether distances run along it. They do not run along a batch axis. */
  std::vector<bool> measured;
};

void
CheckSize(const Extents & size, std::int64_t longestSide = INT64_MAX);

/** An empty `spacing` means 1 on every axis. */
Domain
CheckDomain(const Extents & size, const std::vector<double> & spacing, const std::vector<int> & batchAxes = {});

/** Checks a view that must have the size `size`. A view without pixels gets the address NoPixels(). */
Layout
CheckView(const ConstView & view, const Extents & size, const char * name);

/** Refuses a complex image. `user` names the operation in the message, such as "a scan". */
void
CheckReal(const Layout & image, const char * user);

void
CheckType(const ConstView & view, PixelType type, const char * name);
} // namespace gpudistance

#endif
