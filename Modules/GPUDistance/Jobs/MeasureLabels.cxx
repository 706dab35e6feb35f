#include "Jobs/MeasureLabels.h"

#include "Support/Errors.h"
#include "Support/Text.h"

#include <set>

namespace gpudistance::app
{
namespace
{
LabelDistanceOptions
LabelDistanceOptionsOf(const Measurement & measurement)
{
  LabelDistanceOptions options;
  options.background = measurement.foreground.background;
  options.labels = measurement.foreground.labels;
  options.squared = measurement.squared;
  options.maximumDistance = measurement.maximumDistance;
  options.emptyValue = measurement.emptyValue;
  options.blackBorder = measurement.blackBorder;
  return options;
}

/** One slice is a plane, with no border above or below it. */
View
WithoutThinAxis(View view, const Geometry & geometry)
{
  if (const auto thin = ThinAxisOf(geometry))
  {
    view.size.erase(view.size.begin() + *thin);
    view.spacing.erase(view.spacing.begin() + *thin);
  }
  return view;
}

void
WarnOfMargins(const Geometry & geometry, const Measurement & measurement, Reporter & reporter)
{
  const ResolvedMargins margins = MarginsOf(geometry, measurement);
  if (!margins.warning.empty())
    reporter.Warn(margins.warning);

  // One margin for all directions may well be under the slices' spacing, so it only has to move along some axis.
  const Triple spacing = SamplingOf(geometry, measurement);
  bool moves = false;
  std::string still;
  for (unsigned int axis = 0; axis < geometry.dimension; ++axis)
    for (const double margin : std::set{ margins.low[axis], margins.high[axis] })
    {
      if (margin == 0 || geometry.size[axis] == 1)
        continue;
      if (std::abs(margin) * MarginSlack >= spacing[axis])
        moves = true;
      else
        still += Text(still.empty() ? "" : ", ", margin, " along ", AxisNames[axis], " (spacing ", spacing[axis], ')');
    }
  if (!still.empty() && (!moves || measurement.margins.size() > 1))
    reporter.Warn("a margin under the spacing moves nothing: " + still);
}
} // namespace

ResolvedMargins
MarginsOf(const Geometry & geometry, const Measurement & measurement)
{
  std::vector<double> margins = measurement.margins;
  if (const auto thin = ThinAxisOf(geometry); thin && margins.size() == 2)
    margins.insert(margins.begin() + *thin, 0);
  const std::size_t count = margins.size();
  const bool isSolid = geometry.dimension == 3;
  if (count != 1 && count != geometry.dimension && !(isSolid && count == 6))
    throw UsageError(Text("--mm has ",
                          count,
                          " numbers, and the image is ",
                          geometry.dimension,
                          "-D; give ",
                          isSolid ? "M, X,Y,Z or L,R,A,P,I,S" : "M or X,Y",
                          ", and write decimals with a point"));
  return ResolveMargins(margins, PlacementOf(geometry).directions);
}

MarginOptions
MarginOptionsOf(const Geometry & geometry, const Measurement & measurement)
{
  const ResolvedMargins margins = MarginsOf(geometry, measurement);
  MarginOptions options;
  options.margins = { margins.low, margins.high };
  options.background = measurement.foreground.background;
  options.labels = measurement.foreground.labels;
  options.overwrite = measurement.overwrite;
  options.shell = measurement.shell;
  return options;
}

Measured
MeasureLabels(const Volume & input, const Measurement & measurement, Reporter & reporter)
{
  const Geometry & geometry = input.geometry;
  if (const std::string shear = DescribeShear(PlacementOf(geometry).directions); !shear.empty())
    reporter.Warn(shear);
  if (measurement.quantity == Quantity::Margin)
    WarnOfMargins(geometry, measurement, reporter);
  const View view = SampledViewOf(input, measurement);
  Volume result = ResultHeader(input, measurement);
  Allocate(result);

  const Context context = ContextOf(measurement, reporter);
  const Report report = measurement.quantity == Quantity::Margin
                          ? Margin(view, ViewOf(result), MarginOptionsOf(geometry, measurement), context)
                          : LabelDistance(WithoutThinAxis(view, geometry),
                                          WithoutThinAxis(ViewOf(result), geometry),
                                          LabelDistanceOptionsOf(measurement),
                                          context);
  return { result, result, report.backend };
}
} // namespace gpudistance::app
