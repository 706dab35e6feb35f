#include "Compare/Output.h"
#include "Compare/Summary.h"
#include "Slicer/Module.h"
#include "Slicer/TextOutput.h"
#include "Support/Text.h"

namespace gpudistance::app
{
Values
RunModule(const Values & values, Reporter & reporter)
{
  CommandWords words("compare", values);
  for (const char * parameter : { "pair", "tolerance", "percentile", "combine" })
    words.Pass(parameter);
  words.Pass("labelTolerances", "--tolerance");
  const Comparison comparison = words.Parse("referenceVolume", "predictionVolume").comparison;
  const Path table = values.at("table");
  CheckTextOutput(table);

  CaseListener listener;
  listener.scored = [](const ScoredCase &, std::size_t, std::size_t) {};
  listener.failed = [](const FailedCase & failure) { throw std::runtime_error(failure.cause); };
  const Scores scores = RunComparison(comparison, reporter, listener);
  WriteText(ScoresCsv(scores), table);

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
