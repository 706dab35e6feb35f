#include "IO/Reader.h"

#include "Support/Errors.h"
#include "Support/System.h"
#include "Support/Text.h"

#include "itkMacro.h"
#include "itksys/RegularExpression.hxx"
#include "itksys/SystemTools.hxx"

#include <cerrno>
#include <fstream>

namespace gpudistance::app
{
namespace
{
/** Runs a step of reading with the libraries kept quiet, and puts the file's name before whatever goes wrong. */
template <typename TStep>
void
Reading(const Path & path, const TStep & step)
{
  const ErrorCapture quiet;
  try
  {
    step();
  }
  catch (const itk::ExceptionObject & error)
  {
    throw Failure(Text("cannot read ", path, ": ", CauseOf(error.GetDescription())));
  }
  catch (const std::filesystem::filesystem_error & error)
  {
    throw Failure(Text("cannot read ", path, ": ", error.code().message()));
  }
  catch (const Failure & failure)
  {
    throw Failure(Text("cannot read ", path, ": ", failure.what()));
  }
}

void
CheckOpens(const Path & path)
{
  const auto status = std::filesystem::status(path);
  if (!std::filesystem::exists(status))
    throw Failure("there is no such file");
  if (!std::filesystem::is_regular_file(status))
    throw Failure(
      Text("it is ", std::filesystem::is_directory(status) ? "a folder" : "not a plain file", "; name an image file"));
  if (!File(std::fopen(path.string().c_str(), "rb")))
    throw Failure(std::generic_category().message(errno));
  if (std::filesystem::file_size(path) == 0)
    throw Failure("it is empty");
}

/** DICOM files have any name, often none that ends in `.dcm`. A TIFF may be a DICOM file as well. */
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

/** 3D Slicer saves such a segmentation as `.seg.vtm`, but hands it to a module under a NRRD's name. */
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

void
CheckDirections(const Geometry & geometry)
{
  if (Determinant(geometry.axes) == 0)
    throw Failure("the directions of its axes do not span a space; correct them in its header");
}

/** Brings each voxel's components together, from one whole image after the other. */
void
Interleave(Volume & volume)
{
  const std::shared_ptr<void> images = volume.pixels;
  Allocate(volume);
  const std::size_t voxels = VoxelCount(volume.geometry);
  WithPixelType(volume.type,
                [&](auto zero)
                {
                  const auto * from = static_cast<const decltype(zero) *>(images.get());
                  auto * to = static_cast<decltype(zero) *>(volume.pixels.get());
                  for (std::size_t voxel = 0; voxel < voxels; ++voxel)
                    for (std::size_t component = 0; component < volume.components; ++component)
                      *to++ = from[component * voxels + voxel];
                });
}
} // namespace

Reader::Reader(Path path, bool withChannels)
  : m_Path(std::move(path))
{
  Reading(m_Path, [this] { CheckOpens(m_Path); });
  Reading(m_Path, [this] { CheckIsNoDicom(m_Path); });
  Reading(m_Path, [this] { CheckIsNoSurface(m_Path); });
  const Family family = FormatOf(m_Path).family;
  Reading(m_Path, [&] { m_Inspection = Inspect(m_Path, family, withChannels); });
  Reading(m_Path, [this] { CheckDirections(GetHeader().geometry); });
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

void
Reader::CheckWhole() const
{
  Reading(m_Path,
          [this]
          {
            for (const Payload & payload : m_Inspection.payloads)
              CheckPayload(payload);
          });
}

Volume
Reader::Read() const
{
  CheckWhole();
  Volume volume = GetHeader();
  Remarks doubts;
  Reading(m_Path, [&] { m_Inspection.decode(volume, doubts); });
  m_BackgroundDoubt = doubts.empty() ? "" : doubts.front();
  if (m_Inspection.hasImagePerComponent)
    Interleave(volume);
  return volume;
}
} // namespace gpudistance::app
