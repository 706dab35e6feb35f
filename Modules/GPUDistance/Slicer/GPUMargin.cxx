#include "IO/Reader.h"
#include "Slicer/Module.h"
#include "Support/Errors.h"
#include "Support/Text.h"

#include <random>

namespace gpudistance::app
{
namespace
{
/** 3D Slicer names a node's file after the node's class. It would load layers into a labelmap as nothing at all. */
void
CheckOutputHoldsLayers(const Job & job)
{
  if (job.output.filename().string().find("vtkMRMLLabelMapVolumeNode") == std::string::npos)
    return;
  if (const Reader reader(job.input); reader.GetHeader().components > 1 && !reader.GetSegmentFields().empty())
    throw Failure("the input has segments that overlap, which a labelmap cannot hold; choose a segmentation as the "
                  "output, or export the segments to a labelmap first");
}
} // namespace

Values
RunModule(const Values & values, Reporter & reporter)
{
  CommandWords words("margin", values);
  words.Pass("mm");
  words.PassSwitch("overwrite", "--overwrite");
  words.PassSwitch("shell", "--shell");
  words.PassSwitch("pad", "--pad");
  Job job = words.Parse("inputVolume", "outputVolume").job;
  CheckOutputHoldsLayers(job);
  if (job.output != job.input || job.output.extension() != ".nrrd")
    return RunJobModule(job, reporter);

  // One node is both the input and the output. A job refuses to write over its input.
  job.output.replace_filename(Text(std::hex, std::random_device()(), '-', job.input.filename().string()));
  Values results = RunJobModule(job, reporter);
  std::filesystem::rename(job.output, job.input);
  return results;
}
} // namespace gpudistance::app
