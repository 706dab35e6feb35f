#include "CommandLine/Arguments.h"

#include "Jobs/Margins.h"
#include "Support/Errors.h"
#include "Support/NumberLists.h"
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

/** The same, for an option that may be repeated. */
CLI::Option *
AddRepeated(CLI::App & command,
            const std::string & name,
            const std::string & placeholder,
            const std::string & help,
            const std::function<void(const std::vector<std::string> &)> & take)
{
  CLI::Option * option = command.add_option_function<std::vector<std::string>>(name, take, help);
  return option->type_name(placeholder)->allow_extra_args(false);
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

void
AddRuntimeOptions(CLI::App & command, Settings & settings)
{
  AddChoice<std::optional<Backend>, Backend>(
    command,
    "--backend",
    "Where to run (default: GPUDISTANCE_BACKEND, or auto)",
    settings.backend,
    { { "auto", Backend::Auto }, { "cuda", Backend::CUDA }, { "cpu", Backend::CPU } });
  AddOption(command,
            "--device",
            "N",
            "The GPU's number (default: 0)",
            [&](const std::string & text) { settings.device = ParseDevice(text); });
  AddOption(command,
            "--threads",
            "N",
            "The most CPU threads to use (default: one a core)",
            [&](const std::string & text) { settings.threads = ParseThreads(text); });
  AddOption(command,
            "--gpu-memory",
            "SIZE",
            "The most GPU memory to use, such as 2GB; a larger image is streamed (default: what is free)",
            [&](const std::string & text) { settings.gpuMemory = ParseGpuMemory(text); });
}

/** What every command that reads images has, but for --label. */
void
AddSettings(CLI::App & command, Settings & settings)
{
  AddRepeated(command,
              "--segment",
              "NAME[,NAME...]",
              "Like --label, for the segments of a 3D Slicer segmentation",
              [&](const std::vector<std::string> & texts) { settings.segments = texts; });
  AddOption(command,
            "--background",
            "V",
            "Every other value is the foreground (default: 0)",
            [&](const std::string & text)
            {
              settings.foreground.background = ParsePixelValue("--background", text);
              settings.isBackgroundSettled = true;
            });
  AddOption(command,
            "--level",
            "V",
            "The voxels above V are the foreground, as in a probability map",
            [&](const std::string & text) { settings.level = ParseLevel(text); })
    ->excludes("--background")
    ->excludes("--segment");
  AddOption(command,
            "--sampling",
            "S|X,Y[,Z]",
            "Measure with this spacing, in the image's unit, instead of its own",
            [&](const std::string & text) { settings.sampling = ParseSampling("--sampling", text); });
  AddRuntimeOptions(command, settings);
}

/** What every command that turns one image into another has. */
void
AddJobOptions(CLI::App & command, Arguments & arguments, bool isMargin = false)
{
  Job & job = arguments.job;
  Foreground & foreground = job.measurement.foreground;
  AddOption(command,
            "IN",
            "",
            "A 2-D or 3-D image, such as a NRRD, NIfTI, MetaImage, TIFF or PNG file",
            [&](const std::string & text) { job.input = text; })
    ->required();
  AddOption(command,
            "OUT",
            "",
            "The result, in the format that its name ends in",
            [&](const std::string & text) { job.output = text; })
    ->required();
  AddOption(command,
            "--label",
            "L[,L...]",
            isMargin ? "Only these labels grow or shrink" : "Only these values, together, are the foreground",
            [&](const std::string & text) { foreground.labels = ParseLabels("--label", text); });
  AddSettings(command, job.measurement);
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
  CLI::Option * perLabel = command.add_flag_callback(
    "--per-label",
    [&] { measurement.quantity = Quantity::LabelDistance; },
    "Inside each label, to the nearest voxel of another value");
  perLabel->excludes(target)->excludes(isSigned);
  command.add_flag("--black-border", measurement.blackBorder, "The outside of the image is background")
    ->needs(perLabel);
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
CheckLabelIsNoBackground(const Value & label, const Value & background)
{
  const auto whole = AsPixel<std::int64_t>(label);
  if (whole && whole == AsPixel<std::int64_t>(background))
    throw UsageError(Text("label ", *whole, " is the background; give another label, or another --background"));
}

void
AddMargin(CLI::App & program, Arguments & arguments)
{
  Measurement & measurement = arguments.job.measurement;
  CLI::App & command = *program.add_subcommand("margin", "Grow or shrink labels by millimetres");
  AddOption(command,
            "--mm",
            "M|X,Y,Z|NAME=M,...",
            "In mm, or with a unit as in 5um. One margin, one an axis, or by name: x=3,z=10 or left=5,right=10, or by "
            "label, 1=3,2=5. Negative shrinks",
            [&](const std::string & text) { measurement.margins = ParseMargins(text); })
    ->required();
  command.add_flag("--overwrite", measurement.overwrite, "The chosen labels also grow over the others");
  command.add_flag("--shell", measurement.shell, "Keep only the band between the old edge and the new");
  command.add_flag("--pad", measurement.pad, "Enlarge the output where the margin would pass the image's edge");
  AddJobOptions(command, arguments, true);
  command.callback(
    [&]
    {
      arguments.command = Command::Measure;
      measurement.quantity = Quantity::Margin;
      for (const Value & label : measurement.foreground.labels)
        CheckLabelIsNoBackground(label, measurement.foreground.background);
      if (!measurement.margins.ofLabels.empty() && command.count("--label") + command.count("--segment") > 0)
        throw UsageError("--mm names labels, and so chooses which ones move; leave --label and --segment out");
      for (const auto & margin : measurement.margins.ofLabels)
        if (const auto * label = std::get_if<std::int64_t>(&margin.first))
          CheckLabelIsNoBackground(*label, measurement.foreground.background);
    });
}

/** --label and --pair, which add to one list. */
void
AddPairOptions(CLI::App & command, std::vector<PairChoice> & pairs)
{
  AddOption(command,
            "--label",
            "L[,L...]",
            "Compare only these labels, by number or name, each with itself",
            [&](const std::string & text) { AddPairs(pairs, ParseOwnPairs("--label", text)); });
  AddRepeated(command,
              "--pair",
              "REFERENCE_LABEL=PREDICTION_LABEL",
              "Compare only these labels, by number or name",
              [&](const std::vector<std::string> & texts)
              {
                for (const std::string & text : texts)
                  AddPairs(pairs, ParsePairs("--pair", text));
              });
}

void
AddCompare(CLI::App & program, Arguments & arguments)
{
  Comparison & comparison = arguments.comparison;
  Scoring & scoring = comparison.scoring;
  CLI::App & command = *program.add_subcommand("compare", "Dice, Hausdorff and other surface metrics of each label");
  AddOption(command,
            "REFERENCE",
            "",
            "A 2-D or 3-D label image, or a folder of them",
            [&](const std::string & text) { comparison.reference = text; })
    ->required();
  AddOption(command,
            "PREDICTION",
            "",
            "The image to score, or a folder with files of the same names",
            [&](const std::string & text) { comparison.prediction = text; })
    ->required();
  AddChoice(command,
            "--format",
            "How to print the scores (default: table)",
            arguments.format,
            { { "table", ScoreFormat::Table }, { "csv", ScoreFormat::Csv }, { "json", ScoreFormat::Json } });
  AddRepeated(command,
              "--tolerance",
              "MM|LABEL=MM,...",
              "For the surface Dice, in mm or with a unit as in 5um (default: 1 mm)",
              [&](const std::vector<std::string> & texts)
              { scoring.tolerances = ParseTolerances("--tolerance", texts); });
  AddOption(command,
            "--percentile",
            "P",
            "The percentile for the robust Hausdorff distance (default: 95, which gives HD95)",
            [&](const std::string & text) { scoring.percentile = ParsePercentile(text); });
  AddChoice(command,
            "--combine",
            "How the two directions give one percentile: the larger of the two (default), that of all their distances "
            "together, or the mean of the two, which also makes the ASSD the mean of their means",
            scoring.combine,
            { { "max", Combine::Max }, { "pooled", Combine::Pooled }, { "mean", Combine::Mean } });
  AddOption(
    command,
    "--missed",
    "D|skip",
    "In the summary of folders, the distance for a label that only one image has (default: the reference's diagonal)",
    [&](const std::string & text) { scoring.missed = ParseMissed("--missed", text); });
  command.add_flag(
    "--ignore-geometry", scoring.ignoreGeometry, "Compare two images of one size voxel by voxel, wherever they lie");
  AddPairOptions(command, scoring.pairs);
  AddSettings(command, scoring);
  command
    .add_flag("--channels", scoring.channels, "In a one-hot file each channel is a label, and channel 0 the background")
    ->excludes("--background");
  command.add_flag("--verbose", arguments.verbose, "Say when each case is scored, and by which back end");
  command.callback(
    [&]
    {
      arguments.command = Command::Compare;
      scoring.isBackgroundSettled |= !scoring.pairs.empty();
      for (const PairChoice & pair : scoring.pairs)
        for (const LabelChoice * choice : { &pair.reference, &pair.prediction })
          if (const auto * label = std::get_if<std::int64_t>(choice))
            CheckLabelIsNoBackground(*label, scoring.foreground.background);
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

/** The arguments, last first as CLI11 takes them. A list that the shell has split, as in `--mm 1 1 3`, is one again. */
std::vector<std::string>
WordsOf(int argc, const char * const * argv)
{
  std::vector<std::string> words;
  for (int at = 1; at < argc; ++at)
  {
    const std::string option = Split(words.emplace_back(argv[at]), '=').front();
    if (option != "--sampling" && option != "--mm" && option != "--label")
      continue;
    if (option == words.back() && at + 1 < argc)
      words.emplace_back(argv[++at]);
    const auto continuesList = option == "--mm" ? LooksLikeLengths : LooksLikeNumbers;
    while (at + 1 < argc && continuesList(argv[at + 1]))
      words.back().append(" ").append(argv[++at]);
  }
  return { words.rbegin(), words.rend() };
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
  AddMargin(program, arguments);
  AddCompare(program, arguments);
  AddDemo(program, arguments);
  program.add_subcommand("info", "The version, the back ends and the GPUs")
    ->callback([&] { arguments.command = Command::Info; });
  try
  {
    program.parse(WordsOf(argc, argv));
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
    throw UsageError("name a command: distance, nearest, margin, compare, demo or info; see gpudistance --help");
  return arguments;
}
} // namespace gpudistance::app
