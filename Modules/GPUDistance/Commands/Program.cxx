#include "Commands/Program.h"

#include "gpudistance/Runtime.h"

namespace gpudistance::app
{
// The commands, in the order of the help. Each command's file defines its function.
using MakeCommand = std::unique_ptr<Command>();
MakeCommand MakeDistance, MakeNearest, MakeMargin, MakeOpen, MakeClose, MakeThickness, MakeCompare, MakeClearance,
  MakeDemo, MakeInfo;

namespace
{
constexpr std::array Commands{ MakeDistance,  MakeNearest, MakeMargin,    MakeOpen, MakeClose,
                               MakeThickness, MakeCompare, MakeClearance, MakeDemo, MakeInfo };
} // namespace

std::unique_ptr<Command>
ParseCommand(const std::vector<std::string> & arguments)
{
  std::vector<std::unique_ptr<Command>> commands;
  std::vector<const Usage *> usages;
  std::string names;
  for (MakeCommand * make : Commands)
  {
    usages.push_back(commands.emplace_back(make()).get());
    names += (names.empty() ? "" : make == Commands.back() ? " or " : ", ") + usages.back()->name;
  }
  const Usage program{ "gpudistance", "Exact Euclidean distance maps, margins and metrics, on the GPU or the CPU." };
  const Usage * named = Parse(program, "gpudistance " + Version(), usages, arguments);
  if (named == &program)
    throw UsageError("name a command: {}; see gpudistance --help", names);
  for (std::unique_ptr<Command> & command : commands)
    if (command.get() == named)
    {
      command->CheckOptions();
      return std::move(command);
    }
  return nullptr;
}

int
Run(int argc, const char * const * argv)
{
  return RunGuarded(
    [&](Console & console)
    {
      if (const auto command = ParseCommand({ argv + std::min(argc, 1), argv + argc }))
        command->Run(console);
    });
}
} // namespace gpudistance::app
