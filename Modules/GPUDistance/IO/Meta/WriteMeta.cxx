#include "IO/Writers.h"

#include "metaImage.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::app
{
namespace
{
MET_ValueEnumType
MetaTypeOf(PixelType type)
{
  constexpr std::array<std::pair<PixelType, MET_ValueEnumType>, 9> types{ { { PixelType::UInt8, MET_UCHAR },
                                                                            { PixelType::Int8, MET_CHAR },
                                                                            { PixelType::UInt16, MET_USHORT },
                                                                            { PixelType::Int16, MET_SHORT },
                                                                            { PixelType::UInt32, MET_UINT },
                                                                            { PixelType::Int32, MET_INT },
                                                                            { PixelType::UInt64, MET_ULONG_LONG },
                                                                            { PixelType::Int64, MET_LONG_LONG },
                                                                            { PixelType::Float32, MET_FLOAT } } };
  for (const auto & [ours, theirs] : types)
    if (ours == type)
      return theirs;
  return MET_DOUBLE;
}

/** For each axis, the letter of the patient's side that it starts at. */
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

/** The library's own field for the unit knows only three. */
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
    // The last field must be the one that names the data. The library deletes them all.
    MET_FieldRecordType * field = *m_Fields.insert(m_Fields.end() - 1, new MET_FieldRecordType);
    MET_InitWriteField(field, "DistanceUnits", MET_STRING, unit.size(), unit.c_str());
  }
};
} // namespace

std::string
WriteMeta(const Volume & volume, const std::vector<Path> & files, bool compress)
{
  const Geometry & geometry = volume.geometry;
  const auto axes = static_cast<int>(geometry.dimension);
  const std::vector<int> size(geometry.size.begin(), geometry.size.end());
  MetaImageWithUnit image(axes,
                          size.data(),
                          geometry.spacing.data(),
                          MetaTypeOf(volume.type),
                          static_cast<int>(volume.components),
                          volume.pixels.get());
  image.SetDoublePrecision(std::numeric_limits<double>::max_digits10);
  image.Position(geometry.origin.data());
  for (int axis = 0; axis < axes; ++axis)
    for (int component = 0; component < axes; ++component)
      image.TransformMatrix(axis, component, geometry.axes[axis][component]);
  if (axes == 3 && geometry.whyNoSides.empty())
    image.AnatomicalOrientation(OrientationOf(geometry).c_str());
  image.unit = UnitInHeader(geometry);
  image.CompressedData(compress);
  image.CompressionLevel(QuickCompression);
  const std::string data = files.size() > 1 ? files.front().filename().string() : "LOCAL";
  return image.Write(files.back().string().c_str(), data.c_str()) ? "" : "the MetaImage library failed";
}
} // namespace gpudistance::app
