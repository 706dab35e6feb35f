#include "Compare/Comparison.h"

#include "Compare/Summary.h"
#include "Support/Errors.h"
#include "Support/System.h"

#include <algorithm>
#include <future>

namespace gpudistance::app
{
namespace
{
bool
AreFolders(const Comparison & comparison)
{
  std::error_code error;
  const bool firstIsFolder = is_directory(comparison.reference, error);
  if (firstIsFolder == is_directory(comparison.prediction, error))
  {
    if (!firstIsFolder && FindFormat(comparison.reference) == nullptr && !exists(comparison.reference, error) && !error)
      throw Failure("cannot read {}: there is no such file or folder", comparison.reference);
    return firstIsFolder;
  }
  const Path & folder = firstIsFolder ? comparison.reference : comparison.prediction;
  const Path & other = firstIsFolder ? comparison.prediction : comparison.reference;
  if (!exists(other, error))
    throw Failure("cannot read {}: {}", other, error ? error.message() : "there is no such folder");
  throw UsageError("{} is a folder and {} is a file; give two files, or two folders", folder, other);
}

/** Whether there is a spare thread, and enough memory to read another case of this size while this one is scored. */
bool
CanReadAhead(const LoadedCase & loaded, const Scoring & scoring)
{
  const double images = PixelBytes(loaded.reference.volume) + PixelBytes(loaded.prediction.volume);
  Context context;
  context.dryRun = true;
  const View view = ViewOf(loaded.reference.volume);
  std::vector<SurfaceMetrics> none;
  const auto scratch = static_cast<double>(SurfaceDistances(view, view, none, {}, context).scratchBytes);
  return scoring.context.threads != 1 && 3 * images + scratch < static_cast<double>(MemoryBytes());
}

void
ScoreFolders(const Comparison & comparison, const Reporter & reporter, const CaseListener & listener, Scores & scores)
{
  const Scoring & scoring = comparison.scoring;
  const Pairing pairing = PairFolders(comparison.reference, comparison.prediction, reporter);
  const auto fail = [&](const FailedCase & failure) { listener.failed(scores.failures.emplace_back(failure)); };
  for (const FailedCase & unpaired : pairing.unpaired)
    fail(unpaired);

  const std::size_t count = pairing.cases.size();
  // The warnings of a case that is read ahead wait here until it is that case's turn.
  std::vector<std::string> heldLines;
  const Reporter held{ [&](const std::string & line) { heldLines.push_back(line); } };
  const auto releaseWarnings = [&]
  {
    for (const std::string & line : std::exchange(heldLines, {}))
      reporter.Warn(line);
  };
  double unit = 0;
  const auto read = [&](std::size_t at)
  {
    LoadedCase loaded = ReadCase(pairing.cases[at], scoring, true, unit, held);
    unit = unit == 0 ? loaded.unit : unit;
    return loaded;
  };
  std::future<LoadedCase> ahead;
  for (std::size_t at = 0; at < count; ++at)
  {
    const CaseFiles & files = pairing.cases[at];
    const auto showCase = [&](const std::string & /*step*/, std::optional<double> done)
    { reporter.onProgress(Message("case {} of {}", at + 1, count), done); };
    const Reporter progress = Reporter{ reporter.onWarning, showCase }.ForPart(at, count);
    progress.onProgress("reading", std::nullopt);
    try
    {
      const LoadedCase loaded = ahead.valid() ? ahead.get() : read(at);
      releaseWarnings();
      if (at + 1 < count && CanReadAhead(loaded, scoring))
        ahead = std::async(std::launch::async | std::launch::deferred, read, at + 1);
      listener.scored(scores.cases.emplace_back(ScoreCase(loaded, scoring, progress)), at + 1, count);
    }
    catch (const Failure & failure)
    {
      fail({ files.name, failure.what() });
    }
    catch (const std::bad_alloc &)
    {
      fail({ files.name, Message("there is too little free memory for {}; close other programs", files.reference) });
    }
    // A case that could not be read may have left warnings behind.
    if (!ahead.valid())
      releaseWarnings();
  }
}

/** Reports each of the engine's warnings once, and names the first case that has it. */
void
PassWarningsOn(const Scores & scores, const Reporter & reporter)
{
  std::map<std::string, std::vector<Path>> references;
  for (const ScoredCase & scored : scores.cases)
    for (const std::string & warning : scored.warnings)
      references[warning].push_back(scored.files.reference);
  for (const auto & [warning, files] : references)
    reporter.Warn(
      "{}{}: {}", files.front(), files.size() > 1 ? Message(" and {} more", files.size() - 1) : "", warning);
}

void
WarnOfUnusedTolerances(const Scores & scores, const Reporter & reporter)
{
  if (scores.cases.empty())
    return;
  for (const LabelChoice & choice : scores.cases.front().unusedTolerances)
  {
    const auto leavesIt = [&](const ScoredCase & scored) { return scored.unusedTolerances.count(choice) > 0; };
    if (std::all_of(scores.cases.begin(), scores.cases.end(), leavesIt))
      reporter.Warn(
        "--tolerance for label {} has no effect, since that is not among the reference's labels that were compared",
        ChoiceText(choice));
  }
}
} // namespace

Scores
RunComparison(const Comparison & comparison, const Reporter & reporter, const CaseListener & listener)
{
  const Scoring & scoring = comparison.scoring;
  CheckBackend(scoring.context);
  if (const double percentile = scoring.percentile; percentile > 0 && percentile < 1)
    reporter.Warn("--percentile runs from 0 to 100, so {:g} is nearly the least distance; {:g} may be meant",
                  percentile,
                  100 * percentile);
  Scores scores{ scoring, AreFolders(comparison), {}, {} };
  if (scores.ofFolders)
    ScoreFolders(comparison, reporter, listener, scores);
  else
  {
    reporter.onProgress("reading", std::nullopt);
    LoadedCase loaded = ReadCase({ "", comparison.reference, comparison.prediction }, scoring, false, 0, reporter);
    loaded.files.name = CaseName(comparison.reference);
    listener.scored(scores.cases.emplace_back(ScoreCase(loaded, scoring, reporter)), 1, 1);
  }
  PassWarningsOn(scores, reporter);
  if (const ScoredCase * odd = FindCaseInPixels(scores.cases))
    reporter.Warn("{} is in pixels, and other cases are in {}, so the summary has no distances; compare the two kinds "
                  "in two runs, or give --sampling",
                  odd->files.reference,
                  UnitText(UnitOf(scores.cases)));
  WarnOfUnusedTolerances(scores, reporter);
  return scores;
}
} // namespace gpudistance::app
