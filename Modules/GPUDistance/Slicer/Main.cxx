// What every module does around its own work. It follows 3D Slicer's execution model: the module describes itself in
// XML, reports its progress as tags on stdout, and returns values in a file.

#include "Slicer/Module.h"
#include "Support/Escape.h"

#include "expat.h"

#include <algorithm>
#include <cstring>
#include <iostream>

namespace gpudistance::app
{
namespace
{
/** Parses the module's XML. Each element becomes a map from its children's tags to their texts, with its own tag under
 * `<`. The elements come in the order in which they end, so the root is the last. */
std::vector<Values>
ParseDescription()
{
  struct Elements
  {
    std::vector<Values> open{ Values() };
    std::vector<Values> closed;
  } elements;
  const auto onStart = [](void * data, const char * tag, const char **) {
    static_cast<Elements *>(data)->open.push_back({ { "<", tag } });
  };
  const auto onText = [](void * data, const char * text, int length)
  { static_cast<Elements *>(data)->open.back()[""].append(text, static_cast<std::size_t>(length)); };
  const auto onEnd = [](void * data, const char * tag)
  {
    auto & [open, closed] = *static_cast<Elements *>(data);
    closed.push_back(open.back());
    open.pop_back();
    open.back()[tag] = closed.back()[""];
  };
  const std::shared_ptr<std::remove_pointer_t<XML_Parser>> parser(XML_ParserCreate(nullptr), XML_ParserFree);
  XML_SetUserData(parser.get(), &elements);
  XML_SetElementHandler(parser.get(), onStart, onEnd);
  XML_SetCharacterDataHandler(parser.get(), onText);
  if (XML_Parse(parser.get(), ModuleXml, static_cast<int>(std::strlen(ModuleXml)), 1) != XML_STATUS_OK)
    throw Failure("the module was built with a description that is not valid XML");
  return elements.closed;
}

/** Adds an option for an element that describes an input parameter, and sets the parameter to its default. */
void
AddParameter(Values element, Usage & usage, Values & values)
{
  const bool isPositional = element.count("index") > 0;
  if (!isPositional && element.count("longflag") == 0)
    return;
  const std::string & name = element["name"];
  const std::string & help = element["description"];
  std::string & value = values[name] = element["default"];
  if (isPositional)
    usage.Add(name, help).Stores(value).isRequired = true;
  else if (element["<"] == "boolean")
    usage.Add("--" + name, help).take = [&value](const std::string &) { value = "true"; };
  else
    usage.Add(Message("--{} TEXT{}", name, value.empty() ? "" : '=' + value), help).Stores(value);
}

std::string
Tag(const char * name, const std::string & content)
{
  return Message("<filter-{0}>{1}</filter-{0}>\n", name, content);
}

/** Runs the module between the tags that tell Slicer of its start and its end. */
void
Execute(const std::string & title, const Values & values, Console & console)
{
  const Path returnFile = values.at("returnparameterfile");
  CheckTextOutput(returnFile);
  const auto start = std::chrono::steady_clock::now();
  std::cout << Tag("start", '\n' + Tag("name", title) + Tag("comment", title)) << std::flush;

  // Only a rise by a whole percent is shown, which keeps the tags few.
  int shown = -1;
  const auto show = [&](int percent)
  {
    if (percent > shown)
      std::cout << Tag("progress", NumberText(percent / 100.0)) << std::flush;
    shown = std::max(shown, percent);
  };
  std::string warnings;
  Reporter reporter;
  reporter.onWarning = [&](const std::string & line)
  {
    console.Warn(line);
    warnings += (warnings.empty() ? "" : " | ") + line;
  };
  // Reading counts as the first 30 percent, and writing as the last 30.
  reporter.onProgress = [&](const std::string & step, std::optional<double> done) {
    show(step == "measuring" ? 30 + static_cast<int>(40 * done.value_or(0)) : step == "writing" ? 70 : 0);
  };

  Values results = RunModule(values, reporter);
  results["warnings"] = warnings.empty() ? "none" : warnings;
  std::string lines;
  for (const auto & [name, value] : results)
    lines += Message("{} = {}\n", name, Printable(value));
  WriteText(lines, returnFile);
  show(100);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  std::cout << Tag("end", '\n' + Tag("name", title) + Tag("time", NumberText(time.count()))) << std::flush;
}

void
Main(const Path & program, const std::vector<std::string> & words, Console & console)
{
  const std::vector<Values> elements = ParseDescription();
  const Values & root = elements.back();
  Usage usage{ program.filename().string(), root.at("description") };
  Values values;
  usage.Add("--xml", "Print the module's description for 3D Slicer.").take = [](const std::string &) {};
  usage.Add("--returnparameterfile FILE", "Write the results to this file, as lines of `name = value`.")
    .Stores(values["returnparameterfile"]);
  for (const Values & element : elements)
    AddParameter(element, usage, values);
  if (std::count(words.begin(), words.end(), "--xml") > 0)
    std::cout << ModuleXml;
  else if (Parse(usage, root.at("version"), {}, words) != nullptr)
    Execute(root.at("title"), values, console);
}
} // namespace
} // namespace gpudistance::app

int
main(int argc, char ** argv)
{
  using namespace gpudistance::app;
  return RunGuarded([&](Console & console) { Main(argv[0], { argv + 1, argv + argc }, console); });
}
