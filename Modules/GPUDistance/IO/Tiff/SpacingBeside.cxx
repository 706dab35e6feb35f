#include "IO/Tiff/Tiff.h"
#include "Support/Errors.h"
#include "Support/Text.h"

#include <algorithm>
#include <fstream>

namespace gpudistance::app
{
namespace
{
/** Reads a JSON object up to the value of one of its own keys. False if it has no such key. */
bool
SeekKey(std::istream & json, const std::string & key)
{
  int depth = 0;
  std::string text;
  for (char next = 0; json >> next;)
    if (next == '"')
      json.unget() >> std::quoted(text);
    else if (next == '{' || next == '[')
      ++depth;
    else if (next == '}' || next == ']')
      --depth;
    else if (next == ':' && depth == 1 && text == key)
      return true;
  return false;
}
} // namespace

std::vector<double>
SpacingBeside(const Path & image)
{
  const Path path = Path(image).replace_extension(".json");
  if (!is_regular_file(path))
    return {};
  std::ifstream json(path);
  if (!json)
    throw Failure(Text(path, ", which may hold its spacing, cannot be opened"));
  json.imbue(std::locale::classic());
  if (!SeekKey(json, "spacing"))
    return {};

  std::vector<double> spacing;
  char mark = 0;
  json >> mark;
  for (double step = 0; mark == (spacing.empty() ? '[' : ',') && json >> step >> mark;)
    spacing.push_back(step);
  if (mark != ']' || std::any_of(spacing.begin(), spacing.end(), [](double step) { return step <= 0; }) ||
      spacing.size() < 2 || spacing.size() > 3)
    throw Failure(Text("the \"spacing\" in ", path, " is no list of positive numbers for z, y and x; correct it"));
  std::reverse(spacing.begin(), spacing.end());
  return spacing;
}
} // namespace gpudistance::app
