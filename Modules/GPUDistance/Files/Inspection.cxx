#include "Files/Inspection.h"

#include "Support/Errors.h"
#include "Support/System.h"
#include "Support/Text.h"

#include "NrrdIO.h"
#include "itksys/SystemTools.hxx"
#include "metaImage.h"
#include "nifti1_io.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>

namespace gpudistance::app
{
namespace
{
/** Owns what a C library allocated. */
template <typename T, typename TFree>
std::unique_ptr<T, TFree>
Own(T * object, TFree release)
{
  return { object, release };
}

template <typename T>
auto
Own(T * object)
{
  return Own(object, [](T * memory) { std::free(memory); });
}

void
NoteSpacing(Inspection & inspection, unsigned int axis, double spacing)
{
  if (axis < inspection.badSpacing.size() && (!std::isfinite(spacing) || spacing == 0))
    inspection.badSpacing[axis] = spacing;
}

Inspection
InspectNrrd(const Path & path)
{
  const auto nrrd = Own(nrrdNew(), nrrdNix);
  const auto state = Own(nrrdIoStateNew(), nrrdIoStateNix);
  state->skipData = 1;
  state->keepNrrdDataFileOpen = 1;
  if (nrrdLoad(nrrd.get(), path.string().c_str(), state.get()) != 0)
    throw Failure("its NRRD header is cut off or invalid: " + CauseOf(Own(biffGetDone(NRRD)).get()));
  const File data(state->dataFile);
  if (state->encoding->available() == 0)
    throw Failure(Text("ITK cannot decode its ", state->encoding->name, " data; save it with gzip, or raw"));

  Inspection inspection;
  // The other axes hold a voxel's components, and have no spacing.
  std::array<unsigned int, NRRD_DIM_MAX> spatial{};
  const unsigned int dimension = nrrdDomainAxesGet(nrrd.get(), spatial.data());
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    const NrrdAxisInfo & info = nrrd->axis[spatial[axis]];
    double squares = 0;
    for (unsigned int component = 0; component < nrrd->spaceDim; ++component)
      squares += info.spaceDirection[component] * info.spaceDirection[component];
    if (state->seen[nrrdField_space_directions] != 0)
      NoteSpacing(inspection, axis, std::sqrt(squares));
    else if (state->seen[nrrdField_spacings] != 0)
      NoteSpacing(inspection, axis, info.spacing);
  }
  if (state->dataFNFormat != nullptr)
    return inspection;

