#include "IO/Nrrd/SegmentationGrid.h"

#include "Support/Errors.h"

#include "itksys/RegularExpression.hxx"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace gpudistance::app
{
namespace
{

/** The index that the file's first voxel has in Slicer. */
constexpr const char * OffsetKey = "Segmentation_ReferenceImageExtentOffset";

/** Two grids line up if no voxel of one is further than this, in voxels, from a voxel of the other. */
constexpr double Misalignment = 0.01;

/** Slicer holds an index in an int. */
constexpr double HighestIndex = 0x1p31;

/** Returns the numbers at the start of a text. Spaces or semicolons separate them. */
template <typename TNumber>
std::vector<TNumber>
NumbersIn(std::string text)
{
  std::replace(text.begin(), text.end(), ';', ' ');
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  std::vector<TNumber> numbers;
  for (TNumber number{}; stream >> number;)
    numbers.push_back(number);
  return numbers;
}

void
UpdateOldLayout(Inspection & inspection)
{
  Geometry & geometry = inspection.header.geometry;
  const std::string text = inspection.fields.extract(OldExtentKey).mapped();
  const std::vector<std::int32_t> extent = NumbersIn<std::int32_t>(text);
  if (extent.size() != 6)
    throw Failure("its {} is \"{}\", and must be six whole numbers; save it again from 3D Slicer", OldExtentKey, text);
  const Index first{ extent[0], extent[2], extent[4] };
  geometry.origin = GeometryOf({ first, first }, geometry).origin;
  inspection.fields.erase(OffsetKey);
  MoveFirstVoxel(inspection.fields, first);
}

/** Parses the reference geometry: the rows of a 4 x 4 matrix from indices to RAS, then each axis's first and last
 * index. */
std::optional<Geometry>
ReferenceGeometryIn(const Fields & fields)
{
  const auto parameters = fields.find("Segmentation_ConversionParameters");
  itksys::RegularExpression parameter("(^|&)Reference image geometry[|]([^|&]*)");
  if (parameters == fields.end() || !parameter.find(parameters->second))
    return std::nullopt;
  const std::vector<double> numbers = NumbersIn<double>(parameter.match(2));
  const auto isIndex = [](double number) { return std::abs(number) <= HighestIndex; };
  if (numbers.size() != 22 || !std::all_of(numbers.begin() + 16, numbers.end(), isIndex))
    return std::nullopt;

  const auto columnInLps = [&](std::size_t at) {
    return Triple{ 0 - numbers[at], 0 - numbers[4 + at], numbers[8 + at] };
  };
  Geometry geometry;
  geometry.origin = columnInLps(3);
  Box extent;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const Triple step = columnInLps(axis);
    const double spacing = geometry.spacing[axis] = Length(step);
    if (!std::isnormal(spacing))
      return std::nullopt;
    geometry.axes[axis] = { step[0] / spacing, step[1] / spacing, step[2] / spacing };
    extent.first[axis] = std::llround(numbers[16 + 2 * axis]);
    extent.last[axis] = std::llround(numbers[17 + 2 * axis]);
  }
  return IsEmpty(extent) ? std::nullopt : std::optional(GeometryOf(extent, geometry));
}

/** Returns the box of the image's indices that `other` covers, if the grids line up. Axes may be flipped or swapped. */
std::optional<Box>
BoxCoveredBy(const Geometry & other, const Geometry & image)
{
  const Triple & origin = other.origin;
  const Triple start =
    StepsAlong(image, { origin[0] - image.origin[0], origin[1] - image.origin[1], origin[2] - image.origin[2] });
  Box box;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    double error = std::abs(start[axis] - std::round(start[axis]));
    double stride = 0;
    double span = 0;
    for (std::size_t own = 0; own < 3; ++own)
    {
      const double step = StepsAlong(image, other.axes[own])[axis] * other.spacing[own];
      const auto side = static_cast<double>(other.size[own]);
      error += std::abs(step - std::round(step)) * side;
      stride += std::abs(std::round(step));
      span += std::round(step) * (side - 1);
    }
    const bool linesUp = error <= Misalignment && stride == 1 && std::abs(start[axis]) <= HighestIndex;
    if (!linesUp)
      return std::nullopt;
    box.first[axis] = std::llround(start[axis] + std::min(span, 0.0));
    box.last[axis] = std::llround(start[axis] + std::max(span, 0.0));
  }
  return box;
}

/** Slicer saves an empty segmentation as one voxel of 0, whose position means nothing. */
bool
IsPlaceholder(const Inspection & inspection)
{
  if (VoxelCount(inspection.header.geometry) != 1)
    return false;
  std::string unused;
  const Volume voxel = ReadVoxels(inspection, unused);
  const auto * bytes = static_cast<const char *>(voxel.pixels.get());
  return std::all_of(bytes, bytes + static_cast<std::size_t>(PixelBytes(voxel)), [](char byte) { return byte == 0; });
}

/** Extends the image to cover its reference geometry too. The new voxels are 0. */
void
Uncrop(Inspection & inspection, const Geometry & reference)
{
  Inspection cropped = inspection;
  Volume & stored = cropped.header;
  if (IsPlaceholder(inspection))
  {
    stored.geometry = GeometryOf({ {}, {} }, reference);
    inspection.fields.erase(OffsetKey);
  }
  const std::optional<Box> covered = BoxCoveredBy(reference, stored.geometry);
  if (!covered)
    return;
  const Box whole = Union(*covered, BoxOf(stored.geometry));
  const Geometry geometry = GeometryOf(whole, stored.geometry);
  if (*std::max_element(geometry.size.begin(), geometry.size.end()) > MaximumSide)
    throw Failure(
      "with its reference geometry it has {} voxels, and a side must be 1 to {}; give it another geometry in 3D Slicer",
      SizeText(geometry),
      MaximumSide);

  inspection.header.geometry = geometry;
  if (geometry.size == stored.geometry.size)
    return;
  MoveFirstVoxel(inspection.fields, whole.first);
  inspection.componentStride = 1;
  inspection.decode = [cropped, whole](Volume & volume, std::string & doubt)
  { volume.pixels = CutOut(ReadVoxels(cropped, doubt), whole).pixels; };
}
} // namespace

void
ApplySegmentationGrid(Inspection & inspection)
{
  if (inspection.fields.count(OldExtentKey) > 0)
    UpdateOldLayout(inspection);
  if (const auto reference = ReferenceGeometryIn(inspection.fields);
      reference && inspection.header.geometry.dimension == 3)
    Uncrop(inspection, *reference);
}

void
MoveFirstVoxel(Fields & fields, const Index & first)
{
  std::vector<std::int32_t> offset = NumbersIn<std::int32_t>(fields[OffsetKey]);
  offset.resize(3);
  fields[OffsetKey] = Message("{} {} {}", offset[0] + first[0], offset[1] + first[1], offset[2] + first[2]);
}
} // namespace gpudistance::app
