// From margins as users give them, by number or by name, to a low and a high margin on each voxel axis.
#include "base/Axes.h"
#include "base/Message.h"
#include "jobs/margin/Groups.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace gpudistance
{
namespace
{
constexpr std::array<std::string_view, 3> AxisNames{ "x", "y", "z" };
constexpr std::array<std::string_view, 6> SideNames{ "left", "right", "anterior", "posterior", "inferior", "superior" };

/** Returns the index of a name in the list, ignoring case, or the list's length if the name is missing. */
template <typename TNames>
std::size_t
PlaceOf(std::string_view name, const TNames & names)
{
  return std::find(names.begin(), names.end(), LowerCase(name)) - names.begin();
}

/** Assigns a different axis of the image to each of the patient's three axes, so that they agree best overall. */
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
  if (directions.size() != 3)
    throw InvalidArgument(
      Message("the image has ", directions.size(), " axes, and anatomical sides need three; give margins by axis"));
  for (const std::vector<double> & way : directions)
    if (way.size() != 3 || !std::isnormal(Dot(way, way)))
      throw InvalidArgument(
        Message("an axis has the direction (", Join(way, ", "), "); anatomical sides need one in space"));

  // The coordinates grow to the left, the back and the head.
  const double toLower[] = { sides[1], sides[2], sides[4] }, toHigher[] = { sides[0], sides[3], sides[5] };
  const std::array<int, 3> axes = NearestAxes(directions);
  ResolvedMargins margins{ std::vector<double>(3), std::vector<double>(3) };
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
ResolveMargins(const std::vector<double> & given, const Directions & directions, const Extents & size)
{
  CheckMargins(given);
  const std::size_t rank = directions.size();
  if (given.size() == SideNames.size() && rank == 3)
    return PlaceSides(given, directions);
  if (given.size() == 1)
    return { std::vector<double>(rank, given.front()), std::vector<double>(rank, given.front()) };
  if (given.size() == rank)
    return { given, given };

  const auto axes = size.size() == rank && !given.empty() ? AxesFor(given.size(), size) : std::nullopt;
  if (!axes)
    throw InvalidArgument(Message("there are ",
                                  given.size(),
                                  " margins for ",
                                  rank,
                                  " axes; give one, or one for each axis",
                                  rank == 3 ? ", or six for the sides" : ""));
  std::vector<double> each(rank);
  for (std::size_t k = 0; k < given.size(); ++k)
    each[(*axes)[k]] = given[k];
  return { each, each };
}

ResolvedMargins
ResolveNamedMargins(const std::map<std::string, double> & given, const Directions & directions)
{
  const bool areSides = !given.empty() && IsSideName(given.begin()->first);
  std::vector<double> margins(areSides ? SideNames.size() : directions.size());
  std::set<std::size_t> named;
  for (const auto & [name, margin] : given)
  {
    const std::size_t axis = PlaceOf(name, AxisNames);
    if (!IsSideName(name) && axis == AxisNames.size())
      throw InvalidArgument(Message("a margin is given for '",
                                    name,
                                    "'; name the axes x, y and z, or the sides left, right, anterior, posterior, "
                                    "inferior and superior"));
    if (IsSideName(name) != areSides)
      throw InvalidArgument("the margins name both axes and sides; give only one kind");
    const std::size_t place = areSides ? PlaceOf(name, SideNames) : axis;
    if (place >= margins.size())
      throw InvalidArgument(Message("a margin is given for ", name, ", and the image has ", margins.size(), " axes"));
    if (!named.insert(place).second)
      throw InvalidArgument(Message("the margin for ", LowerCase(name), " is given twice; give it once"));
    margins[place] = margin;
  }
  CheckMargins(margins);
  return areSides ? PlaceSides(margins, directions) : Margins{ margins, margins };
}

bool
IsSideName(std::string_view name)
{
  return PlaceOf(name, SideNames) < SideNames.size();
}

bool
AgreeOnSides(const Directions & one, const Directions & other)
{
  const std::vector<double> distinct{ 1, 2, 3, 4, 5, 6 };
  const Margins first = PlaceSides(distinct, one), second = PlaceSides(distinct, other);
  return first.low == second.low && first.high == second.high;
}
} // namespace gpudistance
