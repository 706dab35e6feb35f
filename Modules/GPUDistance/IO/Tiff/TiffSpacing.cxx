#include "IO/Tiff/Tiff.h"
#include "Support/Text.h"

#include <algorithm>
#include <cmath>

// A TIFF can state the size of its pixels in its description, in any unit, and as a resolution, in inches or
// centimetres. Paint programs use the resolution to say how large a picture is printed.

namespace gpudistance::app
{
namespace
{
using Writer = TiffDescription::Writer;

/** Pixels in a unit along x and y, or 0 where the file does not say. */
using Resolution = std::array<double, 2>;

/** By the codes of the resolution's unit. The last two are tifffile's own. */
constexpr std::array MillimetresInResolutionUnit{ 0.0, 0.0, 25.4, 10.0, 1.0, 0.001 };

bool
IsForPrinting(const Resolution & dpi)
{
  return std::abs(dpi[0] - dpi[1]) < 0.02 && (dpi[0] <= 1 || (dpi[0] >= 60 && dpi[0] <= 1200));
}

/** Sets the unit, and returns the spacing, of a file whose description names no unit. */
Triple
SpacingByResolution(Inspection & inspection, const Resolution & resolution, double millimetres, bool inchesCount)
{
  Geometry & geometry = inspection.header.geometry;
  geometry.unit = 0;
  if (millimetres == 0 || resolution[0] <= 0 || resolution[1] <= 0)
    return { 1, 1, 1 };
  const Resolution dpi{ resolution[0] * 25.4 / millimetres, resolution[1] * 25.4 / millimetres };
  if (millimetres == MillimetresInResolutionUnit[RESUNIT_INCH] && !inchesCount)
  {
    if (!IsForPrinting(dpi))
      inspection.spacingDoubt = Text("has ", dpi[0], " by ", dpi[1], " dpi, which were taken as a size for printing");
    return { 1, 1, 1 };
  }

  // Inches and centimetres are only how the field stores a spacing: ITK puts millimetres in, and takes them out again.
  geometry.unit = std::min(millimetres, 1.0);
  const Triple spacing{ millimetres / geometry.unit / resolution[0], millimetres / geometry.unit / resolution[1], 1 };
  const auto isNear = [&](double usual) { return std::abs(dpi[0] - usual) + std::abs(dpi[1] - usual) < 0.04; };
  if (constexpr std::array usual{ 72, 96, 144, 150, 300, 600 }; std::any_of(usual.begin(), usual.end(), isNear))
    inspection.spacingDoubt = Text(
      "has ", std::round(dpi[0]), " dpi, which programs set by default, so a spacing of ", spacing[0], " was used");
  return spacing;
}

Triple
SpacingWithoutUnit(Inspection & inspection,
                   const Resolution & resolution,
                   double millimetres,
                   bool inchesCount,
                   const TiffDescription & description)
{
  Triple spacing = SpacingByResolution(inspection, resolution, millimetres, inchesCount);
  const Geometry & geometry = inspection.header.geometry;
  const bool isCalibrated = std::abs(spacing[0] - 1) + std::abs(spacing[1] - 1) > 1e-6;
  if (isCalibrated && geometry.size[2] > 1 && !description.voxelSize[2])
    inspection.spacingDoubt +=
      inspection.spacingDoubt.empty() ? "has no voxel size along z, so 1 was used" : ", and 1 along z";
  spacing[2] = description.voxelSize[2].value_or(1);
  // ImageJ takes a resolution without a unit for the pixel size, on the scale of its spacing between slices.
  for (unsigned int axis = 0; axis < 2; ++axis)
    if (description.writer == Writer::ImageJ && millimetres == 0 && resolution[axis] > 0)
      spacing[axis] = 1 / resolution[axis];
  return spacing;
}

/** Sets the unit, which is that along x, and returns the spacing. */
Triple
SpacingByDescription(Inspection & inspection,
                     const Resolution & resolution,
                     double millimetres,
                     const TiffDescription & description)
{
  Geometry & geometry = inspection.header.geometry;
  const double stated = UnitOf(description.units[0], inspection);
  geometry.unit = stated;
  std::array<std::optional<double>, 3> size = description.voxelSize;
  if (description.writer == Writer::ImageJ)
  {
    inspection.stored.isCalibratedForImageJ = true;
    if (stated == millimetres) // The description only repeats the resolution's unit.
      geometry.unit = std::min(stated, 1.0);
    // ImageJ counts the resolution in its own unit, with one exception.
    const double length = millimetres == 10 && description.units[0] == "um" ? 1e4 : 1;
    size = { resolution[0] > 0 ? length / resolution[0] : 1,
             resolution[1] > 0 ? length / resolution[1] : 1,
             size[2].value_or(1) };
  }

  Triple spacing{};
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const double own = size[axis] ? UnitOf(description.units[axis], inspection) : stated;
    spacing[axis] = size[axis].value_or(1) * (own == 0 || stated == 0 ? 1 : own / geometry.unit);
    if (!size[axis] && geometry.size[axis] > 1)
      inspection.spacingDoubt = Text("has no voxel size along ", AxisNames[axis], ", so ", spacing[axis], " was used");
  }
  return spacing;
}
} // namespace

void
CalibrateTiff(Inspection & inspection,
              const TiffFile & file,
              std::uint64_t resolutionUnit,
              const TiffDescription & description)
{
  const Resolution resolution{ file.Get(TIFFTAG_XRESOLUTION, 0.0F), file.Get(TIFFTAG_YRESOLUTION, 0.0F) };
  const double millimetres =
    resolutionUnit < MillimetresInResolutionUnit.size() ? MillimetresInResolutionUnit[resolutionUnit] : 0;
  const bool inchesCount =
    description.writer == Writer::ImageJ || description.writer == Writer::Ome || IsWrittenBy(file, "InsightToolkit");
  const Triple spacing = description.units[0].empty()
                           ? SpacingWithoutUnit(inspection, resolution, millimetres, inchesCount, description)
                           : SpacingByDescription(inspection, resolution, millimetres, description);
  for (unsigned int axis = 0; axis < inspection.header.geometry.dimension; ++axis)
    SetAxis(inspection, axis, WithoutFloatNoise(std::abs(spacing[axis])), Geometry().axes[axis]);
}
} // namespace gpudistance::app
