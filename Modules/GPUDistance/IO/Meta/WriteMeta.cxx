#include "IO/Formats.h"
#include "Support/Errors.h"

#include "gpudistance/Units.h"
#include "metaImage.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::app
{
namespace
{
/** MetaImage's code for each pixel type, in the order of PixelType. */
constexpr std::array MetaTypes{ MET_UCHAR, MET_CHAR,       MET_USHORT,    MET_SHORT, MET_UINT,
                                MET_INT,   MET_ULONG_LONG, MET_LONG_LONG, MET_FLOAT, MET_DOUBLE };

/** Returns, for each axis, the letter of the patient's side at which it starts. */
std::string
OrientationOf(const Geometry & geometry)
{
  std::string letters;
  for (const Triple & axis : geometry.axes)
  {
    const auto nearest =
      std::max_element(axis.begin(), axis.end(), [](double a, double b) { return std::abs(a) < std::abs(b); });
    letters += (*nearest > 0 ? "RAI" : "LPS")[nearest - axis.begin()];
  }
  return letters;
}

/** Writes `DistanceUnits` as any text, since the library's own field knows only three units. */
class MetaImageWithUnit : public MetaImage
{
public:
  using MetaImage::MetaImage;

  std::string unit;

protected:
  void
  M_SetupWriteFields() override
  {
    MetaImage::M_SetupWriteFields();
    // The last field must be the one that names the data. The library owns and deletes every field.
    MET_FieldRecordType * field = *m_Fields.insert(m_Fields.end() - 1, new MET_FieldRecordType);
    MET_InitWriteField(field, "DistanceUnits", MET_STRING, unit.size(), unit.c_str());
  }
};
} // namespace

void
WriteMeta(const Volume & volume, const std::vector<Path> & files, bool compress)
{
  const Geometry & geometry = volume.geometry;
  const auto axes = static_cast<int>(geometry.dimension);
  const std::vector<int> size(geometry.size.begin(), geometry.size.end());
  MetaImageWithUnit image(axes,
                          size.data(),
                          geometry.spacing.data(),
                          MetaTypes.at(static_cast<std::size_t>(volume.type)),
                          static_cast<int>(volume.components),
                          volume.pixels.get());
  image.SetDoublePrecision(std::numeric_limits<double>::max_digits10);
  image.Position(geometry.origin.data());
  for (int axis = 0; axis < axes; ++axis)
    for (int component = 0; component < axes; ++component)
      image.TransformMatrix(axis, component, geometry.axes[axis][component]);
  if (axes == 3 && geometry.whyNoSides.empty())
    image.AnatomicalOrientation(OrientationOf(geometry).c_str());
  image.unit = geometry.unit == 0 ? "pixel" : UnitName(geometry.unit);
  image.CompressedData(compress);
  image.CompressionLevel(QuickCompression);
  const std::string data = files.size() > 1 ? files.front().filename().string() : "LOCAL";
  if (!image.Write(files.back().string().c_str(), data.c_str()))
    throw Failure("the MetaImage library failed");
}
} // namespace gpudistance::app
