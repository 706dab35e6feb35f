#include "Slicer/Module.h"

namespace gpudistance::app
{
Values
RunModule(const Values & values, const Reporter & reporter)
{
  // 3D Slicer passes every parameter, including those that belong to another kind of map.
  CommandWords command("distance", values);
  const std::string & map = values.at("map");
  if (map == "signed")
  {
    command.words.emplace_back("--signed");
    command.Pass("boundary");
    command.Pass("insidePositive");
  }
  else if (map == "per-label")
  {
    command.words.emplace_back("--per-label");
    command.Pass("blackBorder");
  }
  else if (map == "outside" || map == "inside")
    command.words.emplace_back(map == "outside" ? "--to=foreground" : "--to=background");
  else
    throw UsageError("--map is \"{}\"; give one of signed|outside|inside|per-label", map);
  command.PassUnless("maxDistance", 0);
  for (const char * parameter : { "squared", "emptyValue", "type" })
    command.Pass(parameter);
  return RunImageCommand(*command.Parse("inputVolume", "outputVolume"), reporter);
}
} // namespace gpudistance::app
