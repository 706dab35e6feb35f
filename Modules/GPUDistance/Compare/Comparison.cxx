#include "Compare/Comparison.h"

#include "Compare/Summary.h"
#include "Support/Errors.h"
#include "Support/System.h"
#include "Support/Text.h"

#include <algorithm>
#include <future>

namespace gpudistance::app
{
namespace
{
/** Keeps the warnings of a case that is read ahead until its turn. */
class HeldWarnings : public Reporter
{
public:
  void
  Warn(const std::string & line) override
  {
    m_Lines.push_back(line);
  }

  void
  Progress(const std::string & /*step*/, std::optional<double> /*done*/) override
  {
  }

  void
  PassTo(Reporter & reporter)
  {
    for (const std::string & line : std::exchange(m_Lines, {}))
      reporter.Warn(line);
  }

private:
  std::vector<std::string> m_Lines;
};

/** Shows one case's progress as a part of the whole. */
class CaseProgress : public Reporter
{
public:
  CaseProgress(Reporter & whole, std::size_t done, std::size_t count)
    : m_Whole(whole)
    , m_Done(done)
    , m_Count(count)
  {
  }

  void
  Warn(const std::string & line) override
  {
    m_Whole.Warn(line);
  }

  void
  Progress(const std::string & /*step*/, std::optional<double> done) override
  {
    m_Whole.Progress(Text("case ", m_Done + 1, " of ", m_Count),
                     (static_cast<double>(m_Done) + done.value_or(0)) / static_cast<double>(m_Count));
  }

private:
  Reporter & m_Whole;
  std::size_t m_Done;
  std::size_t m_Count;
};

bool
AreFolders(const Comparison & comparison)
{
  std::error_code error;
  const bool firstIsFolder = is_directory(comparison.reference, error);
  if (firstIsFolder == is_directory(comparison.prediction, error))
  {
    if (!firstIsFolder && FindFormat(comparison.reference) == nullptr && !exists(comparison.reference, error) && !error)
      throw Failure(Text("cannot read ", comparison.reference, ": there is no such file or folder"));
    return firstIsFolder;
  }
  const Path & folder = firstIsFolder ? comparison.reference : comparison.prediction;
  const Path & other = firstIsFolder ? comparison.prediction : comparison.reference;
  if (!exists(other, error))
    throw Failure(Text("cannot read ", other, ": ", error ? error.message() : "there is no such folder"));
  throw UsageError(Text(folder, " is a folder and ", other, " is a file; give two files, or two folders"));
}

/** Whether a thread is to spare, and memory for another case like this one beside it and its scratch. */
bool
CanReadAhead(const LoadedCase & loaded, const Scoring & scoring)
{
  const double images = PixelBytes(loaded.reference.volume) + PixelBytes(loaded.prediction.volume);
  Context context;
  context.dryRun = true;
  const View view = ViewOf(loaded.reference.volume);
  std::vector<SurfaceMetrics> none;
  const auto scratch = static_cast<double>(SurfaceDistances(view, view, none, {}, context).scratchBytes);
  return scoring.threads != 1 && 3 * images + scratch < static_cast<double>(MemoryBytes());
}

void
ScoreFolders(const Comparison & comparison, Reporter & reporter, const CaseListener & listener, Scores & scores)
{
  const Scoring & scoring = comparison.scoring;
  const Pairing pairing = PairFolders(comparison.reference, comparison.prediction, reporter);
  const auto fail = [&](const FailedCase & failure) { listener.failed(scores.failures.emplace_back(failure)); };
  for (const FailedCase & unpaired : pairing.unpaired)
    fail(unpaired);

  const std::size_t count = pairing.cases.size();
  HeldWarnings held;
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
    CaseProgress progress(reporter, at, count);
    progress.Progress("reading", std::nullopt);
    try
    {
      const LoadedCase loaded = ahead.valid() ? ahead.get() : read(at);
      held.PassTo(reporter);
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
      fail({ files.name, Text("there is too little free memory for ", files.reference, "; close other programs") });
    }
    // A case that could not be read may have left some.
    if (!ahead.valid())
      held.PassTo(reporter);
  }
}

/** Gives each of the engine's warnings once, with the first case that has it. */
void
PassWarningsOn(const Scores & scores, Reporter & reporter)
{
  std::map<std::string, std::vector<Path>> references;
  for (const ScoredCase & scored : scores.cases)
    for (const std::string & warning : scored.warnings)
      references[warning].push_back(scored.files.reference);
  for (const auto & [warning, files] : references)
    reporter.Warn(Text(files.front(), files.size() > 1 ? Text(" and ", files.size() - 1, " more") : "", ": ", warning));
}

void
WarnOfUnusedTolerances(const Scores & scores, Reporter & reporter)
{
  if (scores.cases.empty())
    return;
  for (const LabelChoice & choice : scores.cases.front().unusedTolerances)
  {
    const auto leavesIt = [&](const ScoredCase & scored) { return scored.unusedTolerances.count(choice) > 0; };
    if (std::all_of(scores.cases.begin(), scores.cases.end(), leavesIt))
      reporter.Warn(Text("--tolerance for label ",
                         ChoiceText(choice),
                         " has no effect, since that is not among the reference's labels that were compared"));
  }
}
} // namespace

Scores
RunComparison(const Comparison & comparison, Reporter & reporter, const CaseListener & listener)
{
  const Scoring & scoring = comparison.scoring;
  CheckBackend(scoring);
  if (const double percentile = scoring.percentile; percentile > 0 && percentile < 1)
    reporter.Warn(Text("--percentile runs from 0 to 100, so ",
                       percentile,
                       " is nearly the least distance; ",
                       100 * percentile,
                       " may be meant"));
  Scores scores{ scoring, AreFolders(comparison), {}, {} };
  if (scores.ofFolders)
    ScoreFolders(comparison, reporter, listener, scores);
  else
  {
    reporter.Progress("reading", std::nullopt);
    LoadedCase loaded = ReadCase({ "", comparison.reference, comparison.prediction }, scoring, false, 0, reporter);
    loaded.files.name = CaseName(comparison.reference);
    listener.scored(scores.cases.emplace_back(ScoreCase(loaded, scoring, reporter)), 1, 1);
  }
  PassWarningsOn(scores, reporter);
  if (const ScoredCase * odd = FindCaseInPixels(scores.cases))
    reporter.Warn(Text(odd->files.reference,
                       " is in pixels, and other cases are in ",
                       UnitText(UnitOf(scores.cases)),
                       ", so the summary has no distances; compare the two kinds in two runs, or give --sampling"));
  WarnOfUnusedTolerances(scores, reporter);
  return scores;
}
} // namespace gpudistance::app
