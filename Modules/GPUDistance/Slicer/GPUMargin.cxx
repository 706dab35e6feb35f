#include "Commands/Shared/ImageCommand.h"
#include "Slicer/Module.h"

#include <random>

namespace gpudistance::app
{
Values
RunModule(const Values & values, const Reporter & reporter)
{
  CommandWords words("margin", values);
  for (const char * parameter : { "mm", "boundary", "overwrite", "shell", "pad" })
    words.Pass(parameter);
  const std::unique_ptr<Command> command = words.Parse("inputVolume", "outputVolume");
  const Path input = values.at("inputVolume");
  Path & output = dynamic_cast<ImageCommand &>(*command).outputFile;

  // 3D Slicer names a node's file after the node's class. If it loaded layers into a labelmap, that would be empty.
  if (output.filename().string().find("vtkMRMLLabelMapVolumeNode") != std::string::npos)
    if (const Reader reader(input); reader.GetHeader().components > 1 && !reader.GetSegmentFields().empty())
      throw Failure("the input has segments that overlap, which a labelmap cannot hold; choose a segmentation as the "
                    "output, or export the segments to a labelmap first");
  if (output != input || output.extension() != ".nrrd")
    return RunImageCommand(*command, reporter);

  // One node is both the input and the output, and a command refuses to write over its input.
  output.replace_filename(Message("{:x}-{}", std::random_device()(), input.filename().string()));
  Values results = RunImageCommand(*command, reporter);
  std::filesystem::rename(output, input);
  return results;
}
} // namespace gpudistance::app
