#include "IO/Reader.h"

#include "IO/Formats.h"
#include "Support/Errors.h"
#include "Support/System.h"

#include "itkMacro.h"
#include "itksys/RegularExpression.hxx"
#include "itksys/SystemTools.hxx"

#include <cerrno>
#include <fstream>

namespace gpudistance::app
{
namespace
{
/** Runs a step of reading, and puts the file's name before any error. Some libraries print to stderr and keep global
 * state, so a step that may use one is kept quiet, and runs on one thread at a time. */
template <typename TStep>
auto
Reading(const Path & path, const TStep & step, bool usesSuchLibrary = true)
{
  std::optional<ErrorCapture> quiet;
  if (usesSuchLibrary)
    quiet.emplace();
  try
  {
    return step();
  }
  catch (const itk::ExceptionObject & error)
  {
    throw Failure("cannot read {}: {}", path, CauseOf(error.GetDescription()));
  }
  catch (const std::filesystem::filesystem_error & error)
  {
    throw Failure("cannot read {}: {}", path, error.code().message());
  }
  catch (const Failure & failure)
  {
    throw Failure("cannot read {}: {}", path, failure.what());
  }
}

void
CheckOpens(const Path & path)
{
  const auto status = std::filesystem::status(path);
  if (!std::filesystem::exists(status))
    throw Failure("there is no such file");
  if (!std::filesystem::is_regular_file(status))
    throw Failure("it is {}; name an image file",
                  std::filesystem::is_directory(status) ? "a folder" : "not a plain file");
  if (!File(std::fopen(path.string().c_str(), "rb")))
    throw Failure(std::generic_category().message(errno));
  if (std::filesystem::file_size(path) == 0)
    throw Failure("it is empty");
}

/** A DICOM file may have any name, so look for its mark too. A TIFF can have that mark and still be a valid TIFF. */
void
CheckIsNoDicom(const Path & path)
{
  const Format * format = FindFormat(path);
  const bool hasMark = itksys::SystemTools::FileHasSignature(path.string().c_str(), "DICM", 128);
  if (itksys::SystemTools::LowerCase(path.extension().string()) == ".dcm" ||
      (hasMark && (format == nullptr || format->family != Family::Tiff)))
    throw Failure("it is a DICOM file; convert a segmentation (SEG) to NRRD with dcmqi's segimage2itkimage, RT "
                  "structures with plastimatch convert, or either with 3D Slicer");
}

/** 3D Slicer saves a segmentation of surfaces as `.seg.vtm`, but hands it to a module under a NRRD's name. */
void
CheckIsNoSurface(const Path & path)
{
  std::string start(256, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
  if (start.front() == '<' && start.find("<VTKFile type=\"vtkMultiBlockDataSet\"") != std::string::npos)
    throw Failure("it holds surfaces, and no voxels; in 3D Slicer's Segmentations module, convert it to a binary "
                  "labelmap and make that the source representation");
}

Inspection
Inspect(const Path & path, Family family, bool withChannels)
{
  switch (family)
  {
    case Family::Nrrd:
      return InspectNrrd(path);
    case Family::Nifti:
      return InspectNifti(path);
    case Family::Meta:
      return InspectMeta(path);
    case Family::Tiff:
      return InspectTiff(path, withChannels);
    case Family::Png:
      return InspectPng(path);
    default:
      return InspectWithItk(path);
  }
}
} // namespace

Reader::Reader(Path path, bool withChannels)
  : m_Path(std::move(path))
{
  Reading(m_Path, [this] { CheckOpens(m_Path); });
  Reading(m_Path, [this] { CheckIsNoDicom(m_Path); });
  Reading(m_Path, [this] { CheckIsNoSurface(m_Path); });
  const Family family = FormatOf(m_Path).family;
  m_Inspection = Reading(m_Path, [&] { return Inspect(m_Path, family, withChannels); });
  if (GetHeader().components == 0)
    throw Failure("cannot read {}: its header claims 0 values a voxel; correct its number of channels", m_Path);
  if (Determinant(GetHeader().geometry.axes) == 0)
    throw Failure("cannot read {}: the directions of its axes do not span a space; correct them in its header", m_Path);
}

Fields
Reader::GetSegmentFields() const
{
  itksys::RegularExpression slicersKey("^Segment([0-9]+|ation)_");
  Fields fields;
  for (const auto & [key, value] : m_Inspection.fields)
    if (slicersKey.find(key))
      fields.emplace(key, value);
  return fields;
}

std::vector<Path>
Reader::GetFiles() const
{
  std::vector<Path> files{ m_Path };
  for (const Payload & payload : m_Inspection.payloads)
    files.push_back(payload.file);
  return files;
}

Volume
Reader::Read(std::string * backgroundDoubt) const
{
  std::string unused;
  const auto read = [&] { return ReadVoxels(m_Inspection, backgroundDoubt ? *backgroundDoubt : unused); };
  const Family family = FormatOf(m_Path).family;
  const bool hasSafeDecoder = family == Family::Nifti || family == Family::Tiff || family == Family::Png;
  return Reading(m_Path, read, m_Inspection.decode && !hasSafeDecoder);
}
} // namespace gpudistance::app
