#ifndef gpudistance_app_Module_h
#define gpudistance_app_Module_h

#include "Commands/Shared/Command.h"
#include "IO/Format.h"

/** \file
 * A command-line module of 3D Slicer turns its parameters into a `gpudistance` command. So it makes exactly the same
 * checks, and gives exactly the same results. */

namespace gpudistance::app
{
/** The values of parameters as text, by the parameters' names. A switch is `true` or `false`. */
using Values = std::map<std::string, std::string>;

/** The module's XML description, which the build compiles in. It is the only list of the parameters and their defaults.
 */
extern const char * const ModuleXml;

/** Each module defines this function. It receives every parameter of the XML, and returns the output parameters. */
Values
RunModule(const Values & values, const Reporter & reporter);

/** Builds the arguments of a `gpudistance` command from a module's parameters. */
struct CommandWords
{
  /** Starts with the command's name and the options that every module has. */
  CommandWords(const std::string & command, Values parameters);

  /** Passes a parameter on as an option, unless it is blank. By default, `maxDistance` becomes `--max-distance`. */
  void
  Pass(const std::string & parameter, std::string option = "");

  /** Passes a number on, unless it has the value that stands for the command's default. */
  void
  PassUnless(const std::string & parameter, double unset);

  /** Parses the command, with these two parameters as its files. */
  std::unique_ptr<Command>
  Parse(const std::string & first, const std::string & second);

  Values values;
  std::vector<std::string> words;
};

/** Runs an ImageCommand, and returns the module's output parameters. */
Values
RunImageCommand(Command & command, const Reporter & reporter);

/** Throws if a text file could not be written, or might replace an image. An empty path means that none is wanted. */
void
CheckTextOutput(const Path & path);

/** Writes a text file either whole or not at all. It does nothing for an empty path. */
void
WriteText(const std::string & text, const Path & path);
} // namespace gpudistance::app

#endif
