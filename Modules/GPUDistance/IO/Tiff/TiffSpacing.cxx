// Finds the spacing and the unit of a TIFF. A file can state them in its description, in any unit, and as a resolution,
// in inches or centimetres. Paint programs use the resolution only to say how large a picture is printed.

#include "IO/Tiff/Tiff.h"
#include "Support/Text.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::app
{
namespace
{
using Writer = TiffDescription::Writer;

/** The pixels per unit along x and y, or 0 if the file does not say. */
using Resolution = std::array<double, 2>;

/** The millimetres in the resolution's unit, for each value of that tag. The last two values are tifffile's own. */
constexpr std::array MillimetresInResolutionUnit{ 0.0, 0.0, 25.4, 10.0, 1.0, 0.001 };

bool
IsForPrinting(const Resolution & dpi)
{
  return std::abs(dpi[0] - dpi[1]) < 0.02 && (dpi[0] <= 1 || (dpi[0] >= 60 && dpi[0] <= 1200));
}

/** Sets the unit, and returns the spacing, from the resolution alone. `millimetres` is the length of its unit. */
Triple
SpacingByResolution(Inspection & inspection, const Resolution & resolution, double millimetres, bool trustsInches)
{
  Geometry & geometry = inspection.header.geometry;
  geometry.unit = 0;
  if (millimetres == 0 || resolution[0] <= 0 || resolution[1] <= 0)
    return { 1, 1, 1 };
  const Resolution dpi{ resolution[0] * 25.4 / millimetres, resolution[1] * 25.4 / millimetres };
  if (millimetres == MillimetresInResolutionUnit[RESUNIT_INCH] && !trustsInches)
  {
    if (!IsForPrinting(dpi))
      inspection.spacingDoubt =
        Message("has {:g} by {:g} dpi, which were taken as a size for printing", dpi[0], dpi[1]);
    return { 1, 1, 1 };
  }

  // The tag can hold only inches and centimetres, so ITK converts millimetres to those. Convert them back.
  geometry.unit = std::min(millimetres, 1.0);
  const Triple spacing{ millimetres / geometry.unit / resolution[0], millimetres / geometry.unit / resolution[1], 1 };
  const auto isNear = [&](double usual) { return std::abs(dpi[0] - usual) + std::abs(dpi[1] - usual) < 0.04; };
  if (constexpr std::array usual{ 72, 96, 144, 150, 300, 600 }; std::any_of(usual.begin(), usual.end(), isNear))
    inspection.spacingDoubt = Message(
      "has {:g} dpi, which programs set by default, so a spacing of {:g} was used", std::round(dpi[0]), spacing[0]);
  return spacing;
}

/** Sets the unit, and returns the spacing, of a file whose description names units. The unit along x is used. */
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
    // ImageJ counts the resolution in the description's unit, unless that is `um` and the tag says centimetres.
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
      inspection.spacingDoubt = Message("has no voxel size along {}, so {:g} was used", AxisNames[axis], spacing[axis]);
  }
  return spacing;
}
} // namespace

void
CalibrateTiff(Inspection & inspection,
              const TiffFile & file,
              std::size_t resolutionUnit,
              const TiffDescription & description)
{
  const Resolution resolution{ file.Get(TIFFTAG_XRESOLUTION, 0.0F), file.Get(TIFFTAG_YRESOLUTION, 0.0F) };
  const double millimetres =
    resolutionUnit < MillimetresInResolutionUnit.size() ? MillimetresInResolutionUnit[resolutionUnit] : 0;
  const bool trustsInches =
    description.writer == Writer::ImageJ || description.writer == Writer::Ome || file.IsWrittenBy("InsightToolkit");
  Triple spacing{};
  if (!description.units[0].empty())
  {
    spacing = SpacingByDescription(inspection, resolution, millimetres, description);
  }
  else
  {
    spacing = SpacingByResolution(inspection, resolution, millimetres, trustsInches);
    const bool isCalibrated = std::abs(spacing[0] - 1) + std::abs(spacing[1] - 1) > 1e-6;
    if (isCalibrated && inspection.header.geometry.size[2] > 1 && !description.voxelSize[2])
      inspection.spacingDoubt +=
        inspection.spacingDoubt.empty() ? "has no voxel size along z, so 1 was used" : ", and 1 along z";
    spacing[2] = description.voxelSize[2].value_or(1);
    // ImageJ takes a resolution without a unit for the pixel size, on the scale of its spacing between slices.
    for (unsigned int axis = 0; axis < 2; ++axis)
      if (description.writer == Writer::ImageJ && millimetres == 0 && resolution[axis] > 0)
        spacing[axis] = 1 / resolution[axis];
  }
  for (unsigned int axis = 0; axis < inspection.header.geometry.dimension; ++axis)
    SetAxis(inspection, axis, WithoutFloatNoise(std::abs(spacing[axis])), Geometry().axes[axis]);
}
} // namespace gpudistance::app
