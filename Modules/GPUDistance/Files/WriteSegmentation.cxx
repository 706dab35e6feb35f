#include "Files/WriteSegmentation.h"

#include "Support/Text.h"

#include "gpudistance/Units.h"

#include "NrrdIO.h"

#include <cstdlib>

namespace gpudistance::app
{
namespace
{
int
NrrdTypeOf(PixelType type)
{
  return airEnumVal(nrrdType,
                    type == PixelType::Float32   ? "float"
                    : type == PixelType::Float64 ? "double"
                                                 : PixelTypeName(type));
}

void
Describe(const Volume & volume, Nrrd & nrrd)
{
  const Geometry & geometry = volume.geometry;
  const unsigned int first = volume.components > 1 ? 1 : 0;
  nrrd.data = volume.pixels.get();
  nrrd.type = NrrdTypeOf(volume.type);
  nrrd.dim = first + geometry.dimension;
  nrrd.space =
    geometry.dimension == 3 && geometry.whyNoSides.empty() ? nrrdSpaceLeftPosteriorSuperior : nrrdSpaceUnknown;
  nrrd.spaceDim = geometry.dimension;
  nrrd.axis[0].size = volume.components;
  nrrd.axis[0].kind = nrrdKindList;
  for (unsigned int axis = 0; axis < geometry.dimension; ++axis)
  {
    NrrdAxisInfo & info = nrrd.axis[first + axis];
    info.size = geometry.size[axis];
    info.kind = nrrdKindDomain;
    for (unsigned int component = 0; component < geometry.dimension; ++component)
      info.spaceDirection[component] = geometry.spacing[axis] * geometry.axes[axis][component];
    nrrd.spaceOrigin[axis] = geometry.origin[axis];
    if (const std::string unit = UnitName(geometry.unit); !unit.empty() && unit != "mm")
      nrrd.spaceUnits[axis] = airStrdup(unit.c_str());
  }
}
} // namespace

std::string
WriteSegmentation(const Volume & volume, const Fields & fields, const Path & path, bool compress)
{
  const std::unique_ptr<Nrrd, Nrrd * (*)(Nrrd *)> nrrd(nrrdNew(), nrrdNix);
  const std::unique_ptr<NrrdIoState, NrrdIoState * (*)(NrrdIoState *)> state(nrrdIoStateNew(), nrrdIoStateNix);
  if (!nrrd || !state)
    throw std::bad_alloc();
  Describe(volume, *nrrd);
  for (const auto & [key, value] : fields)
    if (nrrdKeyValueAdd(nrrd.get(), key.c_str(), value.c_str()) != 0)
      throw std::bad_alloc();
  state->format = nrrdFormatNRRD;
  state->encoding = compress ? nrrdEncodingGzip : nrrdEncodingRaw;
  if (nrrdSave(path.string().c_str(), nrrd.get(), state.get()) == 0)
    return {};
  const std::unique_ptr<char, void (*)(void *)> message(biffGetDone(NRRD), std::free);
  return CauseOf(message.get());
}
} // namespace gpudistance::app
