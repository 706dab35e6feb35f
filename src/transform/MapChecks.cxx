#include "transform/MapChecks.h"
#include "base/Message.h"

namespace gpudistance
{
TransformSpec
CheckMapOptions(const Extents & size, const std::vector<double> & spacing, const MapOptions & options)
{
  TransformSpec spec;
  spec.domain = CheckDomain(size, spacing, options.batchAxes);
  if (!(options.maximumDistance >= 0))
    throw InvalidArgument(Message("the maximum distance is ", options.maximumDistance, "; give 0 or more"));
  spec.squared = options.squared;
  spec.maximumDistance = options.maximumDistance;
  spec.emptyValue = options.emptyValue;
  return spec;
}

TransformSpec
CheckMapInput(const ConstView & input, const MapOptions & options)
{
  TransformSpec spec = CheckMapOptions(input.size, input.spacing, options);
  spec.domain.SetDirections(input.directions);
  spec.image = CheckView(input, input.size, "input");
  CheckReal(spec.image, "a distance map");
  return spec;
}

Layout
CheckDistanceOutput(const View & output, TransformSpec & spec)
{
  const Layout layout = CheckView(output, spec.domain.size, "distance output");
  CheckReal(layout, "a distance map");
  spec.distanceType = output.type;
  return layout;
}
} // namespace gpudistance
