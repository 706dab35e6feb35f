#include "Jobs/Measure.h"

#include "Jobs/Margins.h"

namespace gpudistance::app
{
namespace
{
MapOptions
MapOptionsOf(const Measurement & measurement)
{
  MapOptions options;
  options.background = measurement.foreground.background;
  options.labels = measurement.foreground.labels;
  options.squared = measurement.squared;
  options.maximumDistance = measurement.maximumDistance;
  options.emptyValue = measurement.emptyValue;
  return options;
}

Features
FeaturesOf(const Measured & measured, Quantity quantity)
{
  Features features;
  if (quantity == Quantity::NearestLabel)
    features.label = ViewOf(measured.result);
  else
    (quantity == Quantity::NearestIndex ? features.index : features.offset) = ComponentViewOf(measured.result);
  if (measured.shown.components != measured.result.components || measured.shown.type != measured.result.type)
    features.distance = ViewOf(measured.shown);
  return features;
}

/** Fills the pixels of `measured`. */
Report
CallEngine(const Volume & input, const Measured & measured, const Measurement & measurement, const Context & context)
{
  const View view = SampledViewOf(input, measurement);
  const View result = ViewOf(measured.result);
  const MapOptions map = MapOptionsOf(measurement);
  switch (measurement.quantity)
  {
    case Quantity::Distance:
      return Distance(view, result, { map, measurement.to }, context);
    case Quantity::SignedDistance:
      return SignedDistance(view, result, { map, measurement.boundary, measurement.insideIsPositive }, context);
    case Quantity::LabelDistance:
      return LabelDistance(view, result, { map, measurement.blackBorder }, context);
    case Quantity::Margin:
      return Margin(view, result, MarginOptionsOf(input.geometry, measurement), context);
    default:
      return FeatureTransform(view, FeaturesOf(measured, measurement.quantity), { map, measurement.to }, context);
  }
}

/** 0 for an image that the engine refuses. The lack of memory, or the job itself, then says why. */
std::size_t
ScratchBytes(const Volume & input, const Measurement & measurement, bool forPreview)
{
  Measured measured{ ResultHeader(input, measurement), {}, Backend::Auto };
  measured.shown = forPreview && HasVectors(measurement.quantity)
                     ? Volume{ input.geometry, PixelType::Float32, 1, nullptr }
                     : measured.result;
  Context context;
  context.threads = measurement.threads;
  context.dryRun = true;
  try
  {
    return CallEngine(input, measured, measurement, context).scratchBytes;
  }
  catch (const InvalidArgument &)
  {
    return 0;
  }
}
} // namespace

Volume
ResultHeader(const Volume & input, const Measurement & measurement)
{
  if (HasVectors(measurement.quantity))
    return { input.geometry, PixelType::Int32, input.geometry.dimension, nullptr };
  const PixelType type = HasLabels(measurement.quantity) ? input.type : measurement.distanceType;
  return { input.geometry, type, 1, nullptr };
}

double
BytesToMeasure(const Volume & input, const Measurement & measurement, bool forPreview)
{
  const bool showsDistance = forPreview && HasVectors(measurement.quantity);
  const double outputs = PixelBytes(ResultHeader(input, measurement)) +
                         (showsDistance ? PixelBytes({ input.geometry, PixelType::Float32, 1, nullptr }) : 0);
  return PixelBytes(input) + outputs + static_cast<double>(ScratchBytes(input, measurement, forPreview));
}

Measured
Measure(const Volume & input, const Measurement & measurement, bool forPreview, Reporter & reporter)
{
  Measured measured{ ResultHeader(input, measurement), {}, Backend::Auto };
  Allocate(measured.result);
  measured.shown = measured.result;
  if (forPreview && HasVectors(measurement.quantity))
  {
    measured.shown = { input.geometry, PixelType::Float32, 1, nullptr };
    Allocate(measured.shown);
  }
  const Report report = CallEngine(input, measured, measurement, ContextOf(measurement, reporter));
  for (const std::string & warning : report.warnings)
    reporter.Warn(warning);
  measured.backend = report.backend;
  return measured;
}
} // namespace gpudistance::app
