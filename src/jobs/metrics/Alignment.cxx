#include "jobs/metrics/Alignment.h"
#include "base/Message.h"
#include "base/Metric.h"
#include "base/Validation.h"
#include "jobs/metrics/Grid.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

namespace gpudistance
{
namespace
{
using Vector = Grid::Vector;

/** Two grids line up if no voxel centre is off by more than this share of a voxel. */
constexpr double LargestMisalignment = 0.01;

/** Two small images that lie far apart can span a box that no memory holds. Crops of one CT span less than this. */
constexpr double MostVoxelsSpanned = 0x1p28;

/** Where the voxels of a moving grid lie on a fixed one, or else why they do not line up. */
struct Match : GridMatch
{
  /** Empty if the voxels line up. Otherwise it names what differs, such as `origins`, and nothing else is set. */
  std::string differing;
};

[[noreturn]] void
Refuse(const std::string & cause, const Grid & fixed, const Grid & moving)
{
  const std::size_t width = std::max(std::strlen(fixed.name), std::strlen(moving.name)) + 1;
  const auto line = [&](const Grid & grid)
  { return Message("\n  ", grid.name, ":", std::string(width - std::strlen(grid.name), ' '), grid.Text()); };
  throw InvalidArgument(cause + line(fixed) + line(moving));
}

Match
MatchGrids(const Grid & fixed, const Grid & moving)
{
  const std::size_t rank = fixed.size.size();
  const auto mismatch = [](const char * differing) { return Match{ {}, differing }; };
  Vector apart = moving.placement.origin;
  for (std::size_t k = 0; k < rank; ++k)
    apart[k] -= fixed.placement.origin[k];

  // The gap to the nearest voxel is linear in the index, so it is widest at two of the corners.
  Match match{ { std::vector<int>(rank, -1), std::vector<bool>(rank), {} }, "" };
  Vector lowest;
  for (const double at : fixed.InVoxels(apart))
  {
    if (!(std::abs(at) <= MaximumSide))
      return mismatch("origins");
    match.origin.push_back(std::llround(at));
    lowest.push_back(at - std::round(at));
  }
  Vector highest = lowest;
  for (std::size_t axis = 0; axis < rank; ++axis)
  {
    if (moving.size[axis] <= 1)
      continue;
    Vector step = fixed.InVoxels(moving.Step(axis));
    const auto along =
      std::max_element(step.begin(), step.end(), [](double a, double b) { return std::abs(a) < std::abs(b); }) -
      step.begin();
    if (match.axis[along] >= 0)
      return mismatch("directions");
    match.axis[along] = static_cast<int>(axis);
    match.flipped[along] = step[along] < 0;
    step[along] -= std::copysign(1, step[along]);
    for (std::size_t k = 0; k < rank; ++k)
      (step[k] < 0 ? lowest : highest)[k] += step[k] * static_cast<double>(moving.size[axis] - 1);
  }
  for (std::size_t k = 0; k < rank; ++k)
    if (!(lowest[k] >= -LargestMisalignment && highest[k] <= LargestMisalignment))
      return mismatch(highest[k] - lowest[k] < LargestMisalignment / 2 ? "origins" : "spacings or directions");
  return match;
}

/** Returns whether two images do not overlap, and span a box far larger than they are. */
bool
LieFarApart(const Aligned & moved)
{
  const Extents & fixed = moved.reference.size;
  double spanned = 1, own = 1, other = 1;
  bool meet = true;
  for (std::size_t k = 0; k < fixed.size(); ++k)
  {
    const std::int64_t first = moved.start[k], end = first + moved.prediction.size[k];
    spanned *= static_cast<double>(std::max(fixed[k], end) - std::min<std::int64_t>(0, first));
    own *= static_cast<double>(fixed[k]);
    other *= static_cast<double>(end - first);
    meet = meet && first < fixed[k] && end > 0;
  }
  return !meet && spanned > MostVoxelsSpanned + 2 * (own + other);
}

/** Lays the prediction along the reference's axes. */
void
Rearrange(const GridMatch & match, Aligned & aligned)
{
  const Layout layout = MakeLayout(aligned.prediction);
  const std::size_t rank = match.axis.size();
  ConstView & view = aligned.prediction;
  aligned.match = match;
  aligned.start = match.origin;
  view.size.assign(rank, layout.count > 0 ? 1 : 0);
  view.stride.assign(rank, 0);
  int previous = 0;
  for (std::size_t k = 0; k < rank && layout.count > 0; ++k)
  {
    const int axis = match.axis[k];
    if (axis < 0)
      continue;
    aligned.isTurned = aligned.isTurned || match.flipped[k] || axis < previous;
    previous = axis;
    view.size[k] = layout.size[axis];
    view.stride[k] = match.flipped[k] ? -layout.stride[axis] : layout.stride[axis];
    if (!match.flipped[k])
      continue;
    aligned.start[k] -= layout.size[axis] - 1;
    const auto toEnd = (layout.size[axis] - 1) * layout.stride[axis] * static_cast<std::int64_t>(PixelBytes(view.type));
    if (view.data != nullptr)
      view.data = static_cast<const std::byte *>(view.data) + toEnd;
  }
}

/** Pairs the axes that are not of length 1, in their order. Returns nothing unless they have the same lengths. */
std::optional<GridMatch>
MatchSizes(const Extents & fixed, const Extents & moving)
{
  GridMatch match{ std::vector<int>(fixed.size(), -1), std::vector<bool>(fixed.size()), Extents(fixed.size()) };
  const auto isLong = [](std::int64_t side) { return side != 1; };
  auto next = std::find_if(moving.begin(), moving.end(), isLong);
  for (std::size_t k = 0; k < fixed.size(); ++k)
    if (isLong(fixed[k]))
    {
      if (next == moving.end() || *next != fixed[k])
        return std::nullopt;
      match.axis[k] = static_cast<int>(next - moving.begin());
      next = std::find_if(next + 1, moving.end(), isLong);
    }
  return next == moving.end() ? std::optional(match) : std::nullopt;
}

/** Aligns images voxel by voxel, if they have no placements or their placements are to be ignored. */
void
AlignByIndex(Aligned & aligned, const Grid & fixed, const Grid & moving, bool ignoresGeometry)
{
  const std::optional<GridMatch> match = MatchSizes(fixed.size, moving.size);
  if (!match)
    throw InvalidArgument(Message("the ",
                                  fixed.name,
                                  "'s size is ",
                                  Join(fixed.size, " x "),
                                  ", and the ",
                                  moving.name,
                                  "'s ",
                                  Join(moving.size, " x "),
                                  "; without their places in space they must have one size"));
  Grid rearranged = fixed;
  Directions directions(fixed.size.size());
  for (std::size_t k = 0; k < fixed.size.size(); ++k)
    if (const int axis = match->axis[k]; axis >= 0)
    {
      rearranged.spacing[k] = moving.spacing[axis];
      if (static_cast<std::size_t>(axis) < aligned.prediction.directions.size())
        directions[k] = aligned.prediction.directions[axis];
    }

  // A program that drops the geometry leaves the origin 0, and mostly a spacing of 1 on perpendicular axes.
  std::vector<int> axes(fixed.size.size());
  std::iota(axes.begin(), axes.end(), 0);
  const bool isSheared = IsSheared(aligned.directions, axes);
  const bool isPlain =
    !isSheared && std::all_of(fixed.spacing.begin(), fixed.spacing.end(), [](double s) { return s == 1; });
  const bool referenceLostIt = ignoresGeometry && fixed.HasOriginZero() && (isPlain || !moving.HasOriginZero());
  if (aligned.reference.spacing.empty() || (referenceLostIt && !aligned.prediction.spacing.empty()))
  {
    aligned.spacing = rearranged.spacing;
    // A reference that has directions but no spacing keeps its angles.
    if (!aligned.reference.spacing.empty() || !isSheared)
      aligned.directions = directions;
  }
  else if (!ignoresGeometry && !aligned.prediction.spacing.empty() && !MatchGrids(fixed, rearranged).differing.empty())
    Refuse("the images' voxels do not line up, for their spacings; resample one onto the other's grid", fixed, moving);
  Rearrange(*match, aligned);
}

/** Appends axes of length 1 until the view has as many axes as the grid. */
void
Extend(ConstView & view, const Grid & grid)
{
  view.size = grid.size;
  view.spacing = grid.spacing;
  if (!view.stride.empty())
    view.stride.resize(grid.size.size());
}

void
AlignInSpace(Aligned & aligned, const Grid & reference, const Grid & prediction, const OptionNames & names)
{
  Grid fixed = reference, moving = prediction;
  if (aligned.prediction.spacing.empty() && moving.size.size() == fixed.size.size())
    moving.spacing = fixed.spacing;
  if ((fixed.size.size() < moving.size.size() && !fixed.LiftInto(moving)) ||
      (moving.size.size() < fixed.size.size() && !moving.LiftInto(fixed)))
    Refuse("the images have different numbers of axes; give two 2-D images, or two 3-D ones", reference, prediction);
  Extend(aligned.reference, fixed);
  Extend(aligned.prediction, moving);
  aligned.directions = fixed.placement.directions;
  aligned.spacing = fixed.spacing;

  const Match match = MatchGrids(fixed, moving);
  if (match.differing.empty())
    Rearrange(match, aligned);
  const bool coverOneBox = match.differing.empty() && aligned.CoverOneBox();
  const bool haveVoxels = std::count(fixed.size.begin(), fixed.size.end(), 0) == 0;
  if (!coverOneBox && haveVoxels && MatchSizes(fixed.size, moving.size) &&
      (reference.HasOriginZero() || prediction.HasOriginZero()))
    Refuse(Message("the images have one size but lie in different places, and one has the origin 0, so it has probably "
                   "lost its geometry; restore that, or compare voxel by voxel with ",
                   names.ignoreGeometry),
           reference,
           prediction);
  if (!match.differing.empty())
    Refuse(
      Message("the images' voxels do not line up, for their ", match.differing, "; resample one onto the other's grid"),
      reference,
      prediction);
  if (LieFarApart(aligned))
    Refuse("the images lie far apart; one may have lost its origin", reference, prediction);
}
} // namespace

Aligned
Align(const ConstView & reference,
      const ConstView & prediction,
      const SurfaceOptions & options,
      const OptionNames & names,
      const ImageNames & images)
{
  if (options.referencePlacement.has_value() != options.predictionPlacement.has_value())
    throw InvalidArgument("only one of the two images has a placement; give both or neither");
  for (const ConstView * view : { &reference, &prediction })
    CheckDomain(view->size, view->spacing);
  const Grid fixed(reference, options.referencePlacement, images.reference);
  const Grid moving(prediction, options.predictionPlacement, images.prediction);
  Aligned aligned{ reference, prediction, {}, fixed.spacing, reference.directions, images };
  if (options.referencePlacement)
  {
    aligned.directions = fixed.placement.directions;
    aligned.prediction.directions = moving.placement.directions;
  }
  if (options.referencePlacement && !options.ignoreGeometry)
    AlignInSpace(aligned, fixed, moving, names);
  else
    AlignByIndex(aligned, fixed, moving, options.ignoreGeometry);

  if (!options.sampling.empty())
  {
    CheckDomain(reference.size, options.sampling);
    std::copy(options.sampling.begin(), options.sampling.end(), aligned.spacing.begin());
  }
  if (options.ignoresShear)
    aligned.directions.clear();
  return aligned;
}
} // namespace gpudistance
