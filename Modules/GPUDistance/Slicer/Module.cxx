#include "Slicer/Module.h"

#include "Commands/Program.h"
#include "Commands/Shared/ImageCommand.h"
#include "IO/Staging.h"
#include "Support/Numbers.h"

#include "itksys/SystemTools.hxx"

#include <fmt/ostream.h>

#include <fstream>

namespace gpudistance::app
{
CommandWords::CommandWords(const std::string & command, Values parameters)
  : values(std::move(parameters))
  , words{ command }
{
  for (const char * parameter : { "segment", "label", "level", "sampling", "gpuMemory" })
    Pass(parameter);
  PassUnless("threads", 0);
  // 3D Slicer always names a back end, and GPUDISTANCE_BACKEND should still count.
  if (values.at("backend") != "auto")
    Pass("backend");
}

void
CommandWords::Pass(const std::string & parameter, std::string option)
{
  using itksys::SystemTools;
  if (option.empty())
    option = "--" + SystemTools::LowerCase(SystemTools::AddSpaceBetweenCapitalizedWords(parameter));
  SystemTools::ReplaceString(option, " ", "-");
  if (const std::string & value = values.at(parameter); !Trim(value).empty())
    words.push_back(option + '=' + value);
}

void
CommandWords::PassUnless(const std::string & parameter, double unset)
{
  if (ParseReal("--" + parameter, values.at(parameter)) != unset)
    Pass(parameter);
}

std::unique_ptr<Command>
CommandWords::Parse(const std::string & first, const std::string & second)
{
  words.insert(words.end(), { "--", values.at(first), values.at(second) });
  return ParseCommand(words);
}

Values
RunImageCommand(Command & command, const Reporter & reporter)
{
  const Outcome outcome = dynamic_cast<ImageCommand &>(command).Process(reporter);
  return { { "backendUsed", Message("{}", fmt::streamed(outcome.backend)) } };
}

void
CheckTextOutput(const Path & path)
{
  if (path.empty())
    return;
  if (FindFormat(FollowLinks(path)) != nullptr)
    throw UsageError("{} is the name of an image, and would get text; choose another", path);
  Staging().Add({ path });
}

void
WriteText(const std::string & text, const Path & path)
{
  if (path.empty())
    return;
  Staging staging;
  std::ofstream file(staging.Add({ path }), std::ios::binary);
  file << text;
  file.close();
  if (!file)
    throw Failure("cannot write {}; free some space there, or choose another folder", path);
  staging.Commit();
}
} // namespace gpudistance::app
