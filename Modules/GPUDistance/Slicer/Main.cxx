// What every module does around its own work, as 3D Slicer's execution model has it.

#include "CommandLine/Guard.h"
#include "Slicer/Description.h"
#include "Slicer/Module.h"
#include "Slicer/Progress.h"
#include "Slicer/TextOutput.h"
#include "Support/Errors.h"
#include "Support/Escape.h"
#include "Support/Text.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <iostream>

namespace gpudistance::app
{
namespace
{
/** Unset if only the description, the help or the version was asked for, which has then been printed. */
std::optional<Values>
ParseValues(int argc, const char * const * argv)
{
  if (std::find(argv, argv + argc, std::string_view("--xml")) != argv + argc)
  {
    std::cout << ModuleXml;
    return std::nullopt;
  }
  CLI::App program(ElementText(ModuleXml, "description"));
  program.allow_windows_style_options(false);
  program.set_version_flag("--version", ElementText(ModuleXml, "version"));
  program.footer("--xml prints the module's description for 3D Slicer.");

  Values values;
  program.add_option("--returnparameterfile", values["returnparameterfile"], "Gets the results, as `name = value`");
  for (const Parameter & parameter : ParametersIn(ModuleXml))
  {
    std::string & value = values[parameter.name] = parameter.defaultValue;
    const std::string flag = "--" + parameter.name;
    if (parameter.isPositional)
      program.add_option(parameter.name, value, parameter.description)->required();
    else if (parameter.isSwitch)
      program.add_flag_callback(
        flag, [&value] { value = "true"; }, parameter.description);
    else
      program.add_option(flag, value, parameter.description)->capture_default_str();
  }
  try
  {
    program.parse(argc, argv);
    return values;
  }
  catch (const CLI::Success & request)
  {
    program.exit(request);
    return std::nullopt;
  }
  catch (const CLI::ParseError & error)
  {
    throw UsageError(Text(error.what(), "; see --help"));
  }
}

void
Execute(const Values & values, Console & console)
{
  const Path returnFile = values.at("returnparameterfile");
  CheckTextOutput(returnFile);
  SlicerProgress progress(ElementText(ModuleXml, "title"), console);
  Values results = RunModule(values, progress);
  results["warnings"] = progress.GetWarnings().empty() ? "none" : progress.GetWarnings();
  std::string lines;
  for (const auto & [name, value] : results)
    lines += Text(name, " = ", Printable(value), '\n');
  WriteText(lines, returnFile);
  progress.Finish();
}
} // namespace
} // namespace gpudistance::app

int
main(int argc, char ** argv)
{
  using namespace gpudistance::app;
  return RunGuarded(
    [&](Console & console)
    {
      if (const std::optional<Values> values = ParseValues(argc, argv))
        Execute(*values, console);
    });
}
