#include "Commands/Shared/Options.h"

#include "itksys/SystemTools.hxx"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <map>

namespace gpudistance::app
{
namespace
{
CLI::Option *
Declare(CLI::App & app, const Option & option)
{
  const auto takeFlag = [&option] { option.take(""); };
  const auto takeEach = [&option](const CLI::results_t & texts)
  {
    std::for_each(texts.begin(), texts.end(), option.take);
    return true;
  };
  if (option.placeholder.empty() && option.name.front() == '-')
    return app.add_flag_callback(option.name, takeFlag, option.help);
  // No option is declared as a vector, since CLI11 would then split a value in square brackets at its commas.
  CLI::Option * declared = option.isRepeatable
                             ? app.add_option(option.name, takeEach, option.help)->take_all()
                             : app.add_option_function<std::string>(option.name, option.take, option.help);
  return declared->type_name(option.placeholder)->allow_extra_args(false);
}

void
DeclareAll(CLI::App & app, const Usage & usage)
{
  for (const Option & option : usage.options)
  {
    CLI::Option * declared = Declare(app, option)->required(option.isRequired);
    if (!option.needs.empty())
      declared->needs(option.needs);
    for (const std::string & other : option.excludes)
      declared->excludes(other);
  }
}

/** Puts each list that the shell has split, as in `--mm 1 1 3`, back into one word. */
std::vector<std::string>
JoinLists(const std::vector<std::string> & arguments, const std::vector<const Usage *> & commands)
{
  std::map<std::string, const Option *> lists;
  for (const Usage * command : commands)
    for (const Option & option : command->options)
      if (option.continuesList != nullptr)
        lists[option.name] = &option;

  std::vector<std::string> words;
  for (std::size_t at = 0; at < arguments.size(); ++at)
  {
    const auto list = lists.find(Split(words.emplace_back(arguments[at]), '=').front());
    if (list == lists.end())
      continue;
    if (list->first == words.back() && at + 1 < arguments.size())
      words.push_back(arguments[++at]);
    while (at + 1 < arguments.size() && list->second->continuesList(arguments[at + 1]))
      words.back().append(" ").append(arguments[++at]);
  }
  return words;
}
} // namespace

std::size_t
Option::PositionOf(const std::string & word) const
{
  const std::vector<std::string> words = Split(placeholder, '|');
  const auto found = std::find(words.begin(), words.end(), itksys::SystemTools::LowerCase(word));
  if (found == words.end())
    throw UsageError("{} is \"{}\"; give one of {}", name, word, placeholder);
  return static_cast<std::size_t>(found - words.begin());
}

Option &
Usage::Add(const std::string & form, const std::string & help)
{
  const std::vector<std::string> parts = Split(form, ' ');
  return options.emplace_back(Option{ parts[0], parts.size() > 1 ? parts[1] : "", help });
}

const Usage *
Parse(const Usage & program,
      const std::string & version,
      const std::vector<const Usage *> & commands,
      const std::vector<std::string> & arguments)
{
  const std::vector<std::string> words = JoinLists(arguments, commands);
  CLI::App app(program.summary, program.name);
  app.set_version_flag("--version", version);
  app.allow_windows_style_options(false);
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(32);
  DeclareAll(app, program);
  const Usage * named = &program;
  for (const Usage * command : commands)
    DeclareAll(*app.add_subcommand(command->name, command->summary)->callback([&named, command] { named = command; }),
               *command);
  try
  {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend())); // CLI11 takes the last word first.
    return named;
  }
  catch (const CLI::Success & request)
  {
    app.exit(request);
    return nullptr;
  }
  catch (const CLI::ParseError & error)
  {
    const auto chosen = app.get_subcommands();
    throw UsageError(
      "{}; see {} {}--help", error.what(), program.name, chosen.empty() ? "" : chosen[0]->get_name() + ' ');
  }
}
} // namespace gpudistance::app
