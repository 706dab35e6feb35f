#include "IO/Nifti/Nifti.h"
#include "IO/OutputFile.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace gpudistance::app
{
namespace
{
/** After a header, these say that it has no extensions. */
constexpr std::array<char, 4> NoExtensions{};

nifti_1_header
HeaderOf(const Volume & volume, const StoredGeometry & stored, bool isPair)
{
  const Geometry & geometry = volume.geometry;
  nifti_1_header header{};
  header.sizeof_hdr = sizeof(header);
  header.regular = 'r';
  std::memcpy(header.magic, isPair ? "ni1" : "n+1", sizeof(header.magic));
  header.vox_offset = isPair ? 0 : sizeof(header) + NoExtensions.size();

  std::fill(std::begin(header.dim), std::end(header.dim), short{ 1 });
  std::fill(std::begin(header.pixdim), std::end(header.pixdim), 1.0F);
  const bool isLikeStored = stored.nifti && geometry.size == stored.geometry.size;
  header.dim[0] = isLikeStored ? std::min<short>(stored.nifti->dim[0], 3) : static_cast<short>(geometry.dimension);
  for (unsigned int axis = 0; axis < 3; ++axis)
    header.dim[axis + 1] = static_cast<short>(geometry.size[axis]);
  if (volume.components > 1)
  {
    header.dim[0] = 5;
    header.dim[5] = static_cast<short>(volume.components);
    header.intent_code = NIFTI_INTENT_VECTOR;
  }
  PlaceNifti(header, geometry, stored);

  for (const auto & [code, type] : NiftiTypes)
    if (type == volume.type)
      header.datatype = code;
  header.bitpix = static_cast<short>(8 * PixelBytes(volume.type));
  header.scl_slope = 1;
  return header;
}

/** NIfTI has all of one component before the next. */
template <typename T>
void
WriteVoxels(const Volume & volume, OutputFile & file)
{
  const auto * values = static_cast<const T *>(volume.pixels.get());
  const std::size_t voxels = VoxelCount(volume.geometry);
  if (volume.components == 1)
    return file.Append(values, voxels * sizeof(T));
  std::vector<T> part(std::min(voxels, std::size_t{ 1 } << 16));
  for (std::size_t component = 0; component < volume.components; ++component)
    for (std::size_t first = 0; first < voxels; first += part.size())
    {
      const std::size_t count = std::min(part.size(), voxels - first);
      for (std::size_t voxel = 0; voxel < count; ++voxel)
        part[voxel] = values[(first + voxel) * volume.components + component];
      file.Append(part.data(), count * sizeof(T));
    }
}
} // namespace

std::string
WriteNifti(const Volume & volume, const StoredGeometry & stored, const std::vector<Path> & files, unsigned int threads)
{
  const nifti_1_header header = HeaderOf(volume, stored, files.size() > 1);
  for (const Path & path : files)
  {
    const std::string_view suffix = FormatOf(path).suffix;
    const std::string_view kind = suffix.substr(0, 4);
    OutputFile file(path, suffix != kind, threads);
    if (kind != ".img")
    {
      file.Append(&header, sizeof(header));
      file.Append(NoExtensions.data(), NoExtensions.size());
    }
    if (kind != ".hdr")
      WithPixelType(volume.type, [&](auto zero) { WriteVoxels<decltype(zero)>(volume, file); });
    if (!file.Close())
      return std::generic_category().message(errno);
  }
  return {};
}
} // namespace gpudistance::app
