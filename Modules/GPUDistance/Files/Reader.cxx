#include "Files/Reader.h"

#include "Files/ImageIO.h"
#include "Support/Errors.h"
#include "Support/System.h"
#include "Support/Text.h"

#include "vnl/vnl_det.h"

#include <algorithm>
#include <cerrno>
#include <cmath>

namespace gpudistance::app
{
namespace
{
/** Runs a step of reading with the libraries kept quiet, and puts the file's name before whatever goes wrong. */
template <typename TStep>
void
Reading(const Path & path, const TStep & step)
{
  const ErrorCapture complaints;
  try
  {
    step(complaints);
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

Geometry
GeometryOf(const itk::ImageIOBase & io)
{
  const unsigned int dimension = io.GetNumberOfDimensions();
  if (dimension < 1 || dimension > 3)
    throw Failure(Text("it has ", dimension, " dimensions; give a 2-D or 3-D image, such as one of its volumes"));

  Geometry geometry;
  geometry.dimension = std::max(dimension, 2U);
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    const std::size_t side = io.GetDimensions(axis);
    if (side == 0 || side > MaximumSide)
      throw Failure(Text("it claims ", side, " voxels along ", AxisNames[axis], "; a side must be 1 to ", MaximumSide));
    geometry.size[axis] = side;
    geometry.origin[axis] = io.GetOrigin(axis);

    const double spacing = io.GetSpacing(axis);
    if (std::isfinite(spacing) && spacing != 0)
      geometry.spacing[axis] = std::abs(spacing);
    const std::vector<double> direction = io.GetDirection(axis);
    if (std::all_of(direction.begin(), direction.end(), [](double cosine) { return std::isfinite(cosine); }))
      for (unsigned int component = 0; component < dimension; ++component)
        geometry.axes[axis][component] = spacing < 0 ? -direction[component] : direction[component];
  }
  if (vnl_det(geometry.axes[0].data(), geometry.axes[1].data(), geometry.axes[2].data()) == 0)
    throw Failure("the directions of its axes do not span a space; correct them in its header");
  return geometry;
}
} // namespace

Reader::Reader(Path path)
  : m_Path(std::move(path))
{
  Reading(m_Path, [this](const ErrorCapture &) { CheckOpens(m_Path); });
  m_IO = MakeImageIO(FormatOf(m_Path).family);
  Reading(m_Path, [this](const ErrorCapture &) { ReadHeader(); });
}

void
Reader::ReadHeader()
{
  m_Inspection = Inspect(m_Path);
  m_IO->SetFileName(m_Path.string());
  m_IO->ExpandRGBPaletteOff(); // The index is the label, whatever its colour.
  try
  {
    m_IO->ReadImageInformation();
  }
  catch (const itk::ExceptionObject & error)
  {
    if (std::string(error.GetDescription()).find("orthonormal") == std::string::npos)
      throw;
    throw Failure("its sform is sheared or invalid, and ITK then needs a qform; resample it, or save it as NRRD");
  }

  const auto type = PixelTypeOfComponent(m_IO->GetComponentType());
  if (!type)
    throw Failure("its pixels are not integers, float32 or float64; save it with one of those");
  m_Header.geometry = GeometryOf(*m_IO);
  m_Header.type = *type;
  m_Header.components = m_IO->GetNumberOfComponents();

  // ITK would read every page, into room for those that it has counted.
  if (const std::size_t slices = m_Header.geometry.size[2]; m_Inspection.pages.value_or(slices) != slices)
    throw Failure(Text("ITK counts ",
                       slices,
                       " of its ",
                       *m_Inspection.pages,
                       " pages, as when they differ in their SubfileType tag; save it again, or as NRRD"));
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
          [this](const ErrorCapture &)
          {
            for (const Payload & payload : m_Inspection.payloads)
              CheckPayload(payload);
          });
}

Volume
Reader::Read() const
{
  CheckWhole();
  Volume volume = m_Header;
  Allocate(volume);
  Reading(m_Path,
          [&](const ErrorCapture & complaints)
          {
            SelectWholeImage(*m_IO);
            m_IO->Read(volume.pixels.get());
            // Of a missing slice or a failed decoding, MetaIO may only complain, and then report success.
            if (FormatOf(m_Path).family == Family::Meta && !complaints.GetText().empty())
              ThrowCutOff(CauseOf(complaints.GetText()));
          });
  return volume;
}
} // namespace gpudistance::app
