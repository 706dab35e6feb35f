// What every module does around its own work. It follows 3D Slicer's execution model: the module describes itself in
// XML, reports its progress as tags on stdout, and returns values in a file.

#include "Slicer/Module.h"
#include "Support/Escape.h"

#include "itksys/RegularExpression.hxx"

#include <algorithm>
#include <iostream>

namespace gpudistance::app
{
namespace
{
/** The text of the first element with this tag, or an empty text. Our own XML has no comments or entities. */
std::string
ElementText(const std::string & xml, const std::string & tag)
{
  itksys::RegularExpression element('<' + tag + ">([^<]*)<");
  return element.find(xml) ? element.match(1) : "";
}

/** Adds an option for each input parameter in the XML, and sets its value to the default. */
void
AddParameters(Usage & usage, Values & values)
{
  itksys::RegularExpression start("<([-a-z]+)[^<>]*>[ \r\n]*<name>");
  for (std::string rest = ModuleXml; start.find(rest); rest.erase(0, start.end()))
  {
    const std::string type = start.match(1);
    const std::string element = rest.substr(start.start(), rest.find("</" + type + '>', start.end()) - start.start());
    const std::string name = ElementText(element, "name");
    const std::string help = ElementText(element, "description");
    const bool isPositional = !ElementText(element, "index").empty();
    if (!isPositional && ElementText(element, "longflag").empty())
      continue;
    std::string & value = values[name] = ElementText(element, "default");
    if (isPositional)
      usage.Add(name, help).Stores(value).isRequired = true;
    else if (type == "boolean")
      usage.Add("--" + name, help).take = [&value](const std::string &) { value = "true"; };
    else
      usage.Add(Message("--{} TEXT{}", name, value.empty() ? "" : '=' + value), help).Stores(value);
  }
}

std::string
Tag(const char * name, const std::string & content)
{
  return Message("<filter-{0}>{1}</filter-{0}>\n", name, content);
}

/** Runs the module between the tags that tell Slicer of its start and its end. */
void
Execute(const Values & values, Console & console)
{
  const Path returnFile = values.at("returnparameterfile");
  CheckTextOutput(returnFile);
  const std::string title = ElementText(ModuleXml, "title");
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
  Usage usage{ program.filename().string(), ElementText(ModuleXml, "description") };
  Values values;
  usage.Add("--xml", "Print the module's description for 3D Slicer.").take = [](const std::string &) {};
  usage.Add("--returnparameterfile FILE", "Write the results to this file, as lines of `name = value`.")
    .Stores(values["returnparameterfile"]);
  AddParameters(usage, values);
  if (std::count(words.begin(), words.end(), "--xml") > 0)
    std::cout << ModuleXml;
  else if (Parse(usage, ElementText(ModuleXml, "version"), {}, words) != nullptr)
    Execute(values, console);
}
} // namespace
} // namespace gpudistance::app

int
main(int argc, char ** argv)
{
  using namespace gpudistance::app;
  return RunGuarded([&](Console & console) { Main(argv[0], { argv + 1, argv + argc }, console); });
}
