#ifndef gpudistance_app_Options_h
#define gpudistance_app_Options_h

#include "Support/Errors.h"

#include <deque>
#include <functional>

/** \file
 * Describes options as data. Only Options.cxx includes CLI11, which takes long to compile. */

namespace gpudistance::app
{
/** One option, flag or positional argument. Call one of its functions to say what happens with its text. */
struct Option
{
  /** Makes a flag set a variable. */
  Option &
  Sets(bool & flag)
  {
    take = [&flag](const std::string &) { flag = true; };
    return *this;
  }

  /** Stores the text as it is, in a string or a path. */
  template <typename TSetting>
  Option &
  Stores(TSetting & setting)
  {
    take = [&setting](const std::string & text) { setting = text; };
    return *this;
  }

  /** Stores the result of `parse(name, text)`, which throws a UsageError for wrong text. */
  template <typename TSetting, typename TParse>
  Option &
  Parses(TSetting & setting, TParse parse)
  {
    take = [this, &setting, parse](const std::string & text) { setting = parse(name, text); };
    return *this;
  }

  /** Calls `add(collection, name, text)`, for an option that adds to what other options, or its repetitions, have
   * given. */
  template <typename TCollection, typename TAdd>
  Option &
  Adds(TCollection & collection, TAdd add)
  {
    take = [this, &collection, add](const std::string & text) { add(collection, name, text); };
    return *this;
  }

  /** Accepts one of the words in the placeholder, such as `csv|json`, and stores the value at the same position. */
  template <typename TSetting>
  Option &
  Chooses(TSetting & setting, const std::vector<TSetting> & values)
  {
    take = [this, &setting, values](const std::string & text) { setting = values.at(PositionOf(text)); };
    return *this;
  }

  /** The position of a word, in any case, among those of the placeholder. Throws if it is none of them. */
  [[nodiscard]] std::size_t
  PositionOf(const std::string & word) const;

  std::string name;
  /** What the help shows for the value. It is empty for a flag and for a positional argument. */
  std::string placeholder;
  std::string help;
  /** Receives the text, once for each time that the option is given. */
  std::function<void(const std::string &)> take{};
  /** For a list that may be typed with spaces, as in `--mm 1 1 3`: tells whether the next word still belongs to it. */
  bool (*continuesList)(const std::string & word) = nullptr;
  bool isRequired = false;
  bool isRepeatable = false;
  /** An option that must be given with this one, and those that must not. They must have been added before it. */
  std::string needs{};
  std::vector<std::string> excludes{};
};

/** What a program or one of its commands accepts. */
struct Usage
{
  /** Adds an option such as `--level V`, a flag such as `--pad`, or a positional argument such as `IN`. */
  Option &
  Add(const std::string & form, const std::string & help);

  std::string name;
  std::string summary;
  std::deque<Option> options{};
};

/** Parses a program's arguments, and hands each option its text. Returns the one of `commands` that was named, or else
 * `program`. Returns null if it has printed the help or the version instead. Throws UsageError. */
const Usage *
Parse(const Usage & program,
      const std::string & version,
      const std::vector<const Usage *> & commands,
      const std::vector<std::string> & arguments);
} // namespace gpudistance::app

#endif
