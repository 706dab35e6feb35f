#include "base/Validation.h"
#include "base/Message.h"
#include "base/Metric.h"

#include <algorithm>
#include <cmath>

namespace gpudistance
{
namespace
{
/** Keeps every count of bytes far inside 64 bits, or inside a smaller address space. */
constexpr double MostVoxels = sizeof(void *) >= 8 ? 0x1p52 : 0x1p27;

/** Within these limits, a double holds the square of a spacing and the square of the ratio of two spacings. */
constexpr double FinestSpacing = 1e-60;
constexpr double CoarsestSpacing = 1e60;

std::string
SizeText(const Extents & size)
{
  return size.empty() ? "no axes" : Join(size, " x ");
}

void
CheckSpacing(double spacing, std::size_t axis)
{
  if (spacing >= FinestSpacing && spacing <= CoarsestSpacing)
    return;
  const std::string remedy =
    std::isfinite(spacing) && spacing > 0
      ? Message("choose units that put the sampling between ", FinestSpacing, " and ", CoarsestSpacing)
      : "give a finite, positive sampling";
  throw InvalidArgument(Message("spacing along ", AxisName(axis), " is ", spacing, "; ", remedy));
}
} // namespace

std::vector<int>
Domain::ActiveAxes() const
{
  std::vector<int> axes;
  for (std::size_t axis = 0; axis < size.size(); ++axis)
    if (measured[axis] && size[axis] > 1)
      axes.push_back(static_cast<int>(axis));
  return axes;
}

bool
Domain::IsSheared() const
{
  return !directions.empty() && gpudistance::IsSheared(directions, ActiveAxes());
}

void
Domain::SetDirections(const Directions & given)
{
  directions = given;
  directions.resize(given.empty() ? 0 : size.size());
}

void
CheckSize(const Extents & size, std::int64_t longestSide)
{
  if (size.empty() || size.size() > MaximumRank)
    throw InvalidArgument(Message("the image has ", size.size(), " axes; it can have 1 to ", MaximumRank));
  double voxels = 1;
  for (std::size_t axis = 0; axis < size.size(); ++axis)
  {
    if (size[axis] < 0 || size[axis] > longestSide)
      throw InvalidArgument(
        Message("the size along ", AxisName(axis), " is ", size[axis], "; it can be 0 to ", longestSide));
    voxels *= static_cast<double>(std::max<std::int64_t>(size[axis], 1));
  }
  if (voxels > MostVoxels)
    throw InvalidArgument(Message("an image of ", SizeText(size), " has more voxels than memory can address"));
}

Domain
CheckDomain(const Extents & size, const std::vector<double> & spacing, const std::vector<int> & batchAxes)
{
  CheckSize(size, MaximumSide);
  const std::size_t rank = size.size();
  if (!spacing.empty() && spacing.size() != rank)
    throw InvalidArgument(Message("the spacing has ", spacing.size(), " numbers for an image with ", rank, " axes"));

  Domain domain{ size, spacing, std::vector<bool>(rank, true) };
  domain.spacing.resize(rank, 1.0);
  for (const int axis : batchAxes)
  {
    if (axis < 0 || static_cast<std::size_t>(axis) >= rank)
      throw InvalidArgument(Message("batch axis ", axis, " is not one of the image's ", rank, " axes"));
    domain.measured[axis] = false;
  }
  if (std::count(domain.measured.begin(), domain.measured.end(), true) == 0)
    throw InvalidArgument("every axis is a batch axis; leave at least one to measure along");
  for (std::size_t axis = 0; axis < rank; ++axis)
    if (domain.measured[axis])
      CheckSpacing(domain.spacing[axis], axis);
  return domain;
}

Layout
CheckView(const ConstView & view, const Extents & size, const char * name)
{
  if (view.size != size)
    throw InvalidArgument(Message("the ", name, "'s size is ", SizeText(view.size), "; it must be ", SizeText(size)));
  if (!view.stride.empty() && view.stride.size() != size.size())
    throw InvalidArgument(Message("the ", name, " has ", view.stride.size(), " strides for ", size.size(), " axes"));
  Layout layout = MakeLayout(view);
  layout.name = name;
  if (layout.count > 0 && view.data == nullptr)
    layout.data = NoPixels();
  if (reinterpret_cast<std::uintptr_t>(view.data) % PixelBytes(view.type) != 0)
    throw InvalidArgument(Message("the ", name, "'s pointer is not aligned for ", PixelTypeName(view.type)));
  return layout;
}

void
CheckReal(const Layout & image, const char * user)
{
  if (IsComplex(image.type))
    throw InvalidArgument(
      Message("the ", image.name, " is ", PixelTypeName(image.type), ", and ", user, " takes only real pixels"));
}

void
CheckLength(double length, const std::string & name)
{
  if (!(length >= 0 && std::isfinite(length)))
    throw InvalidArgument(Message("the ", name, " is ", length, "; give a finite one, of 0 or more"));
}

void
CheckType(const ConstView & view, PixelType type, const char * name)
{
  if (view.type != type)
    throw InvalidArgument(
      Message("the ", name, " is ", PixelTypeName(view.type), "; it must be ", PixelTypeName(type)));
}
} // namespace gpudistance
