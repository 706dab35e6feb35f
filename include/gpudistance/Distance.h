#ifndef gpudistance_Distance_h
#define gpudistance_Distance_h

#include "gpudistance/Context.h"
#include "gpudistance/Error.h"
#include "gpudistance/Value.h"
#include "gpudistance/View.h"

#include <limits>

/** \file
 * Exact Euclidean distance maps and feature transforms.
 *
 * With equal spacing `s` the squared distance in voxels `n` is found as an exact integer, and the result in the type
 * `T` is `sqrt(T(n)) * T(s)`, or `T(n) * T(s * s)`, with the same bits from both back ends. With unequal spacing the
 * relative error is at most 1e-6 in float32 and 1e-14 in float64. An integer or float16 output gets the float64 value,
 * as Convert() casts it. Outputs have the input's size, may have any strides, and must not overlap it or each other. */

namespace gpudistance
{
/** Which voxels an unsigned distance runs to. */
enum class Target : std::uint8_t
{
  Foreground,
  Background
};

/** Where a signed distance changes its sign. */
enum class Boundary : std::uint8_t
{
  /** On the foreground voxels that touch the background by a face, an edge or a corner. They are 0. */
  Contour,
  /** Between the voxels: distance to the foreground minus distance to the background. Never 0. */
  Between
};

GPUDISTANCE_EXPORT std::ostream &
operator<<(std::ostream & stream, Target target);
GPUDISTANCE_EXPORT std::ostream &
operator<<(std::ostream & stream, Boundary boundary);

/** What every distance map can be told. */
struct MapOptions
{
  /** Every other value, NaN too, is foreground. An integer image must hold it; for a float image it is rounded. */
  Value background = 0;
  /** If there are any, these values together are the foreground instead. */
  std::vector<Value> labels;
  /** Axes that are not measured along: each index on them is an image of its own. */
  std::vector<int> batchAxes;
  bool squared = false;
  /** Distances are clipped to it before they are squared or signed, infinite ones too. */
  double maximumDistance = std::numeric_limits<double>::infinity();
  /** Written as it is, in place of the infinities, where an image has no site. */
  std::optional<double> emptyValue;
};

struct DistanceOptions : MapOptions
{
  Target to = Target::Foreground;
};

struct SignedDistanceOptions : MapOptions
{
  Boundary boundary = Boundary::Contour;
  bool insideIsPositive = false;
};

struct LabelDistanceOptions : MapOptions
{
  /** Whether the outside of the image counts as background. An axis of length 1 has no such border. */
  bool blackBorder = false;
};

/** The outputs of a feature transform. Those that are left unset are not computed. */
struct Features
{
  std::optional<View> distance;
  /** The nearest site's value, in the input's type. The background value where there is no site. */
  std::optional<View> label;
  /** The nearest site's index, or -1 on every axis where there is none; plus `startIndex`. Int32 or Int64.
   * Its axis 0 holds one component for each measured axis, and the input's axes follow. */
  std::optional<View> index;
  /** The nearest site's index minus the voxel's, laid out like `index`. */
  std::optional<View> offset;
  /** The index of the input's first voxel, one number for each of its axes. Empty for 0. */
  Extents startIndex;
};

/** Each voxel's distance to the nearest site. */
GPUDISTANCE_EXPORT Report
Distance(const ConstView & input, const View & output, const DistanceOptions & = {}, const Context & = {});

/** Each voxel's distance to the foreground's boundary, negative inside. The output's type must be signed. */
GPUDISTANCE_EXPORT Report
SignedDistance(const ConstView & input, const View & output, const SignedDistanceOptions & = {}, const Context & = {});

/** Each foreground voxel's distance to the nearest voxel of another value, and 0 elsewhere. A float image must hold
 * labels, as Labels.h defines them, and the call waits for the GPU to check that. */
GPUDISTANCE_EXPORT Report
LabelDistance(const ConstView & input, const View & output, const LabelDistanceOptions & = {}, const Context & = {});

/** Each voxel's nearest site. With equal spacing, ties go to the site with the lowest linear index. */
GPUDISTANCE_EXPORT Report
FeatureTransform(const ConstView & input, const Features & outputs, const DistanceOptions & = {}, const Context & = {});
} // namespace gpudistance

#endif
