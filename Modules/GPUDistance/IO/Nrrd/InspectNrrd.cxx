#include "IO/Inspection.h"
#include "IO/Nrrd/NrrdHeader.h"
#include "IO/Nrrd/SegmentationGrid.h"
#include "Support/Errors.h"
#include "Support/System.h"
#include "Support/Text.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <utility>

namespace gpudistance::app
{
namespace
{
using Axes = std::vector<unsigned int>;

using State = std::unique_ptr<NrrdIoState, NrrdIoState * (*)(NrrdIoState *)>;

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
  if (axes.size() != 4)
    return axes;

  // A fourth axis holds channels. ITK writes them last, and a bare array may have them first.
  if (const std::size_t first = nrrd.axis[axes.front()].size, last = nrrd.axis[axes.back()].size;
      !hasDirections && first < last)
    throw Failure(Text("it has 4 dimensions, and does not say whether the first, of ",
                       first,
                       ", or the last, of ",
                       last,
                       ", holds channels; save one volume, or give that axis the kind \"list\""));
  axes.pop_back();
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

/** Sets the image's unit to the first of these, and returns how many of it are in each. An empty one is not stated. */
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

/** The other spaces are those of a scanner, or have no meaning at all. */
bool
IsAnatomical(int space)
{
  return space >= nrrdSpaceRightAnteriorSuperior && space <= nrrdSpaceLeftPosteriorSuperiorTime;
}

void
Place(Inspection & inspection, const Nrrd & nrrd, const NrrdIoState & state, Axes spatial)
{
  Geometry & geometry = inspection.header.geometry;
  spatial.resize(std::min(spatial.size(), geometry.size.size()));
  const auto count = static_cast<unsigned int>(spatial.size());
  const bool hasDirections = state.seen[nrrdField_space_directions] != 0;
  if (!IsAnatomical(nrrd.space) || !hasDirections)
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
  if (const std::string cause = LoadNrrd(path, *nrrd, *State(nrrdIoStateNew(), nrrdIoStateNix)); !cause.empty())
  {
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
  const State state(nrrdIoStateNew(), nrrdIoStateNix);
  state->skipData = 1;
  state->keepNrrdDataFileOpen = 1;
  if (const std::string cause = LoadNrrd(path, *nrrd, *state); !cause.empty())
    throw Failure("its NRRD header is cut off or invalid: " + cause);
  const File data(state->dataFile);
  if (state->encoding->available() == 0)
    throw Failure(Text("ITK cannot decode its ", state->encoding->name, " data; save it with gzip, or raw"));

  std::ifstream file(path, std::ios::binary);
  const std::string text = NrrdHeaderText(file);
  CheckDecimalPoints(text, "spacings");

  Inspection inspection;
  const Axes spatial = SpatialAxes(*nrrd, state->seen[nrrdField_space_directions] != 0);
  std::vector<double> sides;
  for (const unsigned int axis : spatial)
    sides.push_back(static_cast<double>(nrrd->axis[axis].size));
  SetSides(inspection.header.geometry, sides);
  inspection.header.type = TypeOf(*nrrd);
  const std::size_t apart = SetComponents(inspection.header, *nrrd, spatial);
  for (std::size_t pair = 0; pair < nrrdKeyValueSize(nrrd.get()); ++pair)
    inspection.fields[nrrd->kvp[2 * pair]] = nrrd->kvp[2 * pair + 1];
  if (HasOldLayout(inspection.fields))
    nrrd->space = nrrdSpaceRightAnteriorSuperior;
  Place(inspection, *nrrd, *state, spatial);
  inspection.payloads = PayloadsOf(*nrrd, *state, path, text.size());
  const std::vector<std::string> late = LateFields(file);
  if (IsDetached(inspection, path))
    RemarkOnLateFields(inspection, late, "an empty line");
  else if (std::any_of(
             late.begin(), late.end(), [](const auto & key) { return key == "data file" || key == "datafile"; }))
    throw Failure("an empty line ends its header before the data file is named; remove that line");
  inspection.decode = [path, apart](Volume & volume, Remarks &) { Decode(path, apart, volume); };
  PlaceSegmentation(inspection);
  return inspection;
}
} // namespace gpudistance::app
