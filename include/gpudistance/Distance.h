#ifndef gpudistance_Distance_h
#define gpudistance_Distance_h

#include "gpudistance/Context.h"
#include "gpudistance/Error.h"
#include "gpudistance/Value.h"
#include "gpudistance/View.h"

#include <limits>

/** \file
 * Exact Euclidean distance maps and feature transforms. A site, also called a feature voxel, is a voxel that distances
 * are measured to. Distances run between voxel centres, in the unit of the input's spacing.
 *
 * With equal spacing `s` the squared distance in voxels `n` is found as an exact integer, and the result in the type
 * `T` is `sqrt(T(n)) * T(s)`, or squared `T(n) * T(s * s)`, with the same bits from both back ends. With unequal
 * spacing the relative error is at most 1e-6 in float32 and 1e-14 in float64. An integer or float16 output gets the
 * float64 value, as Convert() casts it.
 *
 * Outputs have the input's size and may have any strides. They must not overlap the input or each other. Each function
 * may throw the exceptions in Error.h. */

namespace gpudistance
{
/** Which voxels are the sites of an unsigned distance map. */
enum class Target : std::uint8_t
{
  Foreground,
  Background
};

/** Where a signed distance changes its sign. */
enum class Boundary : std::uint8_t
{
  /** On the foreground voxels that touch the background by a face, an edge or a corner. Their distance is 0. */
  Contour,
  /** Between the foreground and the background. The result is the distance to the foreground minus the distance to the
   * background, so no voxel lies on the boundary. */
  Between,
  /** On the crossings. A crossing lies between two voxels that share a face, if one of them is foreground and the other
   * is not: half-way in a mask, and by linear interpolation in a grey image at a level. The result is the distance to
   * the nearest crossing. Even with equal spacing, it has the small rounding error of a map with unequal spacing. */
  Surface
};

GPUDISTANCE_EXPORT std::ostream &
operator<<(std::ostream & stream, Target target);
GPUDISTANCE_EXPORT std::ostream &
operator<<(std::ostream & stream, Boundary boundary);

/** The options that all distance maps share. */
struct MapOptions
{
  /** The value of the background. Every other value, including NaN, is foreground. An integer image's type must be able
   * to hold this value. For a float image the value is rounded to the image's type. */
  Value background = 0;
  /** If this list is not empty, the foreground is the voxels that have one of these values. */
  std::vector<Value> labels;
  /** Axes that distances do not run along. Each index on these axes is treated as a separate image. */
  std::vector<int> batchAxes;
  /** Whether to write squared distances. */
  bool squared = false;
  /** Larger distances, including infinite ones, are clipped to this value before they are squared or given a sign. */
  double maximumDistance = std::numeric_limits<double>::infinity();
  /** The value to write instead of infinity in an image that has no site. It is not clipped, squared or negated. */
  std::optional<double> emptyValue;
};

/** The options of Distance() and FeatureTransform(). */
struct DistanceOptions : MapOptions
{
  /** Which voxels the distances are measured to. */
  Target to = Target::Foreground;
};

/** The options of SignedDistance(). */
struct SignedDistanceOptions : MapOptions
{
  /** Where the distance changes its sign. */
  Boundary boundary = Boundary::Contour;
  /** Whether distances are positive inside the foreground and negative outside. */
  bool insideIsPositive = false;
  /** If this is set, the input is a grey image, and its foreground is the values above this level. NaN is outside, and
   * a crossing beside NaN or infinity lies half-way. `labels` must then be empty, and `background` is not used. */
  std::optional<double> level{};
};

/** The options of LabelDistance(). */
struct LabelDistanceOptions : MapOptions
{
  /** Whether the outside of the image counts as background. An axis of length 1 has no such border. */
  bool blackBorder = false;
};

/** The outputs of a feature transform. Set the views that you want; the others are not computed. */
struct Features
{
  /** The distance to the nearest site, as Distance() computes it. */
  std::optional<View> distance;
  /** The nearest site's value, in the input's type. In an image without a site, this is the background value. */
  std::optional<View> label;
  /** The nearest site's index plus `startIndex`, as Int32 or Int64. In an image without a site, the index is one before
   * the first voxel on every axis. Axis 0 of this view has one component for each axis that is not a batch axis, and
   * the input's axes follow. */
  std::optional<View> index;
  /** The nearest site's index minus the voxel's, laid out like `index`. */
  std::optional<View> offset;
  /** The index of the input's first voxel, with one number for each axis. An empty list means 0 on every axis. */
  Extents startIndex;
};

/** Computes each voxel's distance to the nearest foreground voxel or, on request, to the nearest background voxel.
 *
 * \code
 * const std::uint8_t mask[] = { 0, 0, 1, 0 };
 * float map[4];
 * Distance(ConstView(mask, { 4 }), View(map, { 4 })); // map is 2 1 0 1
 * \endcode
 *
 * \param input An image of any real type.
 * \param output Receives the distances, in any real type.
 * \param options Which voxels are the sites, and how the distances are written.
 * \param context Where and how the call runs.
 * \return The back end that ran, the memory that it used, and any warnings. */
GPUDISTANCE_EXPORT Report
Distance(const ConstView & input,
         const View & output,
         const DistanceOptions & options = {},
         const Context & context = {});

/** Computes each voxel's distance to the boundary of the foreground. By default, distances inside are negative.
 *
 * \code
 * const std::uint8_t mask[] = { 0, 1, 1, 1, 0 };
 * float map[5];
 * SignedDistance(ConstView(mask, { 5 }), View(map, { 5 })); // map is 1 0 -1 0 1
 * \endcode
 *
 * \param input An image of any real type.
 * \param output Receives the distances, in a float or signed integer type.
 * \param options Which voxels are the foreground, where its boundary lies, and how the distances are written.
 * \param context Where and how the call runs.
 * \return The back end that ran, the memory that it used, and any warnings. */
GPUDISTANCE_EXPORT Report
SignedDistance(const ConstView & input,
               const View & output,
               const SignedDistanceOptions & options = {},
               const Context & context = {});

/** Computes each foreground voxel's distance to the nearest voxel of another value. Background voxels get 0.
 *
 * \code
 * const std::uint8_t labels[] = { 0, 1, 1, 1, 2, 2 };
 * float map[6];
 * LabelDistance(ConstView(labels, { 6 }), View(map, { 6 })); // map is 0 1 2 1 1 2
 * \endcode
 *
 * \param input A label image. A float image must hold labels as Labels.h defines them, and the call waits for the GPU
 *   to check its values.
 * \param output Receives the distances, in any real type.
 * \param options Which voxels are the foreground, whether the image's edge counts, and how the distances are written.
 * \param context Where and how the call runs.
 * \return The back end that ran, the memory that it used, and any warnings. */
GPUDISTANCE_EXPORT Report
LabelDistance(const ConstView & input,
              const View & output,
              const LabelDistanceOptions & options = {},
              const Context & context = {});

/** Finds each voxel's nearest site. With equal spacing, a tie goes to the site with the lowest linear index.
 *
 * \code
 * const std::uint8_t seeds[] = { 7, 0, 0, 0, 9 };
 * std::uint8_t nearest[5];
 * Features outputs;
 * outputs.label = View(nearest, { 5 });
 * FeatureTransform(ConstView(seeds, { 5 }), outputs); // nearest is 7 7 7 9 9
 * \endcode
 *
 * \param input An image of any real type.
 * \param outputs The views to write. At least one must be set.
 * \param options Which voxels are the sites, and how the distances are written.
 * \param context Where and how the call runs.
 * \return The back end that ran, the memory that it used, and any warnings. */
GPUDISTANCE_EXPORT Report
FeatureTransform(const ConstView & input,
                 const Features & outputs,
                 const DistanceOptions & options = {},
                 const Context & context = {});
} // namespace gpudistance

#endif