  double values = 1;
  for (unsigned int axis = 0; axis < nrrd->dim; ++axis)
    values *= static_cast<double>(nrrd->axis[axis].size);
  Payload payload{ path, data ? static_cast<std::uint64_t>(std::ftell(data.get())) : 0, values };
  if (state->encoding != nrrdEncodingAscii)
    payload.length *= static_cast<double>(nrrdElementSize(nrrd.get()));
  const unsigned int detached = state->dataFNArr->len;
  payload.length /= std::max(detached, 1U);
  if (state->encoding == nrrdEncodingGzip)
  {
    payload.encoding = Encoding::Deflate;
    payload.length += static_cast<double>(std::max(state->byteSkip, 0L));
  }
  if (detached == 0)
    inspection.payloads.push_back(payload);
  for (unsigned int file = 0; file < detached; ++file)
  {
    payload.file = path.parent_path() / state->dataFN[file];
    inspection.payloads.push_back(payload);
  }
  return inspection;
}

Inspection
InspectNifti(const Path & path)
{
  const std::string name = path.string();
  int swapped = 0;
  const auto stored = Own(nifti_read_header(name.c_str(), &swapped, 0));
  const auto image = Own(stored ? nifti_image_read(name.c_str(), 0) : nullptr, nifti_image_free);
  if (!image)
    throw Failure("its header is cut off, or is not that of NIfTI-1");

  // The library looks for the voxels by name, and takes x.nii even when it has read the header from x.nii.gz.
  const auto data = Own(nifti_findimgname(image->iname, image->nifti_type));
  if (!data)
    throw Failure(Text("its data file ", Path(image->iname), " is missing"));
  if (image->nifti_type == NIFTI_FTYPE_NIFTI1_1 && std::string(data.get()) != image->fname)
    throw Failure(Text("ITK would read the voxels of ", Path(data.get()), " in its place; rename one of the two"));

  Inspection inspection;
  double bytes = image->nbyper;
  for (int axis = 0; axis < image->ndim; ++axis)
  {
    bytes *= image->dim[axis + 1];
    NoteSpacing(inspection, static_cast<unsigned int>(axis), stored->pixdim[axis + 1]);
  }
  const auto offset = static_cast<std::uint64_t>(std::max(image->iname_offset, 0));
  // The library also reads a file that is called .gz and is not compressed.
  if (nifti_is_gzfile(data.get()) != 0 && itksys::SystemTools::FileHasSignature(data.get(), "\x1f\x8b"))
    inspection.payloads.push_back({ data.get(), 0, static_cast<double>(offset) + bytes, Encoding::Deflate });
  else
    inspection.payloads.push_back({ data.get(), offset, bytes });
  return inspection;
}

/** The shares of `whole` in the files whose names follow `ElementDataFile = LIST`, or `LIST 2D`. */
std::vector<Payload>
ListedPayloads(const MetaImage & image, std::istream & names, const Payload & whole)
{
  std::string word;
  int axesInEach = 0;
  std::istringstream(image.ElementDataFileName()) >> word >> axesInEach;
  if (axesInEach < 1 || axesInEach > image.NDims())
    axesInEach = std::max(image.NDims() - 1, 0);
  double files = 1;
  for (int axis = axesInEach; axis < image.NDims(); ++axis)
    files *= image.DimSize(axis);

  std::vector<Payload> payloads;
  for (std::string name; static_cast<double>(payloads.size()) < files;)
  {
    // The library passes over a last line that has no end.
    if (!std::getline(names, name).good())
      ThrowCutOff(Text("it lists ", payloads.size(), " of ", files, " data files on whole lines"));
    name.erase(name.find_last_not_of(" \t\r") + 1);
    payloads.push_back({ whole.file.parent_path() / name, whole.offset, whole.length / files, whole.encoding });
  }
  return payloads;
}

Inspection
InspectMeta(const Path & path)
{
  MetaImage image;
  std::ifstream stream(path, std::ios::binary);
  if (!image.ReadStream(0, &stream, false))
    throw Failure("its MetaImage header is missing, cut off or invalid");

  Inspection inspection;
  Payload payload{ path, 0, static_cast<double>(image.ElementNumberOfChannels()), Encoding::Words };
  for (int axis = 0; axis < image.NDims(); ++axis)
  {
    payload.length *= image.DimSize(axis);
    NoteSpacing(inspection, static_cast<unsigned int>(axis), image.ElementSpacing(axis));
  }

  if (image.BinaryData())
  {
    int elementBytes = 0;
    MET_SizeOfType(image.ElementType(), &elementBytes);
    payload.length *= elementBytes;
    payload.encoding = image.CompressedData() ? Encoding::Deflate : Encoding::Plain;
  }
  payload.offset = static_cast<std::uint64_t>(std::max(image.HeaderSize(), 0));

  const std::string data = image.ElementDataFileName();
  if (data.rfind("LIST", 0) == 0)
  {
    inspection.payloads = ListedPayloads(image, stream, payload);
  }
  else if (itksys::SystemTools::UpperCase(data) == "LOCAL")
  {
    if (payload.offset == 0)
      payload.offset = stream.good() ? static_cast<std::uint64_t>(stream.tellg()) : std::filesystem::file_size(path);
    inspection.payloads = { payload };
  }
  else if (data.find('%') == std::string::npos)
  {
    // Where the data file is missing, the library takes a compressed one of the same name.
    payload.file = path.parent_path() / data;
    if (const Path zipped = payload.file.string() + ".gz"; !exists(payload.file) && exists(zipped))
      payload = { zipped, payload.offset, payload.length, Encoding::Deflate };
    inspection.payloads = { payload };
  }
  return inspection;
}
} // namespace

Inspection
Inspect(const Path & path)
{
  switch (FormatOf(path).family)
  {
    case Family::Nrrd:
      return InspectNrrd(path);
    case Family::Nifti:
      return InspectNifti(path);
    case Family::Meta:
      return InspectMeta(path);
    case Family::Tiff:
      return InspectTiff(path);
    case Family::Png:
      CheckPng(path);
      break;
  }
  return {};
}

void
ThrowCutOff(const std::string & evidence)
{
  throw Failure("it is cut off, or its header is wrong: " + evidence + "; copy or export it again");
}

void
ThrowDamaged(const std::string & evidence)
{
  throw Failure("it is damaged: " + evidence + "; copy or export it again");
}
} // namespace gpudistance::app
