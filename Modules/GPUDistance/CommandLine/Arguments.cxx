#include "CommandLine/Arguments.h"

#include "Support/Errors.h"
#include "Support/Numbers.h"
#include "Support/Text.h"

#include "gpudistance/Runtime.h"
#include "itksys/SystemTools.hxx"

#include <CLI/CLI.hpp>

namespace gpudistance::app
{
namespace
{
/** An option whose text `take` converts and stores. */
CLI::Option *
AddOption(CLI::App & command,
          const std::string & name,
          const std::string & placeholder,
          const std::string & help,
          const std::function<void(const std::string &)> & take)
{
  return command.add_option_function<std::string>(name, take, help)->type_name(placeholder);
}

/** An option that takes one of a few words, in any case. */
template <typename TSetting, typename TValue = TSetting>
CLI::Option *
AddChoice(CLI::App & command,
          const std::string & name,
          const std::string & help,
          TSetting & setting,
          const std::vector<std::pair<const char *, TValue>> & choices)
{
  std::string words;
  for (const auto & choice : choices)
    words += Text(words.empty() ? "" : "|", choice.first);
  return AddOption(command,
                   name,
                   words,
                   help,
                   [name, words, choices, &setting](const std::string & text)
                   {
                     const std::string word = itksys::SystemTools::LowerCase(text);
                     const auto isTyped = [&](const auto & choice) { return word == choice.first; };
                     const auto choice = std::find_if(choices.begin(), choices.end(), isTyped);
                     if (choice == choices.end())
                       throw UsageError(Text(name, " is \"", text, "\"; give one of ", words));
                     setting = choice->second;
                   });
}

unsigned int
ParseThreads(const std::string & text)
{
  const double threads = ParseReal("--threads", text);
  if (threads < 1 || threads != std::trunc(threads))
    throw UsageError(Text("--threads is ", text, "; give a whole number of at least 1"));
  return static_cast<unsigned int>(std::min<double>(threads, QueryCpu().threads));
}

double
ParseMaximumDistance(const std::string & text)
{
  const double distance = ParseReal("--max-distance", text);
  if (std::isnan(distance) || distance < 0)
    throw UsageError(Text("--max-distance is ", text, "; give a distance of at least 0"));
  return distance;
}

void
AddRuntimeOptions(CLI::App & command, Measurement & measurement)
{
  AddChoice<std::optional<Backend>, Backend>(
    command,
    "--backend",
    "Where to run (default: GPUDISTANCE_BACKEND, or auto)",
    measurement.backend,
    { { "auto", Backend::Auto }, { "cuda", Backend::CUDA }, { "cpu", Backend::CPU } });
  AddOption(command,
            "--threads",
            "N",
            "The most CPU threads to use (default: one a core)",
            [&](const std::string & text) { measurement.threads = ParseThreads(text); });
}

/** What every command that turns one image into another has. */
void
AddJobOptions(CLI::App & command, Arguments & arguments)
{
  Job & job = arguments.job;
  Foreground & foreground = job.measurement.foreground;
  AddOption(command,
            "IN",
            "",
            "A 2-D or 3-D image: NRRD, NIfTI, MetaImage, TIFF or PNG",
            [&](const std::string & text) { job.input = text; })
    ->required();
  AddOption(command,
            "OUT",
            "",
            "The result, in the format that its name ends in",
            [&](const std::string & text) { job.output = text; })
    ->required();
  CLI::Option * labels = AddOption(command,
                                   "--label",
                                   "L[,L...]",
                                   "Only these values, together, are the foreground",
                                   [&](const std::string & text) { foreground.labels = ParseLabels("--label", text); });
  AddOption(command,
            "--background",
            "V",
            "Every other value is the foreground (default: 0)",
            [&](const std::string & text) { foreground.background = ParsePixelValue("--background", text); })
    ->excludes(labels);
  AddOption(command,
            "--sampling",
            "X,Y[,Z]",
            "Measure with this spacing instead of the image's",
            [&](const std::string & text) { job.measurement.sampling = ParseSampling("--sampling", text); });
  AddRuntimeOptions(command, job.measurement);
  command.add_flag("--compress", job.compress, "Compress the result (.nii.gz and .png always are)");
  AddOption(command,
            "--preview",
            "FILE.png",
            "Also draw the middle slices",
            [&](const std::string & text) { job.preview = text; });
  command.add_flag("--verbose", arguments.verbose, "Say which back end ran, and how long it took");
}

CLI::Option *
AddTarget(CLI::App & command, Measurement & measurement)
{
  return AddChoice(command,
                   "--to",
                   "The voxels to measure to (default: foreground)",
                   measurement.to,
                   { { "foreground", Target::Foreground }, { "background", Target::Background } });
}

void
AddDistance(CLI::App & program, Arguments & arguments)
{
  Measurement & measurement = arguments.job.measurement;
  CLI::App & command = *program.add_subcommand("distance", "Each voxel's exact distance, signed or not");
  CLI::Option * target = AddTarget(command, measurement);
  CLI::Option * isSigned = command.add_flag_callback(
    "--signed",
    [&] { measurement.quantity = Quantity::SignedDistance; },
    "To the foreground's boundary, negative inside");
  isSigned->excludes(target);
  AddChoice(command,
            "--boundary",
            "0 on the outermost foreground voxels (default), or never 0",
            measurement.boundary,
            { { "contour", Boundary::Contour }, { "between", Boundary::Between } })
    ->needs(isSigned);
  command.add_flag("--inside-positive", measurement.insideIsPositive, "Positive inside, negative outside")
    ->needs(isSigned);
  command.add_flag("--squared", measurement.squared, "Square the distances, keeping their sign");
  AddOption(command,
            "--max-distance",
            "D",
            "Clip the distances to D, before squaring",
            [&](const std::string & text) { measurement.maximumDistance = ParseMaximumDistance(text); });
  AddOption(command,
            "--empty-value",
            "V",
            "What to write if there is nothing to measure to (default: inf)",
            [&](const std::string & text) { measurement.emptyValue = ParseReal("--empty-value", text); });
  AddChoice(command,
            "--type",
            "The result's pixel type (default: float32)",
            measurement.distanceType,
            { { "float32", PixelType::Float32 }, { "float64", PixelType::Float64 } });
  AddJobOptions(command, arguments);
  command.callback(
    [&]
    {
      arguments.command = Command::Measure;
      const double empty = measurement.emptyValue.value_or(0);
      if (measurement.distanceType == PixelType::Float32 && !std::isnan(empty) && !AsPixel<float>(empty))
        throw UsageError(Text("--empty-value ", empty, " does not fit float32; give another, or add --type float64"));
    });
}

void
AddNearest(CLI::App & program, Arguments & arguments)
{
  Measurement & measurement = arguments.job.measurement;
  CLI::App & command = *program.add_subcommand("nearest", "Each voxel's nearest site: its label, index or offset");
  AddChoice(command,
            "--output",
            "What to write of the nearest site (default: label)",
            measurement.quantity,
            { { "label", Quantity::NearestLabel },
              { "index", Quantity::NearestIndex },
              { "offset", Quantity::NearestOffset } });
  AddTarget(command, measurement);
  AddJobOptions(command, arguments);
  command.callback(
    [&]
    {
      arguments.command = Command::Measure;
      if (!HasVectors(measurement.quantity))
        measurement.quantity = Quantity::NearestLabel;
    });
}

void
AddDemo(CLI::App & program, Arguments & arguments)
{
  CLI::App & command = *program.add_subcommand("demo", "Make a phantom, its signed distance map and a preview");
  AddOption(command,
            "FOLDER",
            "",
            "Where to put them (default: " + arguments.demoFolder.string() + ")",
            [&](const std::string & text) { arguments.demoFolder = text; });
  AddRuntimeOptions(command, arguments.job.measurement);
  command.callback([&] { arguments.command = Command::Demo; });
}
} // namespace

Arguments
ParseArguments(int argc, const char * const * argv)
{
  Arguments arguments;
  CLI::App program("Exact Euclidean distance maps, on the GPU or the CPU.", "gpudistance");
  program.set_version_flag("--version", "gpudistance " + Version());
  program.allow_windows_style_options(false);
  program.require_subcommand(0, 1);
  program.get_formatter()->column_width(32);
  AddDistance(program, arguments);
  AddNearest(program, arguments);
  AddDemo(program, arguments);
  program.add_subcommand("info", "The version, the back ends and the GPUs")
    ->callback([&] { arguments.command = Command::Info; });
  try
  {
    program.parse(argc, argv);
  }
  catch (const CLI::Success & request)
  {
    program.exit(request);
    return {};
  }
  catch (const CLI::ParseError & error)
  {
    const auto chosen = program.get_subcommands();
    throw UsageError(
      Text(error.what(), "; see gpudistance ", chosen.empty() ? "" : chosen[0]->get_name() + ' ', "--help"));
  }
  if (arguments.command == Command::None)
    throw UsageError("name a command: distance, nearest, demo or info; see gpudistance --help");
  return arguments;
}
} // namespace gpudistance::app
