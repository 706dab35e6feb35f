// Reads NIfTI-1, NIfTI-2 and Analyze files. They are not opened through niftilib, which knows neither NIfTI-2 nor names
// in mixed case, and takes the voxels of x.nii when it is asked for x.nii.gz.

#include "IO/Nifti/Nifti.h"
#include "Support/Errors.h"

#include "itk_zlib.h"
#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace gpudistance::app
{
namespace
{
constexpr std::size_t Nifti1Bytes = 348;
constexpr std::size_t Nifti2Bytes = 540;
/** Four bytes follow a header. The first of them says whether extensions follow. */
constexpr std::size_t FlagBytes = 4;
using HeaderBytes = std::array<char, Nifti2Bytes + FlagBytes>;

/** A header of NIfTI-1, NIfTI-2 or Analyze 7.5, in this machine's byte order. */
struct Header
{
  nifti_1_header fields{};
  /** `dim` and `vox_offset` again, since the values of NIfTI-2 may not fit in `fields`. */
  std::array<double, 8> dim{};
  double offset = 0;
  /** The offset of the first extension, or 0 if there is none. */
  std::size_t extensions = 0;
  bool isSwapped = false;
  bool isAnalyze = false;
};

/** Finds the other file of a pair, whose suffix starts with `suffix`. Either file may be compressed, or named in upper
 * case. Names that resemble `path` are tried first. */
Path
PartnerOf(const Path & path, const std::string & suffix, const char * role)
{
  const bool isZipped = FormatOf(path).suffix.size() > suffix.size();
  const bool isUpper = path.extension() == itksys::SystemTools::UpperCase(path.extension().string());
  std::vector<Path> names;
  for (const bool zipped : { isZipped, !isZipped })
    for (const bool upper : { isUpper, !isUpper })
    {
      const std::string end = suffix + (zipped ? ".gz" : "");
      names.push_back(WithSuffix(path, upper ? itksys::SystemTools::UpperCase(end) : end));
    }
  names.insert(names.begin() + 1, WithSuffix(path, itksys::SystemTools::UpperCase(suffix) + (isZipped ? ".gz" : "")));
  const auto found = std::find_if(names.begin(), names.end(), [](const Path & name) { return is_regular_file(name); });
  if (found == names.end())
    throw Failure("its {} file {} is missing", role, names.front());
  return *found;
}

template <typename T>
T
NumberAt(const HeaderBytes & bytes, std::size_t offset, bool isSwapped)
{
  std::array<char, sizeof(T)> own{};
  std::copy_n(bytes.data() + offset, own.size(), own.begin());
  if (isSwapped)
    std::reverse(own.begin(), own.end());
  T number{};
  std::memcpy(&number, own.data(), own.size());
  return number;
}

Header
FromNifti1(const HeaderBytes & bytes, bool isSwapped)
{
  Header header;
  nifti_1_header & fields = header.fields;
  std::memcpy(&fields, bytes.data(), Nifti1Bytes);
  header.isSwapped = isSwapped;
  header.isAnalyze = NIFTI_VERSION(fields) == 0;
  if (isSwapped)
    swap_nifti_header(&fields, 1);
  if (header.isAnalyze) // Analyze uses these bytes for other things. SPM keeps its scale where NIfTI does.
  {
    fields.qform_code = fields.sform_code = 0;
    fields.xyzt_units = 0;
  }
  std::copy_n(fields.dim, header.dim.size(), header.dim.begin());
  header.offset = fields.vox_offset;
  return header;
}

/** NIfTI-2 has the same fields, but wider and in another order. The offsets are those of its standard. */
Header
FromNifti2(const HeaderBytes & bytes, bool isSwapped)
{
  Header header;
  nifti_1_header & fields = header.fields;
  header.isSwapped = isSwapped;
  const auto real = [&](std::size_t at) { return static_cast<float>(NumberAt<double>(bytes, at, isSwapped)); };
  const auto whole = [&](std::size_t at) { return static_cast<double>(NumberAt<std::int64_t>(bytes, at, isSwapped)); };
  fields.datatype = NumberAt<std::int16_t>(bytes, 12, isSwapped);
  for (std::size_t axis = 0; axis < header.dim.size(); ++axis)
  {
    header.dim[axis] = whole(16 + 8 * axis);
    fields.pixdim[axis] = real(104 + 8 * axis);
  }
  fields.dim[0] = static_cast<short>(std::clamp(header.dim[0], 0.0, 7.0));
  header.offset = whole(168);
  fields.scl_slope = real(176);
  fields.scl_inter = real(184);
  fields.qform_code = static_cast<short>(NumberAt<std::int32_t>(bytes, 344, isSwapped));
  fields.sform_code = static_cast<short>(NumberAt<std::int32_t>(bytes, 348, isSwapped));
  // In both versions the quaternion, its offset and the rows of the sform are 18 consecutive numbers.
  std::array<float, 18> transforms{};
  for (std::size_t at = 0; at < transforms.size(); ++at)
    transforms[at] = real(352 + 8 * at);
  std::memcpy(reinterpret_cast<char *>(&fields) + offsetof(nifti_1_header, quatern_b), &transforms, sizeof(transforms));
  fields.xyzt_units = static_cast<char>(NumberAt<std::int32_t>(bytes, 500, isSwapped));
  return header;
}

Header
ReadHeader(const Path & path, bool holdsVoxels)
{
  HeaderBytes bytes{};
  // zlib reads a plain file too, whatever its name.
  const std::unique_ptr<std::remove_pointer_t<gzFile>, int (*)(gzFile)> file(gzopen(path.string().c_str(), "rb"),
                                                                             gzclose);
  if (!file)
    throw Failure("{} cannot be opened", path);
  const auto found = static_cast<std::size_t>(std::max(gzread(file.get(), bytes.data(), sizeof(bytes)), 0));
  for (const bool isSwapped : { false, true })
  {
    const std::size_t size = NumberAt<std::uint32_t>(bytes, 0, isSwapped);
    if ((size != Nifti1Bytes && size != Nifti2Bytes) || found < size)
      continue;
    Header header = size == Nifti1Bytes ? FromNifti1(bytes, isSwapped) : FromNifti2(bytes, isSwapped);
    if (header.dim[0] < 1 || header.dim[0] > 7 || !(header.offset >= 0 && header.offset < 0x1p31))
      break;
    // Some writers leave the offset at 0.
    if (holdsVoxels && header.offset < static_cast<double>(size))
      header.offset = static_cast<double>(size + FlagBytes);
    if (!header.isAnalyze && bytes.at(size) != 0)
      header.extensions = size + FlagBytes;
    return header;
  }
  throw Failure("its header is cut off, damaged, or not that of NIfTI");
}

/** Sets the image's size, and the pixel type that it is stored in. */
void
SetShape(Inspection & inspection, const Header & header)
{
  const short code = header.fields.datatype;
  const auto type = std::find(NiftiTypes.begin(), NiftiTypes.end(), code);
  if (code == DT_RGB24 || code == DT_RGBA32)
    inspection.header.components = code == DT_RGB24 ? 3 : 4;
  else if (type == NiftiTypes.end())
    ThrowBadPixelType();
  else
    inspection.header.type = static_cast<PixelType>(type - NiftiTypes.begin());

  std::vector<double> sides(header.dim.begin() + 1, header.dim.begin() + 1 + static_cast<int>(header.dim[0]));
  for (std::size_t axis = 3; axis < sides.size(); ++axis)
    sides[axis] = std::max(sides[axis], 1.0);
  SetSidesAndChannels(inspection, sides);
}

/** Applies a file's scale and offset. A writer that stores real numbers as integers spreads them over the integers'
 * whole range, and keeps the scale as float32. Label 1 would then come back as 0.9882 or 1.00000006, and the background
 * not as 0, so such labels are rounded to whole numbers again. */
template <typename TStored, typename TReal>
void
Scale(const TStored * first, const TStored * last, double slope, double offset, TReal * scaled)
{
  const auto valueOf = [&](TStored stored) { return slope * static_cast<double>(stored) + offset; };
  const auto isNearWhole = [&](TStored stored, double slack)
  {
    constexpr double precision = 2 * std::numeric_limits<float>::epsilon();
    const double value = valueOf(stored);
    return std::abs(value - std::rint(value)) <= slack + precision * (std::abs(value - offset) + std::abs(offset));
  };

  // If every value is within half a step of a whole number, the image held labels before it was spread.
  const auto isLarge = [](TStored stored) { return std::abs(static_cast<double>(stored)) >= 127; };
  const bool isSpread = std::is_integral_v<TStored> && std::abs(slope) < 1 && std::any_of(first, last, isLarge);
  const double halfStep = std::abs(slope) / 2;
  const bool areLabels =
    isSpread && std::all_of(first, last, [&](TStored stored) { return isNearWhole(stored, halfStep); });
  std::transform(first,
                 last,
                 scaled,
                 [&](TStored stored)
                 {
                   const double value = valueOf(stored);
                   // Adding 0 turns -0 into 0.
                   return static_cast<TReal>(areLabels || isNearWhole(stored, 0) ? std::rint(value) + 0.0 : value);
                 });
}

/** Returns float32 if that keeps the scaled labels apart, and otherwise float64. */
PixelType
ScaledType(PixelType stored, double slope, double offset)
{
  const bool isShort = PixelBytes(stored) <= 2;
  return isShort && std::abs(slope) * 0x1p16 + std::abs(offset) <= 0x1p24 ? PixelType::Float32 : PixelType::Float64;
}
} // namespace

Inspection
InspectNifti(const Path & path)
{
  const std::string_view kind = FormatOf(path).suffix.substr(0, 4);
  const Path headerFile = kind == ".img" ? PartnerOf(path, ".hdr", "header") : path;
  const Header header = ReadHeader(headerFile, kind == ".nii");
  const Path dataFile = kind == ".hdr" ? PartnerOf(path, ".img", "data") : path;

  Inspection inspection;
  SetShape(inspection, header);
  const Volume stored = inspection.header;
  ReadNiftiGeometry(inspection, header.fields);
  if (header.isAnalyze)
    inspection.header.geometry.whyNoSides = "is an Analyze file, which has no orientation";
  else
    inspection.stored.nifti = std::make_shared<const nifti_1_header>(header.fields);
  inspection.stored.geometry = inspection.header.geometry;

  // A name may be wrong about compression, so go by gzip's signature. But the voxels in a plain .img file may start
  // with that signature by chance.
  const bool isZipped = (kind == ".nii" || FormatOf(dataFile).suffix == ".img.gz") && IsGzip(dataFile);
  inspection.payloads = { isZipped
                            ? Payload{ dataFile, 0, PixelBytes(stored), Encoding::Deflate, std::floor(header.offset) }
                            : Payload{ dataFile, static_cast<std::uint64_t>(header.offset), PixelBytes(stored) } };
  inspection.swapBytes = header.isSwapped;
  // In a file of its own, a header has extensions up to the end of that file.
  const double headerEnd = kind == ".nii" ? header.offset : std::numeric_limits<std::int32_t>::max();
  if (header.extensions > 0)
    ReadNiftiLabelTable(inspection, headerFile, header.extensions, static_cast<std::size_t>(headerEnd));
  if (headerFile != path) // An empty payload lists the header among the image's files.
    inspection.payloads.push_back({ headerFile });

  const double slope = header.fields.scl_slope;
  const double offset = std::isfinite(header.fields.scl_inter) ? header.fields.scl_inter : 0;
  if (!std::isfinite(slope) || slope == 0 || (slope == 1 && offset == 0))
    return inspection;
  inspection.header.type = ScaledType(stored.type, slope, offset);
  inspection.decode = [=, payloads = inspection.payloads](Volume & volume, std::string &)
  {
    Volume unscaled = stored;
    ReadPayloads(payloads, header.isSwapped, unscaled);
    Allocate(volume);
    WithPixelType(unscaled.type,
                  [&](auto zero)
                  {
                    const auto * first = static_cast<const decltype(zero) *>(unscaled.pixels.get());
                    const auto * last = first + VoxelCount(unscaled.geometry) * unscaled.components;
                    if (volume.type == PixelType::Float32)
                      Scale(first, last, slope, offset, static_cast<float *>(volume.pixels.get()));
                    else
                      Scale(first, last, slope, offset, static_cast<double *>(volume.pixels.get()));
                  });
  };
  return inspection;
}
} // namespace gpudistance::app
