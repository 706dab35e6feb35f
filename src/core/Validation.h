// The checks on what callers pass. Each throws InvalidArgument, with the name of what is wrong.
#ifndef gpudistance_core_Validation_h
#define gpudistance_core_Validation_h

#include "core/Job.h"

namespace gpudistance
{
void
CheckSize(const Extents & size, std::int64_t longestSide = INT64_MAX);

/** `spacing` may be empty. Also checks the options that do not depend on the pixel type. */
Geometry
CheckGeometry(const Extents & size, const std::vector<double> & spacing, const MapOptions & options);

void
CheckMargins(const std::vector<double> & margins);

/** Checks a view that must have the size `size`. */
Layout
CheckView(const ConstView & view, const Extents & size, const char * name);

/** `user` is what cannot take a complex image, such as "a scan". */
void
CheckReal(const Layout & image, const char * user);

void
CheckType(const ConstView & view, PixelType type, const char * name);

/** Checks an index or offset output, whose values start from `startIndex`. */
Layout
CheckComponents(const ConstView & view, const Geometry & geometry, const Extents & startIndex, const char * name);
} // namespace gpudistance

#endif
