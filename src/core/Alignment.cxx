#include "core/Alignment.h"
#include "core/Layout.h"
#include "core/Message.h"
#include "gpudistance/Error.h"

#include <algorithm>
#include <cmath>
#include <iomanip>

namespace gpudistance
{
namespace
{
using Vector = std::vector<double>;

/** In voxels. */
constexpr double WidestGap = 0.01;

/** Two small images can span a box that no memory holds. That of a whole CT, which crops can span, is below this. */
constexpr double MostVoxelsSpanned = 0x1p28;

/** As a file's float32 was meant, and without -0. */
std::string
Rounded(const Vector & numbers, const char * between)
{
  std::vector<std::string> texts;
  for (const double number : numbers)
    texts.push_back(Message(std::setprecision(7), number + 0.0));
  return Join(texts, between);
}

struct Grid
{
  Grid(const ConstView & view, const Vector & otherSpacing, const std::optional<Placement> & given, const char * name)
    : size(view.size)
    , spacing(view.spacing.empty() ? otherSpacing : view.spacing)
  {
    const std::size_t rank = size.size();
    spacing.resize(rank, 1);
    placement = given.value_or(Placement{ Vector(rank), Directions(rank, Vector(rank)) });
    for (std::size_t axis = 0; axis < rank && !given; ++axis)
      placement.directions[axis][axis] = 1;
    const Directions & directions = placement.directions;
    if (placement.origin.size() != rank || directions.size() != rank ||
        std::any_of(directions.begin(), directions.end(), [&](const Vector & way) { return way.size() != rank; }))
      throw InvalidArgument(Message("the ", name, "'s origin and directions do not fit its ", rank, " axes"));
  }

  [[nodiscard]] Vector
  Step(std::size_t axis) const
  {
    Vector step = placement.directions[axis];
    for (double & part : step)
      part *= spacing[axis];
    return step;
  }

  /** A displacement in voxels, by Gauss-Jordan elimination. Not finite if the axes are not independent. */
  [[nodiscard]] Vector
  InVoxels(const Vector & displacement) const
  {
    const std::size_t rank = size.size();
    std::vector<Vector> rows(rank);
    for (std::size_t axis = 0; axis <= rank; ++axis)
    {
      const Vector column = axis < rank ? Step(axis) : displacement;
      for (std::size_t row = 0; row < rank; ++row)
        rows[row].push_back(column[row]);
    }
    for (std::size_t k = 0; k < rank; ++k)
    {
      for (std::size_t row = k + 1; row < rank; ++row)
        if (std::abs(rows[row][k]) > std::abs(rows[k][k]))
          rows[k].swap(rows[row]);
      for (std::size_t row = 0; row < rank; ++row)
        for (std::size_t column = rank; column > k && row != k; --column)
          rows[row][column] -= rows[row][k] / rows[k][k] * rows[k][column];
    }
    Vector voxels(rank);
    for (std::size_t k = 0; k < rank; ++k)
      voxels[k] = rows[k][rank] / rows[k][k];
    return voxels;
  }

  [[nodiscard]] std::string
  Text() const
  {
    std::vector<std::string> ways;
    for (const Vector & way : placement.directions)
      ways.push_back("(" + Rounded(way, ", ") + ")");
    return Message("size ",
                   Join(size, " x "),
                   ", spacing ",
                   Rounded(spacing, " x "),
                   ", origin (",
                   Rounded(placement.origin, ", "),
                   "), axes ",
                   Join(ways, " "));
  }

