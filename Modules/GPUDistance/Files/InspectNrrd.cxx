#include "Files/Inspection.h"
#include "Support/Errors.h"
#include "Support/System.h"
#include "Support/Text.h"

#include "NrrdIO.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <fstream>

namespace gpudistance::app
{
namespace
{
using Axes = std::vector<unsigned int>;

std::string
TakeError()
{
  const std::unique_ptr<char, void (*)(void *)> message(biffGetDone(NRRD), std::free);
  return CauseOf(message.get());
}

PixelType
TypeOf(const Nrrd & nrrd)
{
  // In the order of the library's codes.
  constexpr std::array types{ PixelType::Int8,    PixelType::UInt8,  PixelType::Int16, PixelType::UInt16,
                              PixelType::Int32,   PixelType::UInt32, PixelType::Int64, PixelType::UInt64,
                              PixelType::Float32, PixelType::Float64 };
  if (nrrd.type < nrrdTypeChar || nrrd.type > nrrdTypeDouble)
    ThrowBadPixelType();
  return types[static_cast<std::size_t>(nrrd.type - nrrdTypeChar)];
}

/** The axes that lie in space. The others hold a voxel's components, or its values over time. */
Axes
SpatialAxes(const Nrrd & nrrd, bool hasDirections)
{
  Axes axes;
  for (unsigned int axis = 0; axis < nrrd.dim; ++axis)
  {
    const NrrdAxisInfo & info = nrrd.axis[axis];
    if (info.kind == nrrdKindTime && info.size > 1)
      throw Failure(Text("it is a time series of ", info.size, " images; save one of them"));
    const bool mayBeSpace = info.kind == nrrdKindUnknown || info.kind == nrrdKindDomain || info.kind == nrrdKindSpace;
    if (mayBeSpace && (!hasDirections || !std::isnan(info.spaceDirection[0])))
      axes.push_back(axis);
  }
  // A bare array may have its one channel at either end.
  while (!hasDirections && axes.size() > 3 && nrrd.axis[axes.front()].size == 1 && nrrd.axis[axes.back()].size > 1)
    axes.erase(axes.begin());
  return axes;
}

/** Sets the number of components, and returns how many values lie between two of a voxel's in the file. */
std::size_t
SetComponents(Volume & header, const Nrrd & nrrd, const Axes & spatial)
{
  std::size_t apart = 1;
  std::size_t stride = 1;
  for (unsigned int axis = 0; axis < nrrd.dim; stride *= nrrd.axis[axis++].size)
  {
    const std::size_t side = nrrd.axis[axis].size;
    if (side == 1 || std::count(spatial.begin(), spatial.end(), axis) != 0)
      continue;
    if (header.components > 1 || side > MaximumSide)
      throw Failure(Text("it has ", nrrd.dim, " dimensions, with a table of values in each voxel; save one volume"));
    header.components = static_cast<unsigned int>(side);
    apart = stride;
  }
  return apart;
}

/** A vector of the file's space in ITK's, which runs left, posterior and superior. */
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

void
Place(Inspection & inspection, const Nrrd & nrrd, const NrrdIoState & state, Axes spatial)
{
  Geometry & geometry = inspection.header.geometry;
  spatial.resize(std::min(spatial.size(), geometry.size.size()));
  const auto count = static_cast<unsigned int>(spatial.size());
  const bool hasDirections = state.seen[nrrdField_space_directions] != 0;
  for (unsigned int axis = 0; axis < count; ++axis)
  {
    const NrrdAxisInfo & info = nrrd.axis[spatial[axis]];
    if (const Triple step = InLps(nrrd, info.spaceDirection); hasDirections)
      SetAxis(inspection, axis, Length(step), step);
    else if (state.seen[nrrdField_spacings] != 0)
      SetAxis(inspection, axis, info.spacing, Geometry().axes[axis]);
  }

  Triple origin = InLps(nrrd, nrrd.spaceOrigin);
  if (nrrd.spaceDim == 0)
    nrrdOriginCalculate(&nrrd, spatial.data(), count, nrrdCenterCell, origin.data());
  if (std::isfinite(Length(origin)))
    geometry.origin = origin;

  // A plane that is placed in space is a volume of one slice.
  if (count < 3 && (geometry.origin[2] != 0 || geometry.axes[0][2] != 0 || geometry.axes[1][2] != 0))
  {
    geometry.dimension = 3;
    SetAxis(inspection, 2, 1, Normal(geometry.axes[0], geometry.axes[1]));
  }
}

/** Up to and with the empty line that ends it. */
std::string
HeaderText(std::istream & file)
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

/** The library passes over such a line, and it may be only a part of one. */
void
CheckLastLineEnds(const std::string & text)
{
  const std::string last = Trim(text.substr(text.find_last_of("\r\n") + 1));
  if (!last.empty() && std::isalnum(static_cast<unsigned char>(last.front())) != 0)
    throw Failure("its NRRD header is cut off, or lacks a line end after its last line; add one, or copy it again");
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
  // With `byte skip: -1` the library counts back from the end of the file, into the header if that is cut off.
  if (detached == 0 && numbered == 0 && state.byteSkip < 0)
    payload.offset = headerBytes;
  payload.length /= std::max(detached, 1U);
  if (state.encoding == nrrdEncodingGzip)
  {
    payload.encoding = Encoding::Deflate;
    payload.length +=
      static_cast<double>(std::max(state.byteSkip, 0L)) * static_cast<double>(std::max<std::int64_t>(numbered, 1));
  }
  if (numbered > 0)
    return NumberedPayloads(payload, state.dataFNFormat, state.dataFNMin, state.dataFNStep, numbered);
  std::vector<Payload> payloads(std::max(detached, 1U), payload);
  for (unsigned int file = 0; file < detached; ++file)
    payloads[file].file = path.parent_path() / state.dataFN[file];
  return payloads;
}

/** Copies values whose components lie `apart`, so that each voxel's are together. */
void
Interleave(const char * from, std::size_t apart, std::size_t bytes, const Volume & volume)
{
  auto * to = static_cast<char *>(volume.pixels.get());
  for (std::size_t run = 0; run < VoxelCount(volume.geometry); run += apart)
    for (std::size_t component = 0; component < volume.components; ++component)
      for (std::size_t voxel = run; voxel < run + apart; ++voxel, from += bytes)
        std::memcpy(to + (voxel * volume.components + component) * bytes, from, bytes);
}

void
Decode(const Path & path, std::size_t apart, Volume & volume)
{
  const std::shared_ptr<Nrrd> nrrd(nrrdNew(), nrrdNuke);
  if (nrrdLoad(nrrd.get(), path.string().c_str(), nullptr) != 0)
  {
    const std::string cause = TakeError();
    if (cause.find("alloc") != std::string::npos)
      throw std::bad_alloc();
    ThrowCutOff(cause);
  }
  const std::size_t bytes = nrrdElementSize(nrrd.get());
  if (static_cast<double>(nrrdElementNumber(nrrd.get()) * bytes) != PixelBytes(volume))
    ThrowChanged();
  if (apart == 1)
  {
    volume.pixels = { nrrd, nrrd->data };
    return;
  }
  Allocate(volume);
  Interleave(static_cast<const char *>(nrrd->data), apart, bytes, volume);
}
} // namespace

Inspection
InspectNrrd(const Path & path)
{
  CheckNoByteOrderMark(path);
  const std::unique_ptr<Nrrd, Nrrd * (*)(Nrrd *)> nrrd(nrrdNew(), nrrdNuke);
  const std::unique_ptr<NrrdIoState, NrrdIoState * (*)(NrrdIoState *)> state(nrrdIoStateNew(), nrrdIoStateNix);
  state->skipData = 1;
  state->keepNrrdDataFileOpen = 1;
  std::ifstream file(path, std::ios::binary);
  if (nrrdLoad(nrrd.get(), path.string().c_str(), state.get()) != 0)
  {
    const std::string cause = TakeError();
    if (state->format == nrrdFormatNRRD)
      CheckLastLineEnds(HeaderText(file));
    throw Failure("its NRRD header is cut off or invalid: " + cause);
  }
  const File data(state->dataFile);
  if (state->encoding->available() == 0)
    throw Failure(Text("ITK cannot decode its ", state->encoding->name, " data; save it with gzip, or raw"));

  const std::string text = HeaderText(file);
  CheckDecimalPoints(text, "spacings");

  Inspection inspection;
  const Axes spatial = SpatialAxes(*nrrd, state->seen[nrrdField_space_directions] != 0);
  std::vector<double> sides;
  for (const unsigned int axis : spatial)
    sides.push_back(static_cast<double>(nrrd->axis[axis].size));
  SetSides(inspection.header.geometry, sides);
  inspection.header.type = TypeOf(*nrrd);
  const std::size_t apart = SetComponents(inspection.header, *nrrd, spatial);
  Place(inspection, *nrrd, *state, spatial);
  if (const char * unit = nrrd->spaceUnits[0] != nullptr ? nrrd->spaceUnits[0] : nrrd->axis[spatial.front()].units)
    inspection.spacingDoubt = UnitDoubt(unit);
  for (std::size_t pair = 0; pair < nrrdKeyValueSize(nrrd.get()); ++pair)
    inspection.fields[nrrd->kvp[2 * pair]] = nrrd->kvp[2 * pair + 1];
  inspection.payloads = PayloadsOf(*nrrd, *state, path, text.size());
  const std::vector<std::string> late = LateFields(file);
  if (IsDetached(inspection, path))
  {
    CheckLastLineEnds(text);
    RemarkOnLateFields(inspection, late, "an empty line");
  }
  else if (std::any_of(
             late.begin(), late.end(), [](const auto & key) { return key == "data file" || key == "datafile"; }))
    throw Failure("an empty line ends its header before the data file is named; remove that line");
  inspection.decode = [path, apart](Volume & volume, Remarks &) { Decode(path, apart, volume); };
  return inspection;
}
} // namespace gpudistance::app
