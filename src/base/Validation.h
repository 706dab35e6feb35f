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
  /** Empty, or one direction for each axis. An axis whose direction is empty is perpendicular to all. */
  Directions directions{};

  /** Returns the measured axes that are longer than 1. Other axes change no distance, whatever their spacing. */
  [[nodiscard]] std::vector<int>
  ActiveAxes() const;

  /** Returns whether two active axes are not perpendicular. */
  [[nodiscard]] bool
  IsSheared() const;

  void
  SetDirections(const Directions & given);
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

/** Refuses a radius, a tolerance or the like that is negative or not finite. The message calls it `name`. */
void
CheckLength(double length, const std::string & name);

void
CheckType(const ConstView & view, PixelType type, const char * name);
} // namespace gpudistance

#endif
