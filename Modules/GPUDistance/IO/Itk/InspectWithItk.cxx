#include "IO/Channels.h"
#include "IO/ImageIO.h"
#include "Support/Errors.h"
#include "Support/Text.h"

#include "itkBMPImageIO.h"
#include "itkGiplImageIO.h"
#include "itkMRCImageIO.h"
#include "itkMetaDataObject.h"
#include "itkVTKImageIO.h"
#include "itksys/SystemTools.hxx"
#ifdef GPUDISTANCE_HAS_ITKIOMINC
#  include "itkMINCImageIO.h"
#endif
#ifdef GPUDISTANCE_HAS_MGHIO
#  include "itkMGHImageIO.h"
#endif

#include <algorithm>
#include <fstream>

// The formats that ITK's own readers read. Those readers take a cut-off file for a whole one, so this adds where each
// format's voxels start. It also adds what ITK has no words for: the unit, and whether there is an orientation.

namespace gpudistance::app
{
namespace
{
itk::ImageIOBase::Pointer
ReaderOf(Family family)
{
  switch (family)
  {
    case Family::Bmp:
      return itk::BMPImageIO::New();
    case Family::Gipl:
      return itk::GiplImageIO::New();
    case Family::Mrc:
      return itk::MRCImageIO::New();
    case Family::Vtk:
      return itk::VTKImageIO::New();
#ifdef GPUDISTANCE_HAS_ITKIOMINC
    case Family::Minc:
      return itk::MINCImageIO::New();
#endif
#ifdef GPUDISTANCE_HAS_MGHIO
    case Family::Mgh:
      return itk::MGHImageIO::New();
#endif
    default:
      throw Failure(Text("this program's ITK has no reader of ",
                         FamilyName(family),
                         "; convert it to NIfTI, with ",
                         family == Family::Mgh ? "FreeSurfer's mri_convert" : "mnc2nii",
                         " or nibabel"));
  }
}

/** Opens up a member that ITK's readers of MRC and VTK have, and keep to themselves. */
struct HeaderSize : itk::StreamingImageIOBase
{
  static std::uint64_t
  Of(const itk::ImageIOBase & io)
  {
    return (dynamic_cast<const itk::StreamingImageIOBase &>(io).*&HeaderSize::GetHeaderSize)();
  }
};

Payload
BmpPayload(const Path & path, const itk::BMPImageIO & io)
{
  if (io.GetBMPCompression() == 1) // ITK's decoder of runs checks no bounds.
    throw Failure("it is a compressed BMP; save it as PNG, or without compression");
  std::ifstream file(path, std::ios::binary);
  file.seekg(10);
  std::uint64_t offset = 0;
  for (int shift = 0; shift < 32; shift += 8)
    offset |= static_cast<std::uint64_t>(file.get() & 0xff) << shift;
  const std::size_t paddedRow = (io.GetDimensions(0) * io.GetNumberOfComponents() + 3) / 4 * 4;
  return { path, offset, static_cast<double>(paddedRow) * static_cast<double>(io.GetDimensions(1)) };
}

std::vector<Payload>
PayloadsOf(const Path & path, const itk::ImageIOBase & io, const Volume & header)
{
  constexpr std::uint64_t giplHeaderBytes = 256;
  constexpr std::uint64_t mghHeaderBytes = 284;
  const Family family = FormatOf(path).family;
  const double bytes = PixelBytes(header);
  if (family == Family::Minc) // HDF5 knows the length that its file should have.
    return {};
  if (family == Family::Bmp)
    return { BmpPayload(path, dynamic_cast<const itk::BMPImageIO &>(io)) };
  if (family == Family::Vtk && io.GetFileType() == itk::IOFileEnum::ASCII)
    return { { path, HeaderSize::Of(io), bytes / static_cast<double>(PixelBytes(header.type)), Encoding::Words } };
  if (family == Family::Vtk || family == Family::Mrc)
    return { { path, HeaderSize::Of(io), bytes } };
  const std::uint64_t offset = family == Family::Gipl ? giplHeaderBytes : mghHeaderBytes;
  if (itksys::SystemTools::FileHasSignature(path.string().c_str(), "\x1f\x8b") && FormatOf(path).suffix.back() == 'z')
    return { { path, 0, static_cast<double>(offset) + bytes, Encoding::Deflate } };
  return { { path, offset, bytes } };
}

/** MRC is in angstroms, and lists its cell's sides in another order than its voxels may run in. ITK ignores both, and
 * its own files, which are the ones without a title, hold millimetres. */
void
CalibrateMrc(Geometry & geometry, const itk::ImageIOBase & io)
{
  itk::MRCHeaderObject::ConstPointer object;
  itk::ExposeMetaData(io.GetMetaDataDictionary(), itk::MRCImageIO::m_MetaDataHeaderName, object);
  const itk::MRCHeaderObject::Header & header = object->GetHeader();
  geometry.unit = header.xlen == 0 ? 0 : header.nlabl == 0 ? 1 : 1e-7;
  const Triple cell = geometry.spacing;
  const auto along = [&](int axis) { return cell[std::clamp(axis, 1, 3) - 1]; };
  geometry.spacing = { along(header.mapc), along(header.mapr), along(header.maps) };
}

/** Makes labels of the colours or the palette of a picture. */
std::string
DecodeBmp(itk::BMPImageIO & io, Volume & volume)
{
  Volume colours = volume;
  colours.components = io.GetNumberOfComponents();
  Allocate(colours);
  io.Read(colours.pixels.get());
  Channels channels(volume, std::min(colours.components, 3U), colours.components == 4);
  Channels::Run run{ {}, colours.components, VoxelCount(volume.geometry) };
  for (unsigned int sample = 0; sample < colours.components; ++sample)
    run.samples[sample] = static_cast<const std::uint8_t *>(colours.pixels.get()) + sample;
  channels.Take(run);
  channels.Finish();
  std::vector<Shade> palette;
  for (const auto & colour : io.GetColorPalette())
    palette.push_back(ShadeOf(colour[0], colour[1], colour[2]));
  return PaletteDoubt(volume, palette);
}

/** A reader that has read the header. Some keep their place in the file, and so can read its voxels only once. */
itk::ImageIOBase::Pointer
Open(const Path & path)
{
  const Family family = FormatOf(path).family;
  const itk::ImageIOBase::Pointer io = ReaderOf(family);
  if (!io->CanReadFile(path.string().c_str()))
    throw Failure(Text("ITK takes it for no ",
                       FamilyName(family),
                       " image that it can read; end its name in lower case, or convert it to NRRD, NIfTI or PNG"));
  io->SetFileName(path.string());
  io->SetExpandRGBPalette(false);
  try
  {
    io->ReadImageInformation();
  }
  catch (const itk::ExceptionObject & error)
  {
    throw Failure(Text("ITK says \"", CauseOf(error.GetDescription()), "\"; convert it to NRRD, NIfTI or PNG"));
  }
  SelectWholeImage(*io);
  return io;
}

void
Decode(const Path & path, Volume & volume, Remarks & doubts)
{
  const itk::ImageIOBase::Pointer io = Open(path);
  auto * bmp = dynamic_cast<itk::BMPImageIO *>(io.GetPointer());
  if (static_cast<double>(bmp != nullptr ? io->GetImageSizeInPixels() : io->GetImageSizeInBytes()) !=
      PixelBytes(volume))
    ThrowChanged();
  Allocate(volume);
  if (bmp != nullptr)
    doubts = { DecodeBmp(*bmp, volume) };
  else
    io->Read(volume.pixels.get());
}
} // namespace

Inspection
InspectWithItk(const Path & path)
{
  const Family family = FormatOf(path).family;
  const itk::ImageIOBase::Pointer io = Open(path);
  std::vector<double> sides;
  std::vector<double> spacing;
  for (unsigned int axis = 0; axis < io->GetNumberOfDimensions(); ++axis)
  {
    sides.push_back(static_cast<double>(io->GetDimensions(axis)));
    spacing.push_back(io->GetSpacing(axis));
  }

  Inspection inspection;
  Geometry & geometry = inspection.header.geometry;
  inspection.header.components = family == Family::Bmp ? 1 : io->GetNumberOfComponents();
  SetSidesAndChannels(inspection, sides);
  TakeTypeAndPlace(inspection, *io, spacing);
  if (family == Family::Bmp)
    geometry.unit = 0;
  if (family == Family::Mrc)
    CalibrateMrc(geometry, *io);
  if (family == Family::Minc)
    geometry.whyNoSides = "is a MINC file, whose left and front ITK takes the other way round than MINC's own tools";
  else if (family != Family::Mgh)
    geometry.whyNoSides = Text("is in the format ", FamilyName(family), ", which has no orientation");
  inspection.payloads = PayloadsOf(path, *io, inspection.header);
  inspection.decode = [path](Volume & volume, Remarks & doubts) { Decode(path, volume, doubts); };
  return inspection;
}
} // namespace gpudistance::app
