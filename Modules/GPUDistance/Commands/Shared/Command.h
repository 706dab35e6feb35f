#ifndef gpudistance_app_Command_h
#define gpudistance_app_Command_h

#include "Commands/Shared/Console.h"
#include "Commands/Shared/Options.h"
#include "Input/Settings.h"

namespace gpudistance::app
{
/** One command of the `gpudistance` program. Its constructor adds its options, which store their values in its members.
 * To add a command, derive a class from this one or from ImageCommand, and list it in Program.cxx. */
class Command : public Usage
{
public:
  Command(const std::string & word, const std::string & description)
    : Usage{ word, description }
  {
  }
  Command(const Command &) = delete;
  Command &
  operator=(const Command &) = delete;
  virtual ~Command() = default;

  /** Is called after parsing, to check the options against each other. It touches no file. */
  virtual void
  CheckOptions()
  {
  }

  /** Does the work, and prints any results to stdout. Throws Failure. */
  virtual void
  Run(Console & console) = 0;

  Settings settings;

protected:
  /** Adds the options that say where the engine runs. */
  void
  AddRuntimeOptions();

  /** Adds the options that say how to read labels from an image, apart from `--label`, and then the runtime options. */
  void
  AddReadingOptions();
};
} // namespace gpudistance::app

#endif
