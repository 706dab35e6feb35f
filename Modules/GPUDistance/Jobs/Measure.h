#ifndef gpudistance_app_Measure_h
#define gpudistance_app_Measure_h

#include "IO/Format.h"
#include "Jobs/Settings.h"
#include "Support/LabelChoice.h"
#include "Support/Lengths.h"

#include "gpudistance/Distance.h"

namespace gpudistance::app
{
enum class Quantity : std::uint8_t
{
  Distance,
  SignedDistance,
  NearestLabel,
  NearestIndex,
  NearestOffset,
  LabelDistance,
  Margin
};

constexpr bool
HasVectors(Quantity quantity)
{
  return quantity == Quantity::NearestIndex || quantity == Quantity::NearestOffset;
}

constexpr bool
HasLabels(Quantity quantity)
{
  return quantity == Quantity::NearestLabel || quantity == Quantity::Margin;
}

/** Whether each label is an object of its own, and not just a part of the foreground. */
constexpr bool
IsPerLabel(Quantity quantity)
{
  return quantity == Quantity::LabelDistance || quantity == Quantity::Margin;
}

/** The value of `--mm`. Only one of its members has anything. */
struct TypedMargins
{
  /** One for all axes, one an axis, or one a side. */
  std::vector<TypedLength> list;
  /** By the name of an axis or a side. */
  std::map<std::string, TypedLength> ofDirections;
  /** In the order in which they were typed. ChooseLabelsOfMargins() turns names into numbers. */
  std::vector<std::pair<LabelChoice, TypedLength>> ofLabels;
};

/** What to compute, for any pixel type. */
struct Measurement : Settings
{
  Quantity quantity = Quantity::Distance;
  Target to = Target::Foreground;
  Boundary boundary = Boundary::Contour;
  bool insideIsPositive = false;
  bool blackBorder = false;
  bool squared = false;
  double maximumDistance = std::numeric_limits<double>::infinity();
  std::optional<double> emptyValue;
  /** Float32 or Float64. */
  PixelType distanceType = PixelType::Float32;
  TypedMargins margins;
  bool overwrite = false;
  bool shell = false;
  /** Enlarges the output to hold the margin. */
  bool pad = false;
  /** The file that the result goes to. RunJob() sets it. */
  Path output;
  /** Whether that file can hold segments, with their names and overlaps. RunJob() sets it. */
  bool keepsSegments = false;
};

struct Measured
{
  Volume result;
  /** What a preview shows: the result or, for vectors, the distance to where they point. */
  Volume shown;
  Backend backend = Backend::Auto;
};

/** The result of measuring an image like `input`, without pixels. */
Volume
ResultHeader(const Volume & input, const Measurement & measurement);

/** The memory that the input, the outputs and the CPU back end's scratch take together. */
double
BytesToMeasure(const Volume & input, const Measurement & measurement, bool forPreview);

/** Calls the engine, and passes its warnings on. */
Measured
Measure(const Volume & input, const Measurement & measurement, bool forPreview, Reporter & reporter);
} // namespace gpudistance::app

#endif
