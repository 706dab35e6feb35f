// The command line's options and their lists. Each line of the input is one argument.
#include "Commands/Program.h"
#include "Fuzzer.h"
#include "Support/Text.h"

namespace gpudistance::app
{
namespace
{
void
ParseLines(const std::string & bytes)
{
  std::vector<std::string> words = Split(bytes, '\n');
  for (std::string & word : words)
    word.resize(std::min(word.size(), word.find('\0'))); // No real argument holds a null character.
  ParseCommand(words);
}
} // namespace

GPUDISTANCE_FUZZ(ParseLines)
} // namespace gpudistance::app
