#include "Compare/Summary.h"
#include "Slicer/Module.h"
#include "Slicer/ScoresTable.h"
#include "Slicer/TextOutput.h"
#include "Support/Numbers.h"
#include "Support/Text.h"

namespace gpudistance::app
{
Values
RunModule(const Values & values, Reporter & reporter)
{
  CommandWords words("compare", values);
  for (const char * parameter : { "pair", "percentile", "combine" })
    words.Pass(parameter);
  // 3D Slicer always passes a tolerance. The default is no choice of the user's, and does not suit tiny voxels.
  if (ParseReal("--tolerance", values.at("tolerance")) != 1)
    words.Pass("tolerance");
  words.Pass("missedDistance", "--missed");
  words.PassSwitch("ignoreGeometry", "--ignore-geometry");
  words.Pass("labelTolerances", "--tolerance");
  const Comparison comparison = words.Parse("referenceVolume", "predictionVolume").comparison;
  const Path table = values.at("table");
  CheckTextOutput(table);

  CaseListener listener;
  listener.scored = [](const ScoredCase &, std::size_t, std::size_t) {};
  listener.failed = [](const FailedCase & failure) { throw std::runtime_error(failure.cause); };
  const Scores scores = RunComparison(comparison, reporter, listener);
  WriteScoresTable(scores, table);

  const Means means = Summarize(scores.cases, scores.scoring).all;
  Values results{ { "compared", Text(means.cases) },
                  { "missed", Text(means.missed) },
                  { "backendUsed", Text(scores.cases.at(0).backend) } };
  constexpr std::array names{ "dice", "hausdorff", "hausdorffPercentile", "assd", "surfaceDice" };
  for (std::size_t at = 0; at < names.size(); ++at)
    results[names[at]] = RealText(means.figures[at]);
  return results;
}
} // namespace gpudistance::app
