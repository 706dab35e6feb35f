#include "Jobs/Settings.h"

#include "Support/Errors.h"

#include "gpudistance/Runtime.h"

namespace gpudistance::app
{
void
CheckBackend(const Settings & settings)
{
  if ((settings.backend ? *settings.backend : DefaultBackend()) != Backend::CUDA)
    return;
  if (const std::string problem = QueryCuda().problem; !problem.empty())
    throw Failure("CUDA cannot be used: " + problem + " (--backend cpu works without it)");
}

double
UnitOf(const Geometry & geometry, const Settings & settings)
{
  return geometry.unit == 0 && !settings.sampling.empty() ? 1 : geometry.unit;
}

Triple
SamplingOf(const Geometry & geometry, const Settings & settings)
{
  const std::vector<double> & given = settings.sampling;
  Triple sampling = geometry.spacing;
  if (given.size() == 1)
    std::fill_n(sampling.begin(), geometry.dimension, given.front());
  else if (const auto axes = AxesFor(given.size(), SizeOf(geometry)))
    for (std::size_t at = 0; at < given.size(); ++at)
      sampling[(*axes)[at]] = given[at];
  return sampling;
}

OptionNames
FlagNames()
{
  OptionNames names;
  names.makeRoom = "--pad enlarges the output to hold it";
  names.ignoreGeometry = "--ignore-geometry";
  names.pairs = "--pair";
  names.tolerance = "--tolerance";
  return names;
}

Context
ContextOf(const Settings & settings, Reporter & reporter)
{
  Context context;
  context.backend = settings.backend;
  context.device = settings.device;
  context.threads = settings.threads;
  context.gpuMemory = settings.gpuMemory;
  context.names = FlagNames();
  context.progress = [&reporter](double done)
  {
    reporter.Progress("measuring", done);
    return true;
  };
  return context;
}

Extents
SizeOf(const Geometry & geometry)
{
  return { geometry.size.begin(), geometry.size.begin() + geometry.dimension };
}

View
ViewOf(const Volume & volume)
{
  const Geometry & geometry = volume.geometry;
  View view;
  view.data = volume.pixels.get();
  view.type = volume.type;
  view.size = SizeOf(geometry);
  view.directions = PlacementOf(geometry).directions;
  view.spacing.assign(geometry.spacing.begin(), geometry.spacing.begin() + geometry.dimension);
  return view;
}

View
SampledViewOf(const Volume & volume, const Settings & settings)
{
  View view = ViewOf(volume);
  std::copy_n(SamplingOf(volume.geometry, settings).begin(), volume.geometry.dimension, view.spacing.begin());
  return view;
}

View
ComponentViewOf(const Volume & volume)
{
  View view;
  view.data = volume.pixels.get();
  view.type = volume.type;
  view.size = SizeOf(volume.geometry);
  view.size.insert(view.size.begin(), volume.components);
  return view;
}

Placement
PlacementOf(const Geometry & geometry)
{
  Placement placement;
  placement.origin.assign(geometry.origin.begin(), geometry.origin.begin() + geometry.dimension);
  for (unsigned int axis = 0; axis < geometry.dimension; ++axis)
    placement.directions.emplace_back(geometry.axes[axis].begin(), geometry.axes[axis].begin() + geometry.dimension);
  return placement;
}
} // namespace gpudistance::app
