#include "Commands/Program.h"
#include "Commands/Shared/ImageCommand.h"
#include "IO/Writer.h"

#include "gpudistance/Runtime.h"
#include "itksys/SystemTools.hxx"

#include <iostream>

namespace gpudistance::app
{
namespace
{
double
Square(double value)
{
  return value * value;
}

/** The phantom at a point, given in millimetres from the centre. Label 1 is a hollow egg, label 2 a tilted ring around
 * the egg, and label 3 a ball beside them. */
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

/** Writes a phantom, and runs `distance --signed` on it. */
class DemoCommand : public Command
{
public:
  DemoCommand()
    : Command("demo", "Make a sample label image, its signed distance map and a picture of the map.")
  {
    Add("FOLDER", "The folder for the three files. The default is " + m_Folder.string() + '.').Stores(m_Folder);
    AddRuntimeOptions();
  }

private:
  void
  Run(Console & console) override
  {
    CheckBackend(settings.context);
    if (std::error_code error; !create_directories(m_Folder, error) && error)
      throw Failure("cannot make the folder {}: {}; name another", m_Folder, error.message());
    const std::string phantom = (m_Folder / "phantom.nrrd").string();
    const std::string map = (m_Folder / "signed-distance.nrrd").string();
    const std::string preview = (m_Folder / "preview.png").string();

    const auto distance = ParseCommand({ "distance", "--signed", "--preview=" + preview, "--", phantom, map });
    distance->settings.context = settings.context;
    // Auto would not start CUDA for so small an image. The query starts CUDA, so the reported times leave that out.
    std::string named;
    itksys::SystemTools::GetEnv("GPUDISTANCE_BACKEND", named);
    if (!settings.context.backend && named.empty() && QueryCuda().problem.empty())
      distance->settings.context.backend = Backend::CUDA;
    {
      Staging staging;
      Write(MakePhantom(), phantom, true, staging);
      staging.Commit();
    }
    const Outcome outcome = dynamic_cast<ImageCommand &>(*distance).Process(console);
    console.EndProgress();
    std::cout << "Made a phantom, and " << outcome.summary << ".\n"
              << "  phantom:          " << phantom << '\n'
              << "  signed distance:  " << map << '\n'
              << "  preview:          " << preview << '\n'
              << "On an image of your own:\n"
              << "  gpudistance distance IN OUT --signed --preview FILE.png\n";
  }

  Path m_Folder = "gpudistance-demo";
};
} // namespace

std::unique_ptr<Command>
MakeDemo()
{
  return std::make_unique<DemoCommand>();
}
} // namespace gpudistance::app
