#include "Jobs/Input.h"

#include "Support/Errors.h"
#include "Support/System.h"
#include "Support/Text.h"

namespace gpudistance::app
{
void
CheckShape(const Reader & reader, const Settings & settings)
{
  const Volume & header = reader.GetHeader();
  if (header.components != 1)
    throw Failure(Text(reader.GetPath(),
                       " has ",
                       header.components,
                       " values a voxel (colours, layers or vectors); give an image with one label a voxel"));

  const std::size_t given = settings.sampling.size();
  if (given != 0 && given != header.geometry.dimension)
    throw UsageError(Text("--sampling has ",
                          given,
                          " numbers, and ",
                          reader.GetPath(),
                          " is ",
                          header.geometry.dimension,
                          "-D; give one an axis"));
}

void
CheckMemory(const Reader & reader, double needed)
{
  if (const auto memory = static_cast<double>(MemoryBytes()); needed > memory)
    throw Failure(Text(reader.GetPath(),
                       " claims ",
                       SizeText(reader.GetHeader().geometry),
                       " voxels, which with the result and scratch need ",
                       BytesText(needed),
                       " of memory, and there is ",
                       BytesText(memory),
                       "; crop the image, or correct its header"));
}

void
WarnOfSpacing(const Reader & reader, const Settings & settings, Reporter & reporter)
{
  if (!settings.sampling.empty())
    return;
  const Geometry & geometry = reader.GetHeader().geometry;
  for (unsigned int axis = 0; axis < geometry.dimension; ++axis)
    if (const auto stored = reader.GetBadSpacing(axis); stored && geometry.size[axis] > 1)
      reporter.Warn(Text("the spacing along ",
                         AxisNames[axis],
                         " in ",
                         reader.GetPath(),
                         " is ",
                         std::abs(*stored),
                         ", so ",
                         geometry.spacing[axis],
                         " was used; give the right one with --sampling"));
  if (reader.StatesUnreadSpacing())
    reporter.Warn(Text(
      "the voxel size that ", reader.GetPath(), " states in its description is not read; give it with --sampling"));
}
} // namespace gpudistance::app
