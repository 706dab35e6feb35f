#include "CommandLine/Demo.h"

#include "IO/Writer.h"
#include "Support/Errors.h"
#include "Support/Text.h"

#include "gpudistance/Runtime.h"
#include "itksys/SystemTools.hxx"

namespace gpudistance::app
{
namespace
{
double
Square(double value)
{
  return value * value;
}

/** At a point in millimetres from the centre: 1 in a hollow egg, 2 in a tilted ring round it, 3 in a ball beside it. */
std::uint8_t
LabelAt(double x, double y, double z)
{
  const bool inEgg = Square(x / 40) + Square(y / 32) + Square(z / 48) <= 1;
  if (inEgg && Square(x - 12) + Square(y + 5) + Square(z - 10) > Square(17))
    return 1;
  const double alongTilt = 0.96 * x + 0.28 * z;
  const double aboveRing = 0.96 * z - 0.28 * x;
  if (Square(std::sqrt(Square(alongTilt) + Square(y)) - 66) + Square(aboveRing) <= Square(12))
    return 2;
  return Square(x - 62) + Square(y) + Square(z + 48) <= Square(15) ? 3 : 0;
}

Volume
MakePhantom()
{
  Volume phantom;
  Geometry & geometry = phantom.geometry;
  geometry.size = { 256, 224, 160 };
  geometry.spacing = { 0.75, 0.75, 1 };
  for (std::size_t axis = 0; axis < 3; ++axis)
    geometry.origin[axis] = -geometry.spacing[axis] * static_cast<double>(geometry.size[axis]) / 2;
  Allocate(phantom);

  const auto position = [&](std::size_t axis, std::size_t index)
  { return geometry.origin[axis] + geometry.spacing[axis] * static_cast<double>(index); };
  auto * voxel = static_cast<std::uint8_t *>(phantom.pixels.get());
  for (std::size_t z = 0; z < geometry.size[2]; ++z)
    for (std::size_t y = 0; y < geometry.size[1]; ++y)
      for (std::size_t x = 0; x < geometry.size[0]; ++x)
        *voxel++ = LabelAt(position(0, x), position(1, y), position(2, z));
  return phantom;
}
} // namespace

Job
PrepareDemo(const Path & folder, const Measurement & measurement)
{
  CheckBackend(measurement);
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error)
    throw Failure(Text("cannot make the folder ", folder, ": ", error.message(), "; name another"));

  Job job{ folder / "phantom.nrrd", folder / "signed-distance.nrrd", folder / "preview.png", false, measurement };
  job.measurement.quantity = Quantity::SignedDistance;
  // Auto would not start CUDA for so small a job. The query starts it, so the job's times leave that out.
  std::string named;
  itksys::SystemTools::GetEnv("GPUDISTANCE_BACKEND", named);
  if (!measurement.backend && named.empty() && QueryCuda().problem.empty())
    job.measurement.backend = Backend::CUDA;

  Staging staging;
  Write(MakePhantom(), job.input, true, staging);
  staging.Commit();
  return job;
}
} // namespace gpudistance::app
