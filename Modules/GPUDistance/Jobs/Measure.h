#ifndef gpudistance_app_Measure_h
#define gpudistance_app_Measure_h

#include "Jobs/Foreground.h"
#include "Support/Reporter.h"

#include "gpudistance/Distance.h"

namespace gpudistance::app
{
enum class Quantity : std::uint8_t
{
  Distance,
  SignedDistance,
  NearestLabel,
  NearestIndex,
  NearestOffset
};

constexpr bool
HasVectors(Quantity quantity)
{
  return quantity == Quantity::NearestIndex || quantity == Quantity::NearestOffset;
}

/** What to compute: the filters' settings, for any pixel type. */
struct Measurement
{
  Quantity quantity = Quantity::Distance;
  Foreground foreground;
  /** One number an axis. Empty for the image's spacing. */
  std::vector<double> sampling;
  Target to = Target::Foreground;
  Boundary boundary = Boundary::Contour;
  bool insideIsPositive = false;
  bool squared = false;
  double maximumDistance = std::numeric_limits<double>::infinity();
  std::optional<double> emptyValue;
  /** Float32 or Float64. */
  PixelType distanceType = PixelType::Float32;
  std::optional<Backend> backend;
  /** 0 for ITK's default. */
  unsigned int threads = 0;
};

struct Measured
{
  Volume result;
  /** What a preview shows: the result or, for vectors, the distance to where they point. */
  Volume shown;
  Backend backend = Backend::Auto;
};

/** Throws if the back end that is demanded cannot run. */
void
CheckBackend(const Measurement & measurement);

/** The result of measuring an image like `input`, without pixels. */
Volume
ResultHeader(const Volume & input, const Measurement & measurement);

/** The memory that the input, the filter's outputs and the CPU back end's scratch take together. */
double
BytesToMeasure(const Volume & input, const Measurement & measurement, bool forPreview);

/** The distances between neighbours that the measurement uses. */
Triple
SamplingOf(const Geometry & geometry, const Measurement & measurement);

/** Runs the ITK filter that gives the quantity. */
Measured
Measure(const Volume & input, const Measurement & measurement, bool forPreview, Reporter & reporter);
} // namespace gpudistance::app

#endif
