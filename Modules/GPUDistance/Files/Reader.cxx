#include "Files/Reader.h"

#include "Support/Errors.h"
#include "Support/System.h"
#include "Support/Text.h"

#include "itkMacro.h"
#include "itksys/RegularExpression.hxx"
#include "vnl/vnl_det.h"

#include <cerrno>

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

Inspection
Inspect(const Path & path, Family family)
{
  // In the order of the families.
  constexpr std::array inspectors{ InspectNrrd, InspectNifti, InspectMeta, InspectTiff, InspectPng };
  Inspection inspection = inspectors[static_cast<std::size_t>(family)](path);
  const auto & axes = inspection.header.geometry.axes;
  if (vnl_det(axes[0].data(), axes[1].data(), axes[2].data()) == 0)
    throw Failure("the directions of its axes do not span a space; correct them in its header");
  return inspection;
}
} // namespace

Reader::Reader(Path path)
  : m_Path(std::move(path))
{
  Reading(m_Path, [this] { CheckOpens(m_Path); });
  const Family family = FormatOf(m_Path).family;
  Reading(m_Path, [&] { m_Inspection = Inspect(m_Path, family); });
  m_Remarks = m_Inspection.remarks;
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
  m_Remarks = m_Inspection.remarks;
  Reading(m_Path, [&] { m_Inspection.decode(volume, m_Remarks); });
  return volume;
}
} // namespace gpudistance::app
