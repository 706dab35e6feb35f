// A validated call, in the one form that all the entry points share.
#ifndef gpudistance_core_Job_h
#define gpudistance_core_Job_h

#include "core/Layout.h"
#include "core/Selection.h"
#include "core/SiteBits.h"

namespace gpudistance
{
/** The whole image, of which the views may be a piece. */
struct Geometry
{
  Extents size;
  std::vector<double> spacing;
  std::vector<bool> measured;
};

struct Job
{
  Geometry geometry;
  /** The axes to run. Unless they are all of them, the intermediate is read, written, or both. */
  int firstAxis = 0;
  int endAxis = 0;
  bool staged = false;

  MapOptions options;
  Selection selection;
  SiteRule rule = SiteRule::Selected;
  bool insideIsPositive = false;
  /** With the rule OtherKind: each value is a kind of its own. The input must be in the back end's memory. */
  bool perLabel = false;
  /** Whether such a map ends by clearing the background, and by measuring to the outside too. */
  bool clearsBackground = false;
  bool blackBorder = false;
  /** If set, the selected bits, in the back end's memory. The input then gives only the size. */
  std::uint32_t * selectedBits = nullptr;
  /** Keeps the way to each voxel's site, even without an output that needs it. */
  bool tracksNearest = false;
  /** The type that the caller wants the finished distances in. */
  PixelType distanceType = PixelType::Float32;

  Layout input{};
  std::optional<Layout> distance;
  std::optional<Layout> label;
  std::optional<Layout> index;
  std::optional<Layout> offset;
  Extents startIndex;
  std::uint64_t backgroundBits = 0;

  [[nodiscard]] std::vector<const Layout *>
  Views() const
  {
    std::vector<const Layout *> views{ &input };
    for (const auto * output : { &distance, &label, &index, &offset })
      if (output->has_value())
        views.push_back(&**output);
    return views;
  }
};
} // namespace gpudistance

#endif
