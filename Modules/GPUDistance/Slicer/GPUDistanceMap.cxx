#include "Slicer/Module.h"
#include "Support/Errors.h"
#include "Support/Text.h"

namespace gpudistance::app
{
Values
RunModule(const Values & values, Reporter & reporter)
{
  // 3D Slicer passes every parameter, also those that belong to another kind of map.
  CommandWords words("distance", values);
  const std::string & map = values.at("map");
  if (map == "signed")
  {
    words.Add("--signed");
    words.Pass("boundary");
    words.PassSwitch("insidePositive", "--inside-positive");
  }
  else if (map == "per-label")
  {
    words.Add("--per-label");
    words.PassSwitch("blackBorder", "--black-border");
  }
  else if (map == "outside" || map == "inside")
    words.Add(map == "outside" ? "--to=foreground" : "--to=background");
  else
    throw UsageError(Text("--map is \"", map, "\"; give one of signed|outside|inside|per-label"));
  words.PassSwitch("squared", "--squared");
  words.PassUnlessZero("maxDistance", "--max-distance");
  words.Pass("emptyValue", "--empty-value");
  words.Pass("type");
  return RunJobModule(words.Parse("inputVolume", "outputVolume").job, reporter);
}
} // namespace gpudistance::app
