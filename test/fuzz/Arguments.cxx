// The command line's options and their lists. Each line of the input is one argument.
#include "CommandLine/Arguments.h"
#include "Fuzzer.h"
#include "Support/Text.h"

namespace gpudistance::app
{
namespace
{
void
Parse(const std::string & bytes)
{
  const std::vector<std::string> words = Split(bytes, '\n');
  std::vector<const char *> arguments{ "gpudistance" };
  for (const std::string & word : words)
    arguments.push_back(word.c_str());
  ParseArguments(static_cast<int>(arguments.size()), arguments.data());
}
} // namespace

GPUDISTANCE_FUZZ(Parse)
} // namespace gpudistance::app