  Extents size;
  Vector spacing;
  Placement placement;
};

/** Where the voxels of one grid lie among those of another. */
struct Match
{
  /** For each axis of the fixed grid: the moving one's that runs along it, or -1, and whether it runs the other way. */
  std::vector<int> axis;
  std::vector<bool> flipped;
  /** The index of the moving grid's first voxel. */
  Extents origin;
};

[[noreturn]] void
Refuse(const std::string & cause, const Grid & fixed, const Grid & moving)
{
  throw InvalidArgument(Message(cause, "\n  reference:  ", fixed.Text(), "\n  prediction: ", moving.Text()));
}

Match
MatchGrids(const Grid & fixed, const Grid & moving)
{
  const auto require = [&](bool holds, const char * differing)
  {
    if (!holds)
      Refuse(
        Message("the images' voxels do not line up, for their ", differing, "; resample one onto the other's grid"),
        fixed,
        moving);
  };
  const std::size_t rank = fixed.size.size();
  require(moving.size.size() == rank, "numbers of axes");
  Vector apart = moving.placement.origin;
  for (std::size_t k = 0; k < rank; ++k)
    apart[k] -= fixed.placement.origin[k];

  // The gap to the nearest voxel is linear in the index, so it is widest at two of the corners.
  Match match{ std::vector<int>(rank, -1), std::vector<bool>(rank), {} };
  Vector lowest;
  for (const double at : fixed.InVoxels(apart))
  {
    require(std::abs(at) <= MaximumSide, "origins");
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
    require(match.axis[along] < 0, "directions");
    match.axis[along] = static_cast<int>(axis);
    match.flipped[along] = step[along] < 0;
    step[along] -= std::copysign(1, step[along]);
    for (std::size_t k = 0; k < rank; ++k)
      (step[k] < 0 ? lowest : highest)[k] += step[k] * static_cast<double>(moving.size[axis] - 1);
  }
  for (std::size_t k = 0; k < rank; ++k)
    require(lowest[k] >= -WidestGap && highest[k] <= WidestGap,
            highest[k] - lowest[k] < WidestGap / 2 ? "origins" : "spacings or directions");
  return match;
}

bool
LieFarApart(const Extents & fixed, const Aligned & moved)
{
  double spanned = 1, own = 1, other = 1;
  bool meet = true;
  for (std::size_t k = 0; k < fixed.size(); ++k)
  {
    const std::int64_t first = moved.start[k], end = first + moved.view.size[k];
    spanned *= static_cast<double>(std::max(fixed[k], end) - std::min<std::int64_t>(0, first));
    own *= static_cast<double>(fixed[k]);
    other *= static_cast<double>(end - first);
    meet = meet && first < fixed[k] && end > 0;
  }
  return !meet && spanned > MostVoxelsSpanned + 2 * (own + other);
}
} // namespace

Aligned
AlignPrediction(const ConstView & reference,
                const std::optional<Placement> & referencePlacement,
                const ConstView & prediction,
                const std::optional<Placement> & predictionPlacement)
{
  if (referencePlacement.has_value() != predictionPlacement.has_value())
    throw InvalidArgument("only one of the two images has a placement; give both or neither");
  if (!referencePlacement && reference.size != prediction.size)
    throw InvalidArgument(Message("the reference's size is ",
                                  Join(reference.size, " x "),
                                  ", and the prediction's ",
                                  Join(prediction.size, " x "),
                                  "; without their places in space they must have one size"));
  const Grid fixed(reference, {}, referencePlacement, "reference");
  const Grid moving(prediction, fixed.spacing, predictionPlacement, "prediction");
  const Match match = MatchGrids(fixed, moving);

  const Layout layout = MakeLayout(prediction);
  Aligned aligned{ prediction, match.origin };
  aligned.view.size.assign(fixed.size.size(), layout.count > 0 ? 1 : 0);
  aligned.view.stride.assign(fixed.size.size(), 0);
  for (std::size_t k = 0; k < fixed.size.size() && layout.count > 0; ++k)
  {
    const int axis = match.axis[k];
    if (axis < 0)
      continue;
    aligned.view.size[k] = layout.size[axis];
    aligned.view.stride[k] = match.flipped[k] ? -layout.stride[axis] : layout.stride[axis];
    if (match.flipped[k])
    {
      const std::int64_t toEnd = (layout.size[axis] - 1) * layout.stride[axis];
      aligned.view.data =
        static_cast<const std::byte *>(aligned.view.data) + toEnd * static_cast<std::int64_t>(PixelBytes(layout.type));
      aligned.start[k] -= layout.size[axis] - 1;
    }
  }
  if (LieFarApart(reference.size, aligned))
    Refuse("the images lie far apart; one may have lost its origin", fixed, moving);
  return aligned;
}
} // namespace gpudistance
