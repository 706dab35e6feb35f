#include "Compare/Grids.h"

#include "Support/Errors.h"
#include "Support/Text.h"

namespace gpudistance::app
{
namespace
{
/** The plane of an image that is one voxel thick. */
struct Slice
{
  unsigned int thinAxis = 2;
  std::array<unsigned int, 2> axes{ 0, 1 };
  Triple normal{};
};

std::optional<Slice>
SliceOf(const Geometry & geometry)
{
  const std::optional<unsigned int> thin = geometry.dimension == 2 ? 2 : ThinAxisOf(geometry);
  if (!thin)
    return std::nullopt;
  const std::array<unsigned int, 2> axes{ *thin == 0 ? 1U : 0U, *thin == 2 ? 1U : 2U };
  return Slice{ *thin, axes, Normal(geometry.axes[axes[0]], geometry.axes[axes[1]]) };
}

bool
AreParallel(const Triple & a, const Triple & b)
{
  return std::abs(Dot(a, b)) > 1 - 1e-10;
}

/** The directions that a slice's 2-D coordinates run in: x and y where it can, as a 2-D file of it would have. */
std::array<Triple, 2>
BasisOf(const Geometry & geometry, const Slice & slice)
{
  const Geometry plain;
  if (AreParallel(slice.normal, plain.axes[2]))
    return { plain.axes[0], plain.axes[1] };
  const Triple & first = geometry.axes[slice.axes[0]];
  return { first, Normal(slice.normal, first) };
}

Geometry
InPlane(const Geometry & geometry, const Slice & slice, const std::array<Triple, 2> & basis)
{
  Geometry flat;
  flat.dimension = 2;
  for (unsigned int axis = 0; axis < 2; ++axis)
  {
    const unsigned int own = slice.axes[axis];
    flat.size[axis] = geometry.size[own];
    flat.spacing[axis] = geometry.spacing[own];
    flat.origin[axis] = Dot(geometry.origin, basis[axis]);
    flat.axes[axis] = { Dot(geometry.axes[own], basis[0]), Dot(geometry.axes[own], basis[1]), 0 };
  }
  return flat;
}

/** In 3-D every voxel of a single slice would be on the surface. Slices of different planes stay as they are. */
void
FlattenSlices(Geometry & first, Geometry & second, std::vector<double> & sampling)
{
  const std::optional<Slice> one = SliceOf(first);
  const std::optional<Slice> other = SliceOf(second);
  if (!one || !other)
    return;
  const bool areSolid = first.dimension == 3 && second.dimension == 3;
  const double gap = std::abs(Dot(first.origin, one->normal) - Dot(second.origin, one->normal));
  if (areSolid && !(AreParallel(one->normal, other->normal) && gap <= first.spacing[one->thinAxis] / 100))
    return;

  if (sampling.size() == 3)
    sampling.erase(sampling.begin() + one->thinAxis);
  const std::array<Triple, 2> basis = BasisOf(first, *one);
  second = InPlane(second, *other, areSolid ? basis : BasisOf(second, *other));
  first = InPlane(first, *one, basis);
}

/** Gives an image whose format keeps no place in space what it lacks of the other's grid, which has the same size. */
void
BorrowGrid(Segmentation & side, const Geometry & other, const Scoring & scoring)
{
  if (KeepsPlace(FormatOf(side.file).family))
    return;
  // A file without a resolution reads as 1 by 1, and a TIFF rounds what it stores to float32.
  const auto isOne = [](double spacing) { return std::abs(spacing - 1) < 1e-6; };
  Geometry & geometry = side.volume.geometry;
  const Triple own = geometry.spacing;
  geometry = other;
  if (!scoring.sampling.empty())
    return;
  if (!isOne(own[0]) || !isOne(own[1]))
    geometry.spacing = { own[0], own[1], other.spacing[2] };
  if (!isOne(own[2]))
    geometry.spacing[2] = own[2];
}
} // namespace

std::string
CannotCompare(const CaseFiles & files)
{
  return Text("cannot compare ", files.reference, " with ", files.prediction, ": ");
}

void
ShareGrid(LoadedCase & loaded, const Scoring & scoring)
{
  Geometry & first = loaded.reference.volume.geometry;
  Geometry & second = loaded.prediction.volume.geometry;
  const std::string sizes =
    Text(CannotCompare(loaded.files), "they have ", SizeText(first), " and ", SizeText(second), " voxels");
  loaded.options.sampling = GivenSampling(first, scoring);
  FlattenSlices(first, second, loaded.options.sampling);
  if (first.dimension != second.dimension)
    throw Failure(sizes + "; give two 2-D images, or two 3-D ones");
  for (const Path & file : { loaded.reference.file, loaded.prediction.file })
    if (const Family family = FormatOf(file).family; !KeepsPlace(family) && first.size != second.size)
      throw Failure(Text(sizes, ", and ", FamilyName(family), " cannot say where a crop lies; give them one size"));

  BorrowGrid(loaded.prediction, first, scoring);
  BorrowGrid(loaded.reference, second, scoring);
  loaded.options.referencePlacement = PlacementOf(first);
  loaded.options.predictionPlacement = PlacementOf(second);
}
} // namespace gpudistance::app
