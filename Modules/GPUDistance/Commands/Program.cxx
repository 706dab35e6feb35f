#include "Commands/Program.h"

#include "Support/Numbers.h"

#include "gpudistance/Runtime.h"

namespace gpudistance::app
{
// The commands, in the order of the help. Each command's file defines its function.
using MakeCommand = std::unique_ptr<Command>();
MakeCommand MakeDistance, MakeNearest, MakeMargin, MakeCompare, MakeDemo, MakeInfo;

namespace
{
constexpr std::array Commands{ MakeDistance, MakeNearest, MakeMargin, MakeCompare, MakeDemo, MakeInfo };

/** Puts a list that the shell has split, as in `--mm 1 1 3`, back into one word. */
std::vector<std::string>
JoinLists(const std::vector<std::string> & arguments)
{
  std::vector<std::string> words;
  for (std::size_t at = 0; at < arguments.size(); ++at)
  {
    const std::string option = Split(words.emplace_back(arguments[at]), '=').front();
    if (option != "--sampling" && option != "--mm" && option != "--label")
      continue;
    if (option == words.back() && at + 1 < arguments.size())
      words.push_back(arguments[++at]);
    const auto continuesList = option == "--mm" ? LooksLikeLengths : LooksLikeNumbers;
    while (at + 1 < arguments.size() && continuesList(arguments[at + 1]))
      words.back().append(" ").append(arguments[++at]);
  }
  return words;
}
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
  const Usage * named = Parse(program, "gpudistance " + Version(), usages, JoinLists(arguments));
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
