#include "Compare/Comparison.h"

#include "Compare/ScoreFolders.h"
#include "Compare/Summary.h"
#include "Compare/WorstRow.h"
#include "Support/Errors.h"

#include <algorithm>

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

/** Reads the data set's file that the user has named, or else looks for one. It does not look if the images are
 * thresholded or their background is not 0, since their labels are then not the data set's. */
void
LoadDataset(const Comparison & comparison, const Reporter & reporter, Scores & scores)
{
  Scoring & scoring = scores.scoring;
  if (comparison.datasetFile && !comparison.datasetFile->empty())
    scoring.dataset = ReadDataset(*comparison.datasetFile);
  else if (!comparison.datasetFile && (!scoring.level || scoring.channels) &&
           AsPixel<std::int64_t>(scoring.foreground.background) == 0)
    try
    {
      scoring.dataset =
        FindDataset(scores.ofFolders ? comparison.reference : comparison.reference.parent_path(), reporter);
    }
    catch (const Failure & failure)
    {
      scores.datasetError = failure.what();
    }
  if (!scoring.dataset)
    return;
  if (comparison.ignoresNothing)
    scoring.dataset->ignored.reset();

  // --label also chooses among the data set's regions.
  for (auto pair = scoring.pairs.begin(); pair != scoring.pairs.end();)
  {
    const RegionChoice * region = FindRegion(scoring.dataset->regions, pair->reference);
    const bool choosesIt = region != nullptr && pair->reference == pair->prediction;
    if (choosesIt && FindRegion(scoring.regions, region->name) == nullptr)
      scoring.regions.push_back(*region);
    pair = choosesIt ? scoring.pairs.erase(pair) : std::next(pair);
  }
}

void
CompareFiles(const Comparison & comparison, const Reporter & reporter, const CaseListener & listener, Scores & scores)
{
  const CaseFiles files{ "", comparison.reference, comparison.prediction };
  if (comparison.previewFile)
    CheckPreviewSpares(*comparison.previewFile, { files });
  reporter.onProgress("reading", std::nullopt);
  LoadedCase loaded = OpenCase(files, scores.scoring, false, 0, reporter);
  loaded.files.name = CaseName(comparison.reference);
  ReadCase(loaded, scores.scoring, reporter);
  const ScoredCase & scored = scores.cases.emplace_back(ScoreCase(loaded, scores.scoring, reporter));
  listener.scored(scored, 1, 1);
  if (comparison.previewFile && !scored.rows.empty())
    scores.preview = DrawWorstRow(loaded, scored, "");
}

void
CompareFolders(const Comparison & comparison, const Reporter & reporter, const CaseListener & listener, Scores & scores)
{
  const Pairing pairing = PairFolders(comparison.reference, comparison.prediction, reporter);
  if (const std::optional<Path> & preview = comparison.previewFile)
  {
    CheckPreviewSpares(*preview, pairing.cases);
    for (const Path & folder : { comparison.reference, comparison.prediction })
      if (std::error_code error; equivalent(absolute(*preview).parent_path(), folder, error))
        throw UsageError("the preview {} would be taken for a case of {}; put it in another folder", *preview, folder);
  }
  ScoreFolders(pairing, reporter, listener, scores);

  // The voxels are gone by the time that the worst case is known, so it is read again, and its warnings are dropped.
  if (const ScoredCase * worst = comparison.previewFile ? FindWorstCase(scores.cases) : nullptr)
  {
    LoadedCase loaded = OpenCase(worst->files, scores.scoring, true, worst->unit, {});
    ReadCase(loaded, scores.scoring, {});
    scores.preview = DrawWorstRow(loaded, *worst, worst->files.name + ", ");
  }
}

/** Reports each warning that was held back once, and names the first case that has it. */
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

void
WarnOfAbsentMembers(const Scores & scores, const Reporter & reporter)
{
  if (scores.cases.empty())
    return;
  for (const std::int64_t label : scores.cases.front().absentMembers)
  {
    const auto lacksIt = [&](const ScoredCase & scored) { return scored.absentMembers.count(label) > 0; };
    if (std::all_of(scores.cases.begin(), scores.cases.end(), lacksIt))
      reporter.Warn("--region names label {}, which is in neither {} nor {}{}",
                    label,
                    scores.cases.front().files.reference,
                    scores.cases.front().files.prediction,
                    scores.cases.size() > 1 ? ", and in no other case" : "");
  }
}

void
WarnOfAbsentIgnored(const Scores & scores, const Reporter & reporter)
{
  const std::optional<LabelChoice> & ignored = scores.scoring.ignored;
  const auto lacksIt = [](const ScoredCase & scored) { return scored.lacksIgnored; };
  if (ignored && !scores.cases.empty() && std::all_of(scores.cases.begin(), scores.cases.end(), lacksIt))
    reporter.Warn("--ignore has no effect, since label {} is not in {}{}",
                  ChoiceText(*ignored),
                  scores.cases.front().files.reference,
                  scores.cases.size() > 1 ? ", and in no other reference" : "");
}
} // namespace

Scores
RunComparison(const Comparison & comparison, const Reporter & reporter, const CaseListener & listener)
{
  Scores scores;
  Scoring & scoring = scores.scoring = comparison.scoring;
  CheckBackend(scoring.context);
  if (const double percentile = scoring.percentile; percentile > 0 && percentile < 1)
    reporter.Warn("--percentile runs from 0 to 100, so {:g} is nearly the least distance; {:g} may be meant",
                  percentile,
                  100 * percentile);
  scores.ofFolders = AreFolders(comparison);
  LoadDataset(comparison, reporter, scores);
  if (!scores.datasetError.empty())
    listener.failed({ "", scores.datasetError });
  if (scores.ofFolders)
    CompareFolders(comparison, reporter, listener, scores);
  else
    CompareFiles(comparison, reporter, listener, scores);
  if (comparison.previewFile && !scores.preview)
    reporter.Warn("there is no row to draw, so {} is not written", *comparison.previewFile);
  PassWarningsOn(scores, reporter);
  if (const ScoredCase * odd = FindCaseInPixels(scores.cases))
    reporter.Warn("{} is in pixels, and other cases are in {}, so their distances cannot be averaged; compare the two "
                  "kinds in two runs, or give --sampling",
                  odd->files.reference,
                  UnitText(UnitOf(scores.cases)));
  WarnOfUnusedTolerances(scores, reporter);
  WarnOfAbsentMembers(scores, reporter);
  WarnOfAbsentIgnored(scores, reporter);
  return scores;
}
} // namespace gpudistance::app
