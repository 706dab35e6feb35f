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

std::optional<unsigned int>
ThinAxisOf(const Geometry & geometry)
{
  for (const unsigned int axis : { 2U, 1U, 0U })
    if (geometry.dimension == 3 && geometry.size[axis] == 1)
      return axis;
  return std::nullopt;
}

std::vector<double>
GivenSampling(const Geometry & geometry, const Settings & settings)
{
  const std::vector<double> & given = settings.sampling;
  return given.size() == 1 ? std::vector<double>(geometry.dimension, given.front()) : given;
}

Triple
SamplingOf(const Geometry & geometry, const Settings & settings)
{
  Triple sampling = geometry.spacing;
  std::vector<double> given = GivenSampling(geometry, settings);
  if (const auto thin = ThinAxisOf(geometry); thin && given.size() == 2)
    given.insert(given.begin() + *thin, sampling[*thin]);
  std::copy(given.begin(), given.end(), sampling.begin());
  return sampling;
}

Context
ContextOf(const Settings & settings, Reporter & reporter)
{
  Context context;
  context.backend = settings.backend;
  context.device = settings.device;
  context.threads = settings.threads;
  context.gpuMemory = settings.gpuMemory;
  context.names.makeRoom = "--pad enlarges the output to hold it";
  context.names.ignoreGeometry = "--ignore-geometry";
  context.names.pairs = "--pair";
  context.names.tolerance = "--tolerance";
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
