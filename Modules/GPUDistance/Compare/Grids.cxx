#include "Compare/Grids.h"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
/** Converts a geometry to another unit. The numbers of an image in pixels stay as they are. */
Geometry
Converted(Geometry geometry, double unit)
{
  const double factor = geometry.unit == 0 ? 1 : geometry.unit / unit;
  for (unsigned int axis = 0; axis < geometry.dimension; ++axis)
  {
    geometry.spacing[axis] *= factor;
    geometry.origin[axis] *= factor;
  }
  geometry.unit = unit;
  return geometry;
}

/** Whether a picture (a TIFF, PNG or BMP) states its spacing along an axis. A picture that was saved without a spacing
 * reads as 1 pixel or 1 mm, or along z as 1 of its unit. */
bool
StatesSpacing(const Geometry & picture, unsigned int axis)
{
  // A TIFF rounds what it stores to float32.
  const auto isOne = [](double spacing) { return std::abs(spacing - 1) < 1e-6; };
  const Triple millimetres = Converted(picture, 1).spacing;
  if (axis == 2)
    return !isOne(millimetres[2]) && !isOne(picture.spacing[2]);
  return !isOne(millimetres[0]) || !isOne(millimetres[1]);
}

std::vector<unsigned int>
LongAxesOf(const Geometry & geometry)
{
  std::vector<unsigned int> axes;
  for (unsigned int axis = 0; axis < geometry.dimension; ++axis)
    if (geometry.size[axis] != 1)
      axes.push_back(axis);
  return axes;
}

/** A picture has no position in space, so it takes the other image's geometry, but keeps any spacing that it states
 * itself. `stored` is the picture's geometry as it was read. */
void
BorrowGrid(Segmentation & side, const Geometry & stored, const Geometry & other, const Scoring & scoring)
{
  if (KeepsPlace(FormatOf(side.file).family))
    return;
  const Triple own = Converted(stored, other.unit).spacing;
  side.volume.geometry = other;
  const std::vector<unsigned int> from = LongAxesOf(stored);
  const std::vector<unsigned int> to = LongAxesOf(other);
  for (std::size_t at = 0; at < from.size() && scoring.sampling.empty(); ++at)
    if (StatesSpacing(stored, from[at]))
      side.volume.geometry.spacing[to[at]] = own[from[at]];
    else if (from[at] == 2)
      side.hasBorrowedDepth = own[2] != other.spacing[to[at]];
}

/** A picture must have the same size as the other image, apart from axes of length 1. */
void
CheckPictureSizes(const LoadedCase & loaded)
{
  const auto longSides = [](const Geometry & geometry)
  {
    Extents sides = SizeOf(geometry);
    sides.erase(std::remove(sides.begin(), sides.end(), 1), sides.end());
    return sides;
  };
  const Geometry & first = loaded.reference.volume.geometry;
  const Geometry & second = loaded.prediction.volume.geometry;
  for (const Path & file : { loaded.reference.file, loaded.prediction.file })
    if (const Family family = FormatOf(file).family; !KeepsPlace(family) && longSides(first) != longSides(second))
    {
      const std::string sizes = Message("they have {} and {} voxels", SizeText(first), SizeText(second));
      throw CannotCompare(
        loaded.files,
        Message("{}, and {} cannot say where a crop lies; give them one size", sizes, FamilyName(family)));
    }
}

void
SetPlacements(SurfaceOptions & options, const Volume & reference, const Volume & prediction)
{
  options.referencePlacement = PlacementOf(reference.geometry);
  options.predictionPlacement = PlacementOf(prediction.geometry);
}

Triple
CentreOf(const Geometry & geometry)
{
  Triple centre = geometry.origin;
  for (unsigned int axis = 0; axis < 3; ++axis)
    for (unsigned int part = 0; part < 3; ++part)
      centre[part] +=
        geometry.axes[axis][part] * geometry.spacing[axis] * static_cast<double>(geometry.size[axis] - 1) / 2;
  return centre;
}

