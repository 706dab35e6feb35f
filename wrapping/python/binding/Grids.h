// What the bindings of the jobs on two label images share.
#ifndef gpudistance_python_Grids_h
#define gpudistance_python_Grids_h

#include "Job.h"
#include "gpudistance/Grid.h"

#include <nanobind/stl/tuple.h>

namespace gpudistance::python
{
/** An image's spacing and directions, which may be empty; and its origin, if it has a place in space. */
using Grid = std::tuple<std::vector<double>, Directions, std::optional<std::vector<double>>>;

/** A 2-D image that lies in 3-D space has one more axis in its grid, along which it is one voxel thick. */
inline ConstView
Place(const Array & image, const Grid & grid, std::optional<Placement> & placement)
{
  ConstView view = image.GetView();
  const auto & [spacing, directions, origin] = grid;
  view.spacing = spacing;
  view.directions = directions;
  view.size.resize(std::max(view.size.size(), view.spacing.size()), 1);
  view.stride.resize(view.size.size());
  if (origin)
    placement = { *origin, directions };
  return view;
}

/** Copies the shared options into a job's `own`. The spacing in `options` is the caller's sampling. */
template <typename TOptions>
void
TakeShared(const CallOptions & options, const ConstView & first, TOptions & own)
{
  own.background = options.background;
  own.batchAxes = options.batchAxes;
  own.sampling = options.spacing;
  if (!own.sampling.empty())
    own.sampling.resize(first.size.size(), 1);
}
} // namespace gpudistance::python

#endif
