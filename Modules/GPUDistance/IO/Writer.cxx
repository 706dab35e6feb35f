#include "IO/Writer.h"

#include "IO/Nifti/Nifti.h"
#include "IO/Reader.h"
#include "Support/Errors.h"
#include "Support/System.h"

#include <cerrno>

namespace gpudistance::app
{
namespace
{
/** Reads a written file back, since most of the libraries say nothing when the disk fills up. */
bool
IsWhole(const Path & path, const Volume & volume)
{
  try
  {
    const Reader written(path);
    CheckPayloads(written.GetInspection().payloads);
    return written.GetHeader().geometry.size == volume.geometry.size;
  }
  catch (const Failure &)
  {
    return false;
  }
}

/** A NIfTI file's two orientations may disagree. Another format gets only the one that placed the image, which then
 * leaves no doubt about the patient's sides. */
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
      unsigned int threads,
      const LabelTable & names)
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
        WriteNrrd(WithOneOrientation(volume, stored), segments, files, compress);
      else if (family == Family::Meta)
        WriteMeta(WithOneOrientation(volume, stored), files, compress);
      else if (family == Family::Nifti)
        WriteNifti(volume, names, stored, files, threads);
      else if (family == Family::Tiff)
        WriteTiff(volume, stored, staged, compress);
      else
        WritePng(volume, staged);
    }
    catch (const Failure & failure)
    {
      cause = failure.what();
    }
    systemError = errno;
  }
  // The NIfTI writer notices every failure itself, so its file need not be decoded again.
  if (cause.empty() && (family == Family::Nifti || IsWhole(staged, volume)))
    return;
  if (cause.empty() || systemError == ENOSPC || systemError == EFBIG || cause.find("disk space") != std::string::npos)
    cause = "only a part of it reached the disk; free some space there, or choose another folder";
  throw Failure("cannot write {}: {}", path, cause);
}
} // namespace gpudistance::app
