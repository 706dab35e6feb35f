#include "Compare/Grids.h"

#include "Support/Lengths.h"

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
  if (KeepsPlace(side.GetFamily()))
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
  for (const Family family : { loaded.reference.GetFamily(), loaded.prediction.GetFamily() })
    if (!KeepsPlace(family) && longSides(first) != longSides(second))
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

/** What RatePlacements() gives at least for two images that cover one box, and for two on the same grid. */
constexpr int OneBox = 3;
constexpr int OneGrid = 4;

int
Rate(const Volume & reference, const Volume & prediction)
{
  SurfaceOptions options;
  SetPlacements(options, reference, prediction);
  return RatePlacements(ViewOf(reference), ViewOf(prediction), options);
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

/** The index along one axis of `fixed` at which a corner of `moving` lies. The bits of `corner` choose its ends. */
double
IndexOfCorner(const Geometry & fixed, unsigned int axis, const Geometry & moving, unsigned int corner)
{
  Triple apart{};
  for (unsigned int part = 0; part < 3; ++part)
  {
    apart[part] = moving.origin[part] - fixed.origin[part];
    for (unsigned int along = 0; along < 3; ++along)
      if ((corner >> along & 1) != 0)
        apart[part] += moving.axes[along][part] * moving.spacing[along] * static_cast<double>(moving.size[along] - 1);
  }
  return StepsAlong(fixed, apart)[axis];
}

/** Where two NIfTI files each have two forms, qforms that line up must not hide a difference between the sforms. */
void
CheckFormsAgree(const LoadedCase & loaded, std::vector<Volume> first, std::vector<Volume> second)
{
  // The qforms come first, and the sforms second.
  if (loaded.reference.isPlacedBySform)
    std::swap(first[0], first[1]);
  if (loaded.prediction.isPlacedBySform)
    std::swap(second[0], second[1]);
  if (Rate(first[0], second[0]) == 0 || Rate(first[1], second[1]) == OneGrid)
    return;
  for (unsigned int corner = 0; corner < 8; ++corner)
    for (unsigned int axis = 0; axis < 3; ++axis)
      if (std::abs(IndexOfCorner(first[0].geometry, axis, second[0].geometry, corner) -
                   IndexOfCorner(first[1].geometry, axis, second[1].geometry, corner)) > 0.05)
        throw CannotCompare(loaded.files,
                            "their qforms, which ITK reads, lay them over each other in another way than their sforms, "
                            "which nibabel reads; copy the right form over the other in each file, or compare voxel by "
                            "voxel with --ignore-geometry");
}

/** A program that reads a NIfTI file keeps only its qform or only its sform. This chooses the one from which the other
 * image was probably made. Two files that every program places by their sforms stay there. */
void
ChoosePlaces(LoadedCase & loaded)
{
  if (loaded.reference.isPlacedBySform && loaded.prediction.isPlacedBySform)
    return;
  const std::vector<Volume> references = PlacesOf(loaded.reference);
  const std::vector<Volume> predictions = PlacesOf(loaded.prediction);
  if (references.size() > 1 && predictions.size() > 1 && !loaded.options.ignoreGeometry)
    CheckFormsAgree(loaded, references, predictions);
  int best = 0;
  for (const Volume & reference : references)
    for (const Volume & prediction : predictions)
      if (const int rating = Rate(reference, prediction); rating > best)
      {
        best = rating;
        loaded.reference.volume = reference;
        loaded.prediction.volume = prediction;
      }
}

/** A file that states no direction, such as a VTK, reads as the identity. It takes the other image's direction if the
 * two then cover one box. Otherwise the identity stands only where the other image bears it out. */
void
BorrowDirection(const LoadedCase & loaded, Segmentation & side, const Segmentation & other)
{
  const Geometry & own = side.volume.geometry;
  const Geometry & lent = other.volume.geometry;
  if (loaded.options.ignoreGeometry || !side.lacksDirection)
    return;
  const bool coversOneBox = Rate(other.volume, side.volume) >= OneBox;
  if (!coversOneBox && own.size == lent.size && own.origin == Triple{})
    return; // It has lost its origin too, which the engine refuses.
  for (const Volume & place : PlacesOf(other))
  {
    Volume turned = side.volume;
    turned.geometry.axes = place.geometry.axes;
    if (Rate(place, turned) >= OneBox)
    {
      side.volume = turned;
      return;
    }
  }
  for (const unsigned int axis : LongAxesOf(lent))
    if (!coversOneBox && lent.axes[axis][axis] < 1 - 1e-6)
      throw CannotCompare(loaded.files,
                          Message("{} {}, and does not cover the other's box in that image's direction; save it with "
                                  "its direction, or compare voxel by voxel with --ignore-geometry",
                                  side.file,
                                  own.whyNoSides));
}
} // namespace

CannotCompare::CannotCompare(const CaseFiles & files, const std::string & cause)
  : Failure("cannot compare {} with {}: {}", files.reference, files.prediction, OneLine(cause))
  , m_Cause(cause)
{
}

bool
AreOnOneGrid(const Volume & one, const Volume & other)
{
  Volume converted = other;
  if (one.geometry.unit != 0)
    converted.geometry = Converted(other.geometry, one.geometry.unit);
  return one.geometry.size == other.geometry.size && Rate(one, converted) == OneGrid;
}

Frame
FrameOf(const LoadedCase & loaded)
{
  const Geometry & compared = loaded.reference.volume.geometry;
  Frame frame{ loaded.unit == InVoxels ? compared : Converted(compared, loaded.unit), {} };
  if (compared.unit == 0)
    std::copy_n(loaded.options.sampling.begin(), compared.dimension, frame.grid.spacing.begin());

  // A picture has taken the other image's axes, whose axes of length 1 may be elsewhere.
  const Geometry & stored = loaded.reference.readers.front().GetHeader().geometry;
  const std::vector<unsigned int> longAxes = LongAxesOf(compared);
  auto next = longAxes.begin();
  for (unsigned int axis = 0; axis < stored.dimension; ++axis)
    if (KeepsPlace(loaded.reference.GetFamily()))
      frame.fileAxes.emplace_back(axis);
    else
      frame.fileAxes.push_back(stored.size[axis] == 1 ? std::nullopt : std::optional(*next++));
  return frame;
}

std::vector<double>
Frame::IndexOf(const double * index) const
{
  std::vector<double> inFile;
  inFile.reserve(fileAxes.size());
  for (const std::optional<unsigned int> & axis : fileAxes)
    inFile.push_back(axis ? index[*axis] : 0);
  return inFile;
}

std::vector<double>
Frame::PointOf(const double * index) const
{
  std::vector<double> point(grid.origin.begin(), grid.origin.begin() + grid.dimension);
  for (unsigned int axis = 0; axis < grid.dimension; ++axis)
    for (unsigned int part = 0; part < grid.dimension; ++part)
      point[part] += index[axis] * grid.spacing[axis] * grid.axes[axis][part];
  return point;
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
  BorrowDirection(loaded, loaded.reference, loaded.prediction);
  BorrowDirection(loaded, loaded.prediction, loaded.reference);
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
  if (CountsVoxels(scoring))
    loaded.unit = InVoxels;
  if (!scoring.sampling.empty())
    spacing = ViewOf(reference, scoring).spacing;
  else if (shared != 0)
    for (double & step : spacing)
      step *= shared / loaded.unit;
}
} // namespace gpudistance::app
