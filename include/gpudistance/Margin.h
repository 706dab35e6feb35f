#ifndef gpudistance_Margin_h
#define gpudistance_Margin_h

#include "gpudistance/Context.h"
#include "gpudistance/Error.h"
#include "gpudistance/Grid.h"
#include "gpudistance/Value.h"
#include "gpudistance/View.h"

/** \file
 * Growing and shrinking labels by a distance. docs/margins.md has the definitions. */

namespace gpudistance
{
/** A voxel counts up to the margin times this, since files round their spacing. */
constexpr double MarginSlack = 1 + 1e-5;

/** How far an object's side moves on each axis, x first: the side that faces the low indices, and the other. Positive
 * margins grow and negative ones shrink; one call cannot do both. */
struct Margins
{
  std::vector<double> low;
  std::vector<double> high;
};

struct ResolvedMargins : Margins
{
  /** For the user, if the anatomical sides went to oblique axes. Otherwise empty. */
  std::string warning;
};

/** Takes one margin; one for each of the axes that `directions` has; or for three axes, six: left, right, anterior,
 * posterior, inferior and superior, each of which goes to the nearest axis. */
GPUDISTANCE_EXPORT ResolvedMargins
ResolveMargins(const std::vector<double> & given, const Directions & directions);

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
};

/** The output has the input's type and size, and must not overlap it. A float image must hold whole numbers, and the
 * call waits for the GPU to check that. */
GPUDISTANCE_EXPORT Report
Margin(const ConstView & input, const View & output, const MarginOptions & options, const Context & = {});
} // namespace gpudistance

#endif
