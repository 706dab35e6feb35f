#ifndef gpudistance_Margin_h
#define gpudistance_Margin_h

#include "gpudistance/Context.h"
#include "gpudistance/Error.h"
#include "gpudistance/Grid.h"
#include "gpudistance/Value.h"
#include "gpudistance/View.h"

#include <map>

/** \file
 * Growing and shrinking labels by a distance. docs/margins.md has the definitions. */

namespace gpudistance
{
/** A margin or a tolerance holds up to its value times this, since files round their spacing. */
constexpr double MarginSlack = 1 + 1e-5;

/** How far an object's side moves on each axis, x first: the side that faces the low indices, and the other. Positive
 * margins grow and negative ones shrink; one call cannot do both. */
struct Margins
{
  std::vector<double> low;
  std::vector<double> high;
  /** Set by ResolveMargins() if the anatomical sides went to oblique axes. Margin() passes it on in its report. */
  std::string warning{};
};

using ResolvedMargins = Margins;

/** Takes one margin; one for each of the axes that `directions` has; or for three axes, six: left, right, anterior,
 * posterior, inferior and superior, each of which goes to the nearest axis. Given the image's `size`, a list may leave
 * out axes of length 1, as AxesFor() describes. */
GPUDISTANCE_EXPORT ResolvedMargins
ResolveMargins(const std::vector<double> & given, const Directions & directions, const Extents & size = {});

/** Takes margins by the name of a voxel axis (`x`, `y`, `z`), or for three axes by the name of a side (`left`, `right`,
 * `anterior`, `posterior`, `inferior`, `superior`), in any case. Axes and sides cannot be mixed. One that is left out
 * gets 0. */
GPUDISTANCE_EXPORT ResolvedMargins
ResolveNamedMargins(const std::map<std::string, double> & given, const Directions & directions);

/** Whether the name is that of an anatomical side, which only an image of known orientation has. */
GPUDISTANCE_EXPORT bool
IsSideName(std::string_view name);

/** Whether two orientations of a 3-D image, such as a NIfTI file's qform and sform, put each side in the same place. */
GPUDISTANCE_EXPORT bool
AgreeOnSides(const Directions & one, const Directions & other);

struct LabelMargins
{
  Value label = 0;
  Margins margins;
};

struct MarginOptions
{
  Margins margins;
  Value background = 0;
  /** The labels that grow or shrink. Empty for all. */
  std::vector<Value> labels;
  /** Axes whose margins are ignored: each index on them is an image of its own. */
  std::vector<int> batchAxes;
  /** Whether they also grow over the other labels. */
  bool overwrite = false;
  /** Keeps of them only the band between the old edge and the new. */
  bool shell = false;
  /** If there are any, these labels move, each by its own margins, and `margins` and `labels` must be empty. Where they
   * meet, the nearest in units of its own margin wins. A tie between different margins goes to those listed first. */
  std::vector<LabelMargins> labelMargins{};
  /** Without this or `batchAxes`, an image is refused if more than three axes are left once the axes of length 1 at
   * either end are dropped. Such an image is far more often a batch or a time series than a 4-D object. */
  bool allAxesAreSpatial = false;
  /** What the warnings call each axis. Empty for x, y and z. */
  std::vector<std::string> axisNames{};
};

/** The output has the input's type and size, and must not overlap it. A float image must hold labels, as Labels.h
 * defines them, and the call waits for the GPU to check that. The report warns of each axis whose spacing is too coarse
 * for its margin and, for an input on the host, of a margin that the image's edge cuts off. */
GPUDISTANCE_EXPORT Report
Margin(const ConstView & input, const View & output, const MarginOptions & options, const Context & = {});

/** A number of voxels before the first, and after the last, on each axis. */
struct Padding
{
  Extents low;
  Extents high;
};

/** The least padding with which the image holds all that Margin() would grow. The call waits for the GPU. */
GPUDISTANCE_EXPORT Padding
PaddingForMargin(const ConstView & input, const MarginOptions & options, const Context & = {});
} // namespace gpudistance

#endif
