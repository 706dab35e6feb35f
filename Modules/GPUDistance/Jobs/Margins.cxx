#include "Jobs/Margins.h"

#include "Support/Errors.h"
#include "Support/Text.h"

namespace gpudistance::app
{
MarginOptions
MarginOptionsOf(const Geometry & geometry, const Measurement & measurement)
{
  MarginOptions options;
  try
  {
    options.margins = ResolveMargins(measurement.margins, PlacementOf(geometry).directions, SizeOf(geometry));
  }
  catch (const InvalidArgument & error)
  {
    throw UsageError(Text("--mm: ", error.what()));
  }
  options.background = measurement.foreground.background;
  options.labels = measurement.foreground.labels;
  options.overwrite = measurement.overwrite;
  options.shell = measurement.shell;
  return options;
}
} // namespace gpudistance::app