/** Rates how well two geometries agree, with 0 if the voxels do not line up. Covering the same box counts for more than
 * having axes that point the same way. */
int
Agreement(const Volume & reference, const Volume & prediction)
{
  SurfaceOptions options;
  SetPlacements(options, reference, prediction);
  try
  {
    ComparedSpacing(ViewOf(reference), ViewOf(prediction), options);
  }
  catch (const InvalidArgument &)
  {
    return 0;
  }
  // Since the voxels line up, the axes and the centres either agree closely or are far from it.
  const Geometry & one = reference.geometry;
  const Geometry & other = prediction.geometry;
  bool runAlike = true;
  Triple apart{};
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    runAlike = runAlike && (one.size[axis] == 1 || Dot(one.axes[axis], other.axes[axis]) > 0.99);
    apart[axis] = CentreOf(one)[axis] - CentreOf(other)[axis];
  }
  const bool coverOneBox = Length(apart) < *std::min_element(one.spacing.begin(), one.spacing.end()) / 4;
  return 1 + (coverOneBox ? 2 : 0) + (runAlike ? 1 : 0);
}

/** The image with each of the geometries that its file gives it. */
std::vector<Volume>
PlacesOf(const Segmentation & side)
{
  std::vector<Volume> places{ side.volume };
  if (side.otherGeometry)
    places.emplace_back(side.volume).geometry = Converted(*side.otherGeometry, side.volume.geometry.unit);
  return places;
}

/** A program that reads a NIfTI file keeps only its qform or only its sform. This chooses the one from which the other
 * image was probably made. */
void
ChoosePlaces(LoadedCase & loaded)
{
  const std::vector<Volume> references = PlacesOf(loaded.reference);
  const std::vector<Volume> predictions = PlacesOf(loaded.prediction);
  int best = 0;
  for (const Volume & reference : references)
    for (const Volume & prediction : predictions)
      if (const int agreement = Agreement(reference, prediction); agreement > best)
      {
        best = agreement;
        loaded.reference.volume = reference;
        loaded.prediction.volume = prediction;
      }
}

} // namespace

Failure
CannotCompare(const CaseFiles & files, const std::string & cause)
{
  return { "cannot compare {} with {}: {}", files.reference, files.prediction, OneLine(cause) };
}

void
ShareGrid(LoadedCase & loaded, const Scoring & scoring, double unit)
{
  CheckPictureSizes(loaded);
  Geometry & first = loaded.reference.volume.geometry;
  Geometry & second = loaded.prediction.volume.geometry;
  const Geometry storedFirst = first;
  const Geometry storedSecond = second;
  const double shared = first.unit != 0 ? first.unit : second.unit;
  first = Converted(first, shared);
  second = Converted(second, shared);
  // Of two pictures, one that states its spacing lends its grid first.
  const bool predictionLends = !StatesSpacing(storedFirst, 0) && StatesSpacing(storedSecond, 0);
  if (predictionLends)
    BorrowGrid(loaded.reference, storedFirst, second, scoring);
  BorrowGrid(loaded.prediction, storedSecond, first, scoring);
  if (!predictionLends)
    BorrowGrid(loaded.reference, storedFirst, second, scoring);
  ChoosePlaces(loaded);

  const Volume & reference = loaded.reference.volume;
  const Volume & prediction = loaded.prediction.volume;
  SetPlacements(loaded.options, reference, prediction);
  std::vector<double> & spacing = loaded.options.sampling;
  try
  {
    spacing = ComparedSpacing(ViewOf(reference), ViewOf(prediction), loaded.options, ContextOf(scoring).names);
  }
  catch (const InvalidArgument & error)
  {
    throw CannotCompare(loaded.files, error.what());
  }

  const double own = UnitOf(first, scoring);
  loaded.unit = own == 0 || unit == 0 ? own : unit;
  if (!scoring.sampling.empty())
    spacing = ViewOf(reference, scoring).spacing;
  else if (shared != 0)
    for (double & step : spacing)
      step *= shared / loaded.unit;
}
} // namespace gpudistance::app
