// Reads BMP, GIPL, MGH, MINC, MRC and VTK files with ITK's ImageIO classes. Those take a cut-off file for a whole one,
// so this adds where each format's voxels start. It also adds the unit, and whether the file has an orientation.

#include "IO/Formats.h"
#include "IO/Itk/Bmp.h"
#include "Support/Errors.h"

#include "itkByteSwapper.h"
#include "itkGiplImageIO.h"
#include "itkMRCImageIO.h"
#include "itkMetaDataObject.h"
#include "itkVTKImageIO.h"
#ifdef GPUDISTANCE_HAS_ITKIOMINC
#  include "itkMINCImageIO.h"
#endif
#ifdef GPUDISTANCE_HAS_MGHIO
#  include "itkMGHImageIO.h"
#endif

#include <algorithm>
#include <fstream>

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
      throw Failure("this program's ITK has no reader of {}; convert it to NIfTI, with {} or nibabel",
                    FamilyName(family),
                    family == Family::Mgh ? "FreeSurfer's mri_convert" : "mnc2nii");
  }
}

/** Gives access to a protected member of ITK's readers of MRC and VTK. */
struct HeaderSize : itk::StreamingImageIOBase
{
  static std::uint64_t
  Of(const itk::ImageIOBase & io)
  {
    return (dynamic_cast<const itk::StreamingImageIOBase &>(io).*&HeaderSize::GetHeaderSize)();
  }
};

std::vector<Payload>
PayloadsOf(const Path & path, const itk::ImageIOBase & io, const Volume & header)
{
  constexpr std::uint64_t giplHeaderBytes = 256;
  constexpr std::uint64_t mghHeaderBytes = 284;
  const Family family = FormatOf(path).family;
  const double bytes = PixelBytes(header);
  if (family == Family::Minc) // HDF5 checks the length of its file itself.
    return {};
  if (family == Family::Bmp)
    return { BmpPayload(path, dynamic_cast<const itk::BMPImageIO &>(io)) };
  if (family == Family::Vtk && io.GetFileType() == itk::IOFileEnum::ASCII)
    return { { path, HeaderSize::Of(io), bytes / static_cast<double>(PixelBytes(header.type)), Encoding::Text } };
  if (family == Family::Vtk || family == Family::Mrc)
    return { { path, HeaderSize::Of(io), bytes } };
  const std::uint64_t offset = family == Family::Gipl ? giplHeaderBytes : mghHeaderBytes;
  if (IsGzip(path) && FormatOf(path).suffix.back() == 'z')
    return { { path, 0, bytes, Encoding::Deflate, static_cast<double>(offset) } };
  return { { path, offset, bytes } };
}

/** MRC is in angstroms, and may list its cell's sides in another order than the axes of its voxels. ITK ignores both
 * facts. ITK's own files, which have no title, are in millimetres. */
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

/** An extended header may follow an MRC's header. ITK allocates any size that the file claims for it. If the extended
 * header is that of an FEI microscope and is big-endian, ITK also swaps bytes far beyond its end. */
void
CheckExtendedMrcHeader(const Path & path)
{
  itk::MRCHeaderObject::Header header{};
  std::ifstream(path, std::ios::binary).read(reinterpret_cast<char *>(&header), sizeof(header));
  const bool isSwapped = header.mapc < 1 || header.mapc > 3; // It is the number of an axis.
  const auto valueOf = [&](auto number)
  {
    if (auto * bytes = reinterpret_cast<char *>(&number); isSwapped)
      std::reverse(bytes, bytes + sizeof(number));
    return number;
  };
  const std::int32_t bytes = valueOf(header.next);
  if (bytes < 0 || sizeof(header) + static_cast<std::size_t>(bytes) > file_size(path))
    ThrowCutOff(Message("it has no room for {} bytes of extended header", bytes));
  if (isSwapped && bytes == 128 * 1024 && header.nint == 0 && valueOf(header.nreal) == 32)
    throw Failure("ITK cannot read a big-endian MRC with FEI's extended header; convert it to NRRD or NIfTI");
}

/** Returns an ImageIO that has read the header. Some keep their position in the file, and so can read the voxels only
 * once. */
