// Reads NRRD files. The NRRD library parses the header, and decodes all data but gzip, whose checksum it would skip.

#include "IO/Formats.h"
#include "IO/Nrrd/SegmentationGrid.h"
#include "Support/Errors.h"
#include "Support/System.h"

#include "NrrdIO.h"
#include "itksys/RegularExpression.hxx"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <utility>

namespace gpudistance::app
{
namespace
{
using Axes = std::vector<unsigned int>;
using NrrdState = std::unique_ptr<NrrdIoState, NrrdIoState * (*)(NrrdIoState *)>;

/** Reads a header, including the empty line that ends it. */
std::string
ReadHeaderText(std::istream & file)
{
  std::string text;
  bool isLineEmpty = true;
  for (char character = 0; file.get(character);)
  {
    text += character;
    if (character == '\r' && file.peek() == '\n')
      continue;
    const bool endsLine = character == '\r' || character == '\n';
    if (endsLine && isLineEmpty)
      break;
    isLineEmpty = endsLine;
  }
  return text;
}

/** Removes blank lines, and the white space and end-of-file marks that an editor may leave at the ends of lines. */
std::string
Tidied(std::string text)
{
  std::replace(text.begin(), text.end(), '\r', '\n');
  std::string tidy;
  for (const std::string & line : Split(text, '\n'))
    if (const std::size_t last = line.find_last_not_of(" \t\x1a"); last != std::string::npos)
      tidy += line.substr(0, last + 1) + '\n';
  return tidy;
}

/** Works as the library's nrrdLoad() does, but a detached header may have spaces at the ends of its lines, and need not
 * end in a line break. Returns the cause of a failure, or nothing. */
std::string
LoadNrrd(const Path & path, Nrrd & nrrd, NrrdIoState & state)
{
  const auto takeError = [] { return CauseOf(std::shared_ptr<char>(biffGetDone(NRRD), std::free).get()); };
  std::ifstream file(path, std::ios::binary);
  const std::string text = ReadHeaderText(file);
  const std::string tidy = Tidied(text);
  if (tidy == text || !itksys::RegularExpression("\ndata ?file: ").find(tidy))
    return nrrdLoad(&nrrd, path.string().c_str(), &state) == 0 ? "" : takeError();

  // The library can parse a header from a string, but then it does not read the voxels.
  const File copy(std::tmpfile());
  if (!copy || std::fwrite(tidy.data(), 1, tidy.size(), copy.get()) != tidy.size() ||
      std::fseek(copy.get(), 0, SEEK_SET) != 0)
    return "it needs tidying, and no temporary file can be written; end each line with a bare line feed";
  state.path = airStrdup(path.has_parent_path() ? path.parent_path().string().c_str() : ".");
  return nrrdRead(&nrrd, copy.get(), &state) == 0 ? "" : takeError();
}

PixelType
TypeOf(const Nrrd & nrrd)
{
  if (nrrd.type < nrrdTypeChar || nrrd.type > nrrdTypeDouble)
    ThrowBadPixelType();
  // The library's codes for integers alternate between signed and unsigned.
  const char * integer = (nrrd.type - nrrdTypeChar) % 2 == 0 ? "int" : "uint";
  return PixelTypeFor(nrrd.type >= nrrdTypeFloat ? "float" : integer, nrrdElementSize(&nrrd));
}

/** Returns the axes that lie in space. Any other axis holds a voxel's components. */
Axes
SpatialAxes(const Nrrd & nrrd, bool hasDirections)
{
  Axes axes;
  for (unsigned int axis = 0; axis < nrrd.dim; ++axis)
  {
    const NrrdAxisInfo & info = nrrd.axis[axis];
    if (info.kind == nrrdKindTime && info.size > 1)
      throw Failure("it is a time series of {} images; save one of them", info.size);
    const bool mayBeSpace = info.kind == nrrdKindUnknown || info.kind == nrrdKindDomain || info.kind == nrrdKindSpace;
    if (mayBeSpace && (!hasDirections || !std::isnan(info.spaceDirection[0])))
      axes.push_back(axis);
  }
  // An array that was saved without directions may have a channel axis of length 1 at either end.
  while (!hasDirections && axes.size() > 3 && nrrd.axis[axes.front()].size == 1 && nrrd.axis[axes.back()].size > 1)
    axes.erase(axes.begin());
  if (axes.size() != 4)
    return axes;

  // A fourth axis holds channels. ITK writes that axis last, but an array without directions may have it first.
  if (const std::size_t first = nrrd.axis[axes.front()].size, last = nrrd.axis[axes.back()].size;
      !hasDirections && first < last)
    throw Failure("it has 4 dimensions, and does not say whether the first, of {}, or the last, of {}, holds channels; "
                  "save one volume, or give that axis the kind \"list\"",
                  first,
                  last);
  axes.pop_back();
  return axes;
}

/** Sets the number of components, and their stride in the file. */
void
SetComponents(Inspection & inspection, const Nrrd & nrrd, const Axes & spatial)
{
  Volume & header = inspection.header;
  std::size_t stride = 1;
  for (unsigned int axis = 0; axis < nrrd.dim; stride *= nrrd.axis[axis++].size)
  {
    const std::size_t side = nrrd.axis[axis].size;
    if (side == 1 || std::count(spatial.begin(), spatial.end(), axis) != 0)
      continue;
    if (header.components > 1 || side > MaximumSide)
      throw Failure("it has {} dimensions, with a table of values in each voxel; save one volume", nrrd.dim);
    header.components = static_cast<unsigned int>(side);
    inspection.componentStride = stride;
  }
}

/** Converts a vector from the file's space to ITK's, which runs left, posterior and superior. */
Triple
InLps(const Nrrd & nrrd, const double * vector)
{
  Triple lps{};
  std::copy_n(vector, std::min(nrrd.spaceDim, 3U), lps.begin());
  const bool isRas = nrrd.space == nrrdSpaceRightAnteriorSuperior || nrrd.space == nrrdSpaceRightAnteriorSuperiorTime;
  const bool isLas = nrrd.space == nrrdSpaceLeftAnteriorSuperior || nrrd.space == nrrdSpaceLeftAnteriorSuperiorTime;
  if (isRas)
    lps[0] = 0 - lps[0];
  if (isRas || isLas)
    lps[1] = 0 - lps[1];
  return lps;
}

/** Sets the image's unit to the first one that is named. Returns the factor that converts each axis to that unit. */
Triple
SetUnit(Inspection & inspection, const std::vector<const char *> & names)
{
  double & first = inspection.header.geometry.unit;
  bool isFirst = true;
  Triple scales{ 1, 1, 1 };
  for (std::size_t at = 0; at < names.size(); ++at)
  {
    const std::string name = Trim(names[at] == nullptr ? "" : names[at]);
    if (name.empty())
      continue;
    const double unit = UnitOf(name, inspection);
    if (std::exchange(isFirst, false) || unit == 0)
      first = unit;
    if (unit == 0)
      return { 1, 1, 1 };
    scales[at] = unit / first;
  }
  return scales;
}

Triple
Scaled(const Triple & vector, const Triple & scales)
{
  return { vector[0] * scales[0], vector[1] * scales[1], vector[2] * scales[2] };
}

void
SetGeometry(Inspection & inspection, const Nrrd & nrrd, const NrrdIoState & state, Axes spatial)
{
  Geometry & geometry = inspection.header.geometry;
  spatial.resize(std::min(spatial.size(), geometry.size.size()));
  const auto count = static_cast<unsigned int>(spatial.size());
  const bool hasDirections = state.seen[nrrdField_space_directions] != 0;
  // Only the spaces in this range name the patient's sides. The others are a scanner's, or have no meaning.
  if (nrrd.space < nrrdSpaceRightAnteriorSuperior || nrrd.space > nrrdSpaceLeftPosteriorSuperiorTime || !hasDirections)
    geometry.whyNoSides = "has no anatomical \"space\" in its header";

  // `space units` are those of the coordinates, and `units` those of the axes.
  std::vector<const char *> units(nrrd.spaceUnits, nrrd.spaceUnits + std::min(nrrd.spaceDim, 3U));
  if (state.seen[nrrdField_space_units] == 0)
  {
    units.clear();
    for (const unsigned int axis : spatial)
      units.push_back(nrrd.axis[axis].units);
  }
  const Triple scales = SetUnit(inspection, units);
  for (unsigned int axis = 0; axis < count; ++axis)
  {
    const NrrdAxisInfo & info = nrrd.axis[spatial[axis]];
    if (const Triple step = Scaled(InLps(nrrd, info.spaceDirection), scales); hasDirections)
      SetAxis(inspection, axis, Length(step), step);
    else if (state.seen[nrrdField_spacings] != 0)
      SetAxis(inspection, axis, info.spacing * scales[axis], Geometry().axes[axis]);
  }

  inspection.isDirectedPlane = hasDirections && count == 2;

  Triple origin = InLps(nrrd, nrrd.spaceOrigin);
  if (nrrd.spaceDim == 0)
    nrrdOriginCalculate(&nrrd, spatial.data(), count, nrrdCenterCell, origin.data());
  if (std::isfinite(Length(origin)))
    geometry.origin = Scaled(origin, scales);

  // A plane that is placed in space is a volume of one slice.
  if (count < 3 && (geometry.origin[2] != 0 || geometry.axes[0][2] != 0 || geometry.axes[1][2] != 0))
  {
    geometry.dimension = 3;
    SetAxis(inspection, 2, 1, Normal(geometry.axes[0], geometry.axes[1]));
  }
}

std::vector<Payload>
PayloadsOf(const Nrrd & nrrd, const NrrdIoState & state, const Path & path, std::size_t headerBytes)
{
  double values = 1;
  for (unsigned int axis = 0; axis < nrrd.dim; ++axis)
    values *= static_cast<double>(nrrd.axis[axis].size);
  Payload payload{ path, state.dataFile ? static_cast<std::uint64_t>(std::ftell(state.dataFile)) : 0, values };
  if (state.encoding != nrrdEncodingAscii)
    payload.length *= static_cast<double>(nrrdElementSize(&nrrd));
  const unsigned int detached = state.dataFNArr->len;
  const std::int64_t numbered =
    state.dataFNFormat != nullptr ? (std::int64_t{ state.dataFNMax } - state.dataFNMin) / state.dataFNStep + 1 : 0;
  // With `byte skip: -1` the library counts back from the end of the file, which leads into the header if it is cut
  // off.
  if (detached == 0 && numbered == 0 && state.byteSkip < 0)
    payload.offset = headerBytes;
  payload.length /= std::max(detached, 1U);
  if (state.encoding == nrrdEncodingGzip)
  {
    payload.encoding = Encoding::Deflate;
    payload.skipped = static_cast<double>(std::max(state.byteSkip, 0L));
  }
  if (numbered > 0)
    return NumberedPayloads(payload, state.dataFNFormat, state.dataFNMin, state.dataFNStep, numbered);
  std::vector<Payload> payloads(std::max(detached, 1U), payload);
  for (unsigned int file = 0; file < detached; ++file)
    payloads[file].file = path.parent_path() / state.dataFN[file];
  return payloads;
}

void
DecodeWithLibrary(const Path & path, const std::vector<Payload> & payloads, Volume & volume)
{
  CheckPayloads(payloads);
  const std::shared_ptr<Nrrd> nrrd(nrrdNew(), nrrdNuke);
  if (const std::string cause = LoadNrrd(path, *nrrd, *NrrdState(nrrdIoStateNew(), nrrdIoStateNix)); !cause.empty())
  {
    if (cause.find("alloc") != std::string::npos)
      throw std::bad_alloc();
    ThrowCutOff(cause);
  }
  if (static_cast<double>(nrrdElementNumber(nrrd.get()) * nrrdElementSize(nrrd.get())) != PixelBytes(volume))
    ThrowChanged();
  volume.pixels = { nrrd, nrrd->data };
}
} // namespace

Inspection
InspectNrrd(const Path & path)
{
  CheckNoByteOrderMark(path);
  const std::unique_ptr<Nrrd, Nrrd * (*)(Nrrd *)> nrrd(nrrdNew(), nrrdNuke);
  const NrrdState state(nrrdIoStateNew(), nrrdIoStateNix);
  state->skipData = 1;
  state->keepNrrdDataFileOpen = 1;
  if (const std::string cause = LoadNrrd(path, *nrrd, *state); !cause.empty())
    throw Failure("its NRRD header is cut off or invalid: " + cause);
  const File data(state->dataFile);
  if (state->encoding->available() == 0)
    throw Failure("ITK cannot decode its {} data; save it with gzip, or raw", state->encoding->name);

  std::ifstream file(path, std::ios::binary);
  const std::string text = ReadHeaderText(file);
  CheckDecimalPoints(text, "spacings");

  Inspection inspection;
  const Axes spatial = SpatialAxes(*nrrd, state->seen[nrrdField_space_directions] != 0);
  std::vector<double> sides;
  for (const unsigned int axis : spatial)
    sides.push_back(static_cast<double>(nrrd->axis[axis].size));
  SetSides(inspection.header.geometry, sides);
  inspection.header.type = TypeOf(*nrrd);
  SetComponents(inspection, *nrrd, spatial);
  for (std::size_t pair = 0; pair < nrrdKeyValueSize(nrrd.get()); ++pair)
    inspection.fields[nrrd->kvp[2 * pair]] = nrrd->kvp[2 * pair + 1];
  inspection.labelTable = LabelTableIn(inspection.fields);
  if (inspection.fields.count(OldExtentKey) > 0)
    nrrd->space = nrrdSpaceRightAnteriorSuperior;
  SetGeometry(inspection, *nrrd, *state, spatial);
  inspection.payloads = PayloadsOf(*nrrd, *state, path, text.size());
  for (const std::string & key : FindLateFields(inspection, path, file, "an empty line"))
    if ((key == "data file" || key == "datafile") && !IsDetached(inspection, path))
      throw Failure("an empty line ends its header before the data file is named; remove that line");
  inspection.swapBytes = state->endian != airEndianUnknown && state->endian != airMyEndian();
  // A negative skip counts from the end of the decoded data, which only the library can do.
  if (state->encoding != nrrdEncodingGzip || state->byteSkip < 0)
    inspection.decode = [path, payloads = inspection.payloads](Volume & volume, std::string &)
    { DecodeWithLibrary(path, payloads, volume); };
  ApplySegmentationGrid(inspection);
  return inspection;
}
} // namespace gpudistance::app
