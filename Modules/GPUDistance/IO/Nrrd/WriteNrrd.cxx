#include "IO/Formats.h"
#include "Support/Errors.h"

#include "NrrdIO.h"
#include "gpudistance/Units.h"

namespace gpudistance::app
{
namespace
{
void
Describe(const Volume & volume, int kindOfComponents, Nrrd & nrrd)
{
  const Geometry & geometry = volume.geometry;
  const unsigned int first = volume.components > 1 ? 1 : 0;
  const bool isAnatomical = geometry.dimension == 3 && geometry.whyNoSides.empty();
  const std::string unit = geometry.unit == 0 ? "pixel" : UnitName(geometry.unit);
  nrrd.data = volume.pixels.get();
  const char * real = volume.type == PixelType::Float32 ? "float" : "double";
  nrrd.type = airEnumVal(nrrdType, IsInteger(volume.type) ? PixelTypeName(volume.type) : real);
  nrrd.dim = first + geometry.dimension;
  nrrd.space = isAnatomical ? nrrdSpaceLeftPosteriorSuperior : nrrdSpaceUnknown;
  nrrd.spaceDim = geometry.dimension;
  nrrd.axis[0].size = volume.components;
  nrrd.axis[0].kind = kindOfComponents;
  for (unsigned int axis = 0; axis < geometry.dimension; ++axis)
  {
    NrrdAxisInfo & info = nrrd.axis[first + axis];
    info.size = geometry.size[axis];
    info.kind = nrrdKindDomain;
    for (unsigned int component = 0; component < geometry.dimension; ++component)
      info.spaceDirection[component] = geometry.spacing[axis] * geometry.axes[axis][component];
    nrrd.spaceOrigin[axis] = geometry.origin[axis];
    nrrd.spaceUnits[axis] = airStrdup(unit.c_str());
  }
}
} // namespace

void
WriteNrrd(const Volume & volume, const Fields & segments, const std::vector<Path> & files, bool compress)
{
  const std::unique_ptr<Nrrd, Nrrd * (*)(Nrrd *)> nrrd(nrrdNew(), nrrdNix);
  const std::unique_ptr<NrrdIoState, NrrdIoState * (*)(NrrdIoState *)> state(nrrdIoStateNew(), nrrdIoStateNix);
  if (!nrrd || !state)
    throw std::bad_alloc();
  Describe(volume, segments.empty() ? nrrdKindVector : nrrdKindList, *nrrd);
  for (const auto & [key, value] : segments)
    if (nrrdKeyValueAdd(nrrd.get(), key.c_str(), value.c_str()) != 0)
      throw std::bad_alloc();
  state->format = nrrdFormatNRRD;
  state->encoding = compress ? nrrdEncodingGzip : nrrdEncodingRaw;
  state->zlibLevel = QuickCompression;
  if (files.size() > 1)
  {
    airArrayLenIncr(state->dataFNArr, 1);
    state->dataFN[0] = airStrdup(files.front().filename().string().c_str());
  }
  if (nrrdSave(files.back().string().c_str(), nrrd.get(), state.get()) != 0)
    throw Failure(CauseOf(std::shared_ptr<char>(biffGetDone(NRRD), std::free).get()));
}
} // namespace gpudistance::app
