// The maps that are not one plain transform: those to the surface, and those on a sheared grid.
#ifndef gpudistance_jobs_distance_Maps_h
#define gpudistance_jobs_distance_Maps_h

#include "geometry/Search.h"
#include "transform/Plan.h"

namespace gpudistance
{
/** Says which voxels of `spec.image` are selected: those of a selection, or else those above a level. */
struct Foreground
{
  Selection selection;
  std::optional<double> level{};

  /** Writes the selected bits. Returns the grey image, which belongs to `workspace`, or one without pixels. */
  GreyImage
  Pack(const Layout & image, const Rows & rows, std::uint32_t * bits, Executor & executor, Workspace & workspace) const;
};

/** Finishes squares that are in units of LastSpacing() into the distance output, with the spec's sign and limit. */
void
DeliverSquares(const TransformSpec & spec,
               const Squares<double> & squares,
               const std::uint32_t * selected,
               const Layout & output,
               const Call & call);

/** Measures to the crossings on a grid without shear. The spec must have an active axis. */
void
RunSurfaceMap(const TransformSpec & spec, const Foreground & foreground, const Layout & output, const Call & call);

/** These run on a sheared grid, whose spec and output have been sorted into `order` by SpatialAxesFirst(). */
void
RunShearedMap(const TransformSpec & spec,
              const AxisOrder & order,
              const Foreground & foreground,
              const Layout & output,
              const Call & call);

void
RunShearedLabelMap(const TransformSpec & spec,
                   const AxisOrder & order,
                   const Selection & foreground,
                   bool blackBorder,
                   const Layout & output,
                   const Call & call);

/** Runs a whole feature transform on a sheared grid. The spec and the outputs are in the caller's order.
 * \param feature Has the start index and the background's bits. */
Report
RunShearedFeatures(TransformSpec spec,
                   const Selection & sites,
                   const std::optional<Layout> & distance,
                   const std::vector<std::pair<Feature, Layout>> & features,
                   const NearestTask & feature,
                   const std::vector<const Layout *> & views,
                   const Context & context);

/** Returns the size of a sheared job's work, as that of a transform which takes as long. */
TransformSize
ShearedSize(const TransformSpec & spec);

/** How an error names a job that takes at most three spatial axes because its grid is sheared. */
constexpr const char * ShearedJob = "a map of a sheared image";
} // namespace gpudistance

#endif