itk::ImageIOBase::Pointer
Open(const Path & path)
{
  const Family family = FormatOf(path).family;
  const itk::ImageIOBase::Pointer io = ReaderOf(family);
  if (!io->CanReadFile(path.string().c_str()))
  {
    if (family == Family::Bmp)
      throw Failure("ITK reads only a BMP of 8, 24 or 32 bits with a header older than version 4; convert it to PNG");
    throw Failure(
      "ITK takes it for no {} image that it can read; end its name in lower case, or convert it to NRRD, NIfTI or PNG",
      FamilyName(family));
  }
  if (family == Family::Mrc)
    CheckExtendedMrcHeader(path);
  io->SetFileName(path.string());
  io->SetExpandRGBPalette(false);
  try
  {
    io->ReadImageInformation();
  }
  catch (const itk::ExceptionObject & error)
  {
    throw Failure("ITK says \"{}\"; convert it to NRRD, NIfTI or PNG", CauseOf(error.GetDescription()));
  }

  return io;
}

void
Decode(const Path & path, Volume & volume, std::string & backgroundDoubt)
{
  const itk::ImageIOBase::Pointer io = Open(path);
  const auto * bmp = dynamic_cast<itk::BMPImageIO *>(io.GetPointer());
  if (bmp != nullptr)
    volume.components = io->GetNumberOfComponents();
  if (static_cast<double>(io->GetImageSizeInBytes()) != PixelBytes(volume))
    ThrowChanged();
  CheckPayloads(PayloadsOf(path, *io, volume));
  Allocate(volume);
  itk::ImageIORegion region(io->GetNumberOfDimensions());
  for (unsigned int axis = 0; axis < io->GetNumberOfDimensions(); ++axis)
    region.SetSize(axis, io->GetDimensions(axis));
  io->SetIORegion(region);
  io->Read(volume.pixels.get());
  if (bmp != nullptr)
    volume = LabelsOfBmp(volume, *bmp, backgroundDoubt);
}
} // namespace

Inspection
InspectWithItk(const Path & path)
{
  const Family family = FormatOf(path).family;
  const itk::ImageIOBase::Pointer io = Open(path);
  std::vector<double> sides(io->GetNumberOfDimensions());
  for (unsigned int axis = 0; axis < io->GetNumberOfDimensions(); ++axis)
    sides[axis] = static_cast<double>(io->GetDimensions(axis));

  Inspection inspection;
  Geometry & geometry = inspection.header.geometry;
  inspection.header.components = family == Family::Bmp ? 1 : io->GetNumberOfComponents();
  SetSidesAndChannels(inspection, sides);
  const std::string type = itk::ImageIOBase::GetComponentTypeAsString(io->GetComponentType());
  const char * kind = type == "float" || type == "double" ? "float" : type.rfind("unsigned", 0) == 0 ? "uint" : "int";
  inspection.header.type = PixelTypeFor(kind, type == "unknown" ? 0 : io->GetComponentSize());
  const unsigned int axes = std::min(io->GetNumberOfDimensions(), 3U);
  for (unsigned int axis = 0; axis < axes; ++axis)
  {
    Triple direction{};
    std::copy_n(io->GetDirection(axis).begin(), axes, direction.begin());
    SetAxis(inspection, axis, io->GetSpacing(axis), direction);
    geometry.origin[axis] = io->GetOrigin(axis);
  }

  if (family == Family::Bmp)
    geometry.unit = 0;
  if (family == Family::Mrc)
    CalibrateMrc(geometry, *io);
  if (family == Family::Minc)
    geometry.whyNoSides = "is a MINC file, whose left and front ITK takes the other way round than MINC's own tools";
  else if (family != Family::Mgh)
    geometry.whyNoSides = Message("is in the format {}, which has no orientation", FamilyName(family));
  inspection.payloads = PayloadsOf(path, *io, inspection.header);

  // GIPL and MGH may be compressed, so ReadPayloads() reads them. Both are big-endian, with one frame after the other.
  inspection.swapBytes = itk::ByteSwapper<int>::SystemIsLittleEndian();
  if (family == Family::Mgh && inspection.header.components > 1)
    inspection.componentStride = VoxelCount(geometry);
  if (family != Family::Gipl && family != Family::Mgh)
    inspection.decode = [path](Volume & volume, std::string & doubt) { Decode(path, volume, doubt); };
  return inspection;
}
} // namespace gpudistance::app
