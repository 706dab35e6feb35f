#include "IO/Nifti/Nifti.h"
#include "Support/Errors.h"
#include "Support/Text.h"

#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

// The files are opened here, and not by niftilib: that knows no names in mixed case and no NIfTI-2, and takes the
// voxels of x.nii when it is asked for x.nii.gz.

namespace gpudistance::app
{
namespace
{
constexpr std::size_t Nifti1Bytes = 348;
constexpr std::size_t Nifti2Bytes = 540;
using HeaderBytes = std::array<char, Nifti2Bytes>;

/** A header of NIfTI-1, NIfTI-2 or Analyze 7.5, in this machine's byte order. */
struct Header
{
  nifti_1_header fields{};
  /** These two may be too large for their fields. */
  std::array<double, 8> dim{};
  double offset = 0;
  bool isSwapped = false;
  bool isAnalyze = false;
};

bool
IsGzip(const Path & path)
{
  return itksys::SystemTools::FileHasSignature(path.string().c_str(), "\x1f\x8b");
}

ZnzFile
Open(const Path & path, bool isCompressed)
{
  ZnzFile file(znzopen(path.string().c_str(), "rb", isCompressed ? 1 : 0));
  if (!file)
    throw Failure(Text(path, " cannot be opened"));
  return file;
}

/** The other file of a pair, whose suffix starts with `suffix`. Either may be compressed, and in either case. */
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
    throw Failure(Text("its ", role, " file ", names.front(), " is missing"));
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
  if (header.isAnalyze) // It has other things in these places. SPM keeps its scale where NIfTI does.
  {
    fields.qform_code = fields.sform_code = 0;
    fields.xyzt_units = 0;
  }
  std::copy_n(fields.dim, header.dim.size(), header.dim.begin());
  header.offset = fields.vox_offset;
  return header;
}

/** It has the same fields, wider and at the offsets that its standard gives. */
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
  std::size_t at = 352;
  for (float * field : { &fields.quatern_b,
                         &fields.quatern_c,
                         &fields.quatern_d,
                         &fields.qoffset_x,
                         &fields.qoffset_y,
                         &fields.qoffset_z })
    *field = real(std::exchange(at, at + 8));
  for (float * row : { fields.srow_x, fields.srow_y, fields.srow_z })
    std::generate_n(row, 4, [&] { return real(std::exchange(at, at + 8)); });
  fields.xyzt_units = static_cast<char>(NumberAt<std::int32_t>(bytes, 500, isSwapped));
  return header;
}

Header
ReadHeader(const Path & path, bool holdsVoxels)
{
  HeaderBytes bytes{};
  const ZnzFile file = Open(path, IsGzip(path));
  if (znzread(bytes.data(), 1, Nifti1Bytes, file.get()) == Nifti1Bytes)
    for (const bool isSwapped : { false, true })
    {
      constexpr std::size_t rest = Nifti2Bytes - Nifti1Bytes;
      const std::size_t size = NumberAt<std::uint32_t>(bytes, 0, isSwapped);
      if (size != Nifti1Bytes && (size != Nifti2Bytes || znzread(&bytes[Nifti1Bytes], 1, rest, file.get()) != rest))
        continue;
      Header header = size == Nifti1Bytes ? FromNifti1(bytes, isSwapped) : FromNifti2(bytes, isSwapped);
      if (header.dim[0] < 1 || header.dim[0] > 7 || !(header.offset >= 0 && header.offset < 0x1p31))
        break;
      // Some writers leave it at 0. Four bytes follow a header, to say whether it has extensions.
      if (holdsVoxels && header.offset < static_cast<double>(size))
        header.offset = static_cast<double>(size + 4);
      return header;
    }
  throw Failure("its header is cut off, damaged, or not that of NIfTI");
}

/** Gives the image its size, and the type that it is stored in. */
void
SetShape(Inspection & inspection, const Header & header)
{
  const short code = header.fields.datatype;
  const auto type = std::find_if(NiftiTypes.begin(), NiftiTypes.end(), [&](auto known) { return known.first == code; });
  if (code == DT_RGB24 || code == DT_RGBA32)
    inspection.header.components = code == DT_RGB24 ? 3 : 4;
  else if (type == NiftiTypes.end())
    ThrowBadPixelType();
  else
    inspection.header.type = type->second;

  std::vector<double> sides(header.dim.begin() + 1, header.dim.begin() + 1 + static_cast<int>(header.dim[0]));
  for (std::size_t axis = 3; axis < sides.size(); ++axis)
    sides[axis] = std::max(sides[axis], 1.0);
  SetSidesAndChannels(inspection, sides);
}

void
ReadStored(const Payload & payload, const Header & header, Volume & stored)
{
  Allocate(stored);
  const ZnzFile file = Open(payload.file, payload.encoding == Encoding::Deflate);
  if (znzseek(file.get(), static_cast<long>(header.offset), SEEK_SET) < 0)
    ThrowCutOff("it stops before its voxels");
  const std::size_t valueBytes = PixelBytes(stored.type);
  auto * next = static_cast<char *>(stored.pixels.get());
  for (auto left = static_cast<std::size_t>(PixelBytes(stored)); left > 0;)
  {
    const std::size_t bytes = std::min(left, std::size_t{ 1 } << 20);
    if (znzread(next, 1, bytes, file.get()) != bytes)
      ThrowCutOff("it stops before its last voxel");
    if (header.isSwapped && valueBytes > 1)
      nifti_swap_Nbytes(bytes / valueBytes, static_cast<int>(valueBytes), next);
    next += bytes;
    left -= bytes;
  }
}

/** The narrower type that keeps scaled labels apart. */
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
  PlaceAsNifti(inspection, header.fields);
  if (header.isAnalyze)
    inspection.header.geometry.whyNoSides = "is an Analyze file, which has no orientation";
  else
    inspection.stored.nifti = std::make_shared<const nifti_1_header>(header.fields);
  inspection.stored.geometry = inspection.header.geometry;

  // Names tell no truth about compression. But bare voxels may start as gzip does by chance.
  const bool isZipped = (kind == ".nii" || FormatOf(dataFile).suffix == ".img.gz") && IsGzip(dataFile);
  const Payload payload = isZipped ? Payload{ dataFile, 0, header.offset + PixelBytes(stored), Encoding::Deflate }
                                   : Payload{ dataFile, static_cast<std::uint64_t>(header.offset), PixelBytes(stored) };
  inspection.payloads = { payload };
  if (headerFile != path)
    inspection.payloads.push_back({ headerFile });

  const double slope = header.fields.scl_slope;
  const double offset = std::isfinite(header.fields.scl_inter) ? header.fields.scl_inter : 0;
  const bool isScaled = std::isfinite(slope) && slope != 0 && (slope != 1 || offset != 0);
  if (isScaled)
    inspection.header.type = ScaledType(stored.type, slope, offset);

  inspection.decode = [=](Volume & volume, Remarks &)
  {
    Volume voxels = stored;
    ReadStored(payload, header, voxels);
    volume.pixels = voxels.pixels;
    if (isScaled)
    {
      Allocate(volume);
      ApplyScale(voxels, slope, offset, volume);
    }
  };
  return inspection;
}
} // namespace gpudistance::app
