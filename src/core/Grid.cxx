#include "gpudistance/Grid.h"
#include "core/Message.h"
#include "core/Validation.h"
#include "gpudistance/Margin.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace gpudistance
{
namespace
{
/** Files round their directions to five or six digits. A gantry's least tilt, half a degree, gives 9e-3. */
constexpr double LargestCosine = 1e-4;

double
Dot(const std::vector<double> & a, const std::vector<double> & b)
{
  const auto count = static_cast<std::ptrdiff_t>(std::min(a.size(), b.size()));
  return std::inner_product(a.begin(), a.begin() + count, b.begin(), 0.0);
}

/** For each of the patient's three axes, the image's axis that is nearest, with no two the same. */
std::array<int, 3>
NearestAxes(const Directions & directions)
{
  std::array<int, 3> axes{ 0, 1, 2 }, best = axes;
  double closest = 0;
  do
  {
    double closeness = 0;
    for (int k = 0; k < 3; ++k)
      closeness += std::abs(directions[axes[k]][k]);
    best = closeness > closest ? axes : best;
    closest = std::max(closest, closeness);
  } while (std::next_permutation(axes.begin(), axes.end()));
  return best;
}

ResolvedMargins
PlaceSides(const std::vector<double> & sides, const Directions & directions)
{
  for (const std::vector<double> & way : directions)
    if (way.size() != 3 || !std::isnormal(Dot(way, way)))
      throw InvalidArgument(
        Message("an axis has the direction (", Join(way, ", "), "); six margins need one in space"));

  // The coordinates grow to the left, the back and the head.
  const double toLower[] = { sides[1], sides[2], sides[4] }, toHigher[] = { sides[0], sides[3], sides[5] };
  const std::array<int, 3> axes = NearestAxes(directions);
  ResolvedMargins margins{ { std::vector<double>(3), std::vector<double>(3) }, "" };
  double sine = 0;
  for (int k = 0; k < 3; ++k)
  {
    const std::vector<double> & way = directions[axes[k]];
    margins.low[axes[k]] = way[k] < 0 ? toHigher[k] : toLower[k];
    margins.high[axes[k]] = way[k] < 0 ? toLower[k] : toHigher[k];
    sine = std::max(sine, std::hypot(way[(k + 1) % 3], way[(k + 2) % 3]) / std::sqrt(Dot(way, way)));
  }
  if (sine > LargestCosine)
  {
    const double degrees = std::ceil(std::asin(std::min(sine, 1.0)) / std::acos(-1.0) * 1800 - 1e-3) / 10;
    margins.warning = Message(
      "the image is oblique, so each side's margin runs along the nearest voxel axis, up to ", degrees, " degrees off");
  }
  return margins;
}
} // namespace

ResolvedMargins
ResolveMargins(const std::vector<double> & given, const Directions & directions)
{
  CheckMargins(given);
  const std::size_t rank = directions.size();
  if (given.size() == 6 && rank == 3)
    return PlaceSides(given, directions);
  if (given.size() != 1 && given.size() != rank)
    throw InvalidArgument(Message("there are ",
                                  given.size(),
                                  " margins for ",
                                  rank,
                                  " axes; give one, or one for each axis",
                                  rank == 3 ? ", or six for the sides" : ""));
  const std::vector<double> each = given.size() == rank ? given : std::vector<double>(rank, given.front());
  return { { each, each }, "" };
}

std::string
DescribeShear(const Directions & directions)
{
  for (std::size_t a = 0; a < directions.size(); ++a)
    for (std::size_t b = 0; b < a; ++b)
      if (std::abs(Dot(directions[a], directions[b])) >
          LargestCosine * std::sqrt(Dot(directions[a], directions[a]) * Dot(directions[b], directions[b])))
        return Message("the image is sheared (its axes ",
                       b,
                       " and ",
                       a,
                       " are not perpendicular), so distances are approximate; resample it for exact ones");
  return "";
}
} // namespace gpudistance
