#ifndef gpudistance_app_Module_h
#define gpudistance_app_Module_h

#include "CommandLine/Arguments.h"

/** \file
 * A command-line module of 3D Slicer turns its parameters into a `gpudistance` command, and so checks and does all
 * exactly as that does. */

namespace gpudistance::app
{
/** Texts by their parameters' names. A switch is `true` or `false`. */
using Values = std::map<std::string, std::string>;

/** A `gpudistance` command in the making. */
class CommandWords
{
public:
  /** Starts with the options that every module has. */
  CommandWords(const std::string & command, Values values);

  void
  Add(const std::string & word);

  /** Passes a parameter on, unless it is blank. By default the option has its name. */
  void
  Pass(const std::string & parameter, const std::string & option = "");

  void
  PassSwitch(const std::string & parameter, const std::string & option);

  /** For a number whose 0 means the default. */
  void
  PassUnlessZero(const std::string & parameter, const std::string & option);

  /** With these two parameters as its files. */
  [[nodiscard]] Arguments
  Parse(const std::string & first, const std::string & second) const;

private:
  Values m_Values;
  std::vector<std::string> m_Words;
};

/** Runs the job, and gives the values to return. */
Values
RunJobModule(const Job & job, Reporter & reporter);

/** Each module defines this: it takes every parameter of its XML, does its work and gives the values to return. */
Values
RunModule(const Values & values, Reporter & reporter);
} // namespace gpudistance::app

#endif
