#include "IO/Writer.h"

#include "IO/ImageIO.h"
#include "IO/Nifti/Nifti.h"
#include "IO/Reader.h"
#include "IO/Tiff/Tiff.h"
#include "IO/Writers.h"
#include "Support/Errors.h"
#include "Support/System.h"
#include "Support/Text.h"

#include "itkConfigure.h"
#include "itkPNGImageIO.h"

#include <cerrno>
#include <fstream>

namespace gpudistance::app
{
namespace
{
/** Most of the libraries say nothing when the disk fills up. */
bool
IsWhole(const Path & path, const Volume & volume)
{
  try
  {
    const Reader written(path);
    written.CheckWhole();
    return written.GetHeader().geometry.size == volume.geometry.size;
  }
  catch (const Failure &)
  {
    return false;
  }
}

/** The PNG writer of older releases of ITK crashes when the disk fills up. So first write the most that it could. */
bool
HasRoomForPng(const Path & path, const Volume & volume)
{
  if constexpr (ITK_VERSION_MAJOR > 5 || ITK_VERSION_MINOR >= 4)
    return true;
  const std::size_t rows = static_cast<std::size_t>(PixelBytes(volume)) + volume.geometry.size[1];
  std::ofstream file(path, std::ios::binary);
  file << std::string(rows + rows / 4 + 1024, '\0');
  file.close();
  return file.good();
}

/** A PNG holds no distances, so its spacing can be in millimetres, as ITK takes it, whatever the image's unit. */
void
WritePng(const Volume & volume, const Path & path)
{
  const Geometry & geometry = volume.geometry;
  const auto io = itk::PNGImageIO::New();
  io->SetNumberOfDimensions(2);
  for (unsigned int axis = 0; axis < 2; ++axis)
  {
    io->SetDimensions(axis, geometry.size[axis]);
    io->SetSpacing(axis, geometry.spacing[axis] * (geometry.unit == 0 ? 1 : geometry.unit));
  }
  io->SetPixelType(volume.components == 1 ? itk::IOPixelEnum::SCALAR : itk::IOPixelEnum::RGB);
  io->SetComponentType(ComponentOf(volume.type));
  io->SetNumberOfComponents(volume.components);
  SelectWholeImage(*io);
  io->SetFileName(path.string());
  io->SetUseCompression(true);
  if (HasRoomForPng(path, volume))
    io->Write(volume.pixels.get());
}

/** Of a NIfTI's two orientations, another format can hold only the one that placed the image. */
Volume
WithOneOrientation(Volume volume, const StoredGeometry & stored)
{
  if (stored.nifti && stored.nifti->qform_code > 0 && stored.nifti->sform_code > 0)
    volume.geometry.whyNoSides.clear();
  return volume;
}
} // namespace

void
Write(const Volume & volume,
      const Path & path,
      bool compress,
      Staging & staging,
      const Fields & segments,
      const StoredGeometry & stored,
      unsigned int threads)
{
  std::vector<Path> files = FreeFilesFor(path, compress);
  const Path staged = staging.Add(files);
  for (Path & file : files)
    file = &file == &files.back() ? staged : staged.parent_path() / file.filename();
  const Family family = FormatOf(path).family;

  std::string cause;
  int systemError = 0;
  {
    const ErrorCapture quiet;
    errno = 0;
    try
    {
      if (family == Family::Nrrd)
        cause = WriteNrrd(WithOneOrientation(volume, stored), segments, files, compress);
      else if (family == Family::Meta)
        cause = WriteMeta(WithOneOrientation(volume, stored), files, compress);
      else if (family == Family::Nifti)
        cause = WriteNifti(volume, stored, files, threads);
      else if (family == Family::Tiff)
        cause = WriteTiff(volume, stored, staged, compress);
      else
        WritePng(volume, staged);
    }
    catch (const itk::ExceptionObject & error)
    {
      cause = CauseOf(error.GetDescription());
    }
    systemError = errno;
  }
  // Our own writer sees every failure, which spares decoding the file again.
  if (cause.empty() && (family == Family::Nifti || IsWhole(staged, volume)))
    return;
  if (cause.empty() || systemError == ENOSPC || systemError == EFBIG || cause.find("disk space") != std::string::npos)
    cause = "only a part of it reached the disk; free some space there, or choose another folder";
  throw Failure(Text("cannot write ", path, ": ", cause));
}
} // namespace gpudistance::app
