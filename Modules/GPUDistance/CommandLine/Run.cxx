#include "CommandLine/Run.h"

#include "CommandLine/Arguments.h"
#include "CommandLine/Demo.h"
#include "CommandLine/Guard.h"
#include "Compare/Output.h"
#include "Support/Errors.h"
#include "Support/Text.h"

#include "gpudistance/Runtime.h"
#include "itkMacro.h"

#include <iomanip>
#include <iostream>

namespace gpudistance::app
{
namespace
{
std::string
SummaryText(const JobSummary & summary)
{
  return Text(std::fixed,
              std::setprecision(3),
              "measured ",
              SizeText(summary.geometry),
              " voxels with the ",
              summary.backend,
              " back end in ",
              summary.measureSeconds,
              " s (reading ",
              summary.readSeconds,
              " s, writing ",
              summary.writeSeconds,
              " s)");
}

void
PrintInfo()
{
  const Backend backend = DefaultBackend();
  const CpuInfo cpu = QueryCpu();
  const CudaInfo cuda = QueryCuda();
  std::cout << "version:  " << Version() << " (ITK " << ITK_VERSION_MAJOR << '.' << ITK_VERSION_MINOR << '.'
            << ITK_VERSION_PATCH << ")\n"
            << "default:  " << backend << '\n'
            << "cpu:      " << cpu.threads << (cpu.threads == 1 ? " thread, " : " threads, ") << cpu.instructionSet
            << '\n'
            << "cuda:     " << (cuda.problem.empty() ? "usable" : "not usable: " + cuda.problem) << '\n';
  for (std::size_t number = 0; number < cuda.gpus.size(); ++number)
  {
    const GpuInfo & gpu = cuda.gpus[number];
    std::cout << "gpu " << number << ":    " << gpu.name << ", compute capability " << gpu.major << '.' << gpu.minor
              << ", " << BytesText(static_cast<double>(gpu.memoryBytes)) << '\n';
  }
}

void
RunDemo(const Arguments & arguments, Console & console)
{
  const Job job = PrepareDemo(arguments.demoFolder, arguments.job.measurement);
  const JobSummary summary = RunJob(job, console);
  console.EndProgress();
  std::cout << "Made a phantom, and " << SummaryText(summary) << ".\n"
            << "  phantom:          " << job.input.string() << '\n'
            << "  signed distance:  " << job.output.string() << '\n'
            << "  preview:          " << job.preview.value().string() << '\n'
            << "On an image of your own:\n"
            << "  gpudistance distance IN OUT --signed --preview FILE.png\n";
}

void
RunCompare(const Arguments & arguments, Console & console)
{
  CaseListener listener;
  listener.scored = [&](const ScoredCase & scored, std::size_t done, std::size_t count)
  {
    if (arguments.verbose)
      console.Say(
        Text("scored \"", scored.files.name, "\" with the ", scored.backend, " back end (", done, " of ", count, ')'));
  };
  listener.failed = [&](const FailedCase & failure) { console.Say("error: " + failure.cause); };
  const Scores scores = RunComparison(arguments.comparison, console, listener);
  console.EndProgress();

  const ScoreFormat format = arguments.format;
  const bool hasSummary = scores.ofFolders && !scores.cases.empty();
  if (format == ScoreFormat::Table)
    std::cout << ScoresTable(scores) << (hasSummary ? '\n' + SummaryTable(scores) : "");
  else
    std::cout << (format == ScoreFormat::Csv ? ScoresCsv(scores) : ScoresJson(scores));
  CheckOutputArrived();
  if (format == ScoreFormat::Csv && hasSummary)
    console.Write(SummaryTable(scores));
  if (const std::size_t failed = scores.failures.size(); failed != 0)
    throw Failure(Text(failed, " of ", failed + scores.cases.size(), " cases could not be scored"));
}

void
Execute(const Arguments & arguments, Console & console)
{
  if (arguments.command == Command::Info)
    PrintInfo();
  if (arguments.command == Command::Demo)
    RunDemo(arguments, console);
  if (arguments.command == Command::Compare)
    RunCompare(arguments, console);
  if (arguments.command == Command::Measure)
  {
    const JobSummary summary = RunJob(arguments.job, console);
    console.EndProgress();
    if (arguments.verbose)
      console.Say(SummaryText(summary));
  }
}
} // namespace

int
Run(int argc, const char * const * argv)
{
  return RunGuarded([&](Console & console) { Execute(ParseArguments(argc, argv), console); });
}
} // namespace gpudistance::app
