#include "Slicer/Module.h"

namespace gpudistance::app
{
Values
RunModule(const Values & values, Reporter & reporter)
{
  CommandWords words("margin", values);
  words.Pass("mm");
  words.PassSwitch("overwrite", "--overwrite");
  words.PassSwitch("shell", "--shell");
  return RunJobModule(words, reporter);
}
} // namespace gpudistance::app
