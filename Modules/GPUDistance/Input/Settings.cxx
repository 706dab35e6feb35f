#include "Input/Settings.h"

#include "Support/Errors.h"
#include "Support/Lengths.h"

#include "gpudistance/Runtime.h"

namespace gpudistance::app
{
void
CheckBackend(const Context & context)
{
  if ((context.backend ? *context.backend : DefaultBackend()) != Backend::CUDA)
    return;
  if (const std::string problem = QueryCuda().problem; !problem.empty())
    throw Failure("CUDA cannot be used: " + problem + " (--backend cpu works without it)");
}

double
UnitOf(const Geometry & geometry, const Settings & settings)
{
  return geometry.unit == 0 && !settings.sampling.empty() ? 1 : geometry.unit;
}

bool
CountsVoxels(const Settings & settings)
{
  return settings.sampling == std::vector{ 1.0 };
}

std::string
UnitNameOf(const Geometry & geometry, const Settings & settings)
{
  return UnitText(CountsVoxels(settings) ? InVoxels : UnitOf(geometry, settings));
}

Triple
SamplingOf(const Geometry & geometry, const Settings & settings)
{
  const std::vector<double> & given = settings.sampling;
  Triple sampling = geometry.spacing;
  if (given.size() == 1)
    std::fill_n(sampling.begin(), geometry.dimension, given.front());
  else if (const auto axes = given.empty() ? std::nullopt : AxesFor(given.size(), SizeOf(geometry)))
    for (std::size_t at = 0; at < given.size(); ++at)
      sampling[(*axes)[at]] = given[at];
  return sampling;
}

Context
ContextOf(const Settings & settings, const Reporter & reporter)
{
  Context context = settings.context;
  context.names.makeRoom = "--pad enlarges the output to hold it";
  context.names.ignoreGeometry = "--ignore-geometry";
  context.names.pairs = "--pair";
  context.names.tolerance = "--tolerance";
  context.progress = [reporter](double done)
  {
    reporter.onProgress("measuring", done);
    return true;
  };
  return context;
}

unsigned int
ThreadsOf(const Settings & settings)
{
  return settings.context.threads > 0 ? settings.context.threads : QueryCpu().threads;
}

Extents
SizeOf(const Geometry & geometry)
{
  return { geometry.size.begin(), geometry.size.begin() + geometry.dimension };
}

View
ViewOf(const Volume & volume, const Settings & settings)
{
  View view = ComponentViewOf(volume);
  view.size = SizeOf(volume.geometry);
  if (!CountsVoxels(settings))
    view.directions = PlacementOf(volume.geometry).directions;
  const Triple sampling = SamplingOf(volume.geometry, settings);
  view.spacing.assign(sampling.begin(), sampling.begin() + volume.geometry.dimension);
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
