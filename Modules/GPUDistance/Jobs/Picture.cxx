#include "Jobs/Picture.h"

#include "Preview/Preview.h"
#include "Support/Text.h"

namespace gpudistance::app
{
namespace
{
std::string
Title(const Measurement & measurement, double unit)
{
  if (measurement.quantity == Quantity::NearestLabel)
    return Text("label of the nearest ", measurement.to, " voxel");
  if (measurement.quantity == Quantity::Margin)
    return Text(measurement.shell ? "the margin's shell" : "labels with the margin", ", and the old outline");
  std::string distance = Text("distance to the ", measurement.to);
  if (measurement.quantity == Quantity::SignedDistance)
    distance = "signed distance";
  if (measurement.quantity == Quantity::LabelDistance)
    distance = "distance to another value";
  return Text(measurement.squared ? "squared " : "",
              distance,
              ", in ",
              measurement.sampling.empty() ? UnitText(unit) : "the units of --sampling");
}

std::function<bool(std::size_t)>
ForegroundTest(const Volume & input, const Foreground & foreground)
{
  return WithPixelType(input.type,
                       [&](auto zero) -> std::function<bool(std::size_t)>
                       {
                         using Pixel = decltype(zero);
                         const auto * pixels = static_cast<const Pixel *>(input.pixels.get());
                         return [pixels, typed = TypedForeground<Pixel>(foreground)](std::size_t voxel)
                         { return typed.Contains(pixels[voxel]); };
                       });
}
} // namespace

Volume
PictureOf(const Volume & input, const Volume & shown, const Measurement & measurement)
{
  return DrawPreview({ shown,
                       HasLabels(measurement.quantity),
                       SamplingOf(input.geometry, measurement),
                       Title(measurement, UnitOf(input.geometry, measurement)),
                       ForegroundTest(input, measurement.foreground) });
}
} // namespace gpudistance::app
