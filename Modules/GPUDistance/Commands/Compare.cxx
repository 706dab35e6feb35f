#include "Commands/Compare.h"

#include "Compare/Output.h"
#include "Support/Numbers.h"

#include <fmt/ostream.h>

#include <algorithm>
#include <iostream>

namespace gpudistance::app
{
namespace
{
/** Appends a pair unless it is there already. A label of the reference can have only one partner. */
void
AddPair(std::vector<PairChoice> & pairs, const PairChoice & pair)
{
  const auto hasItsReference = [&](const PairChoice & other) { return other.reference == pair.reference; };
  const auto earlier = std::find_if(pairs.begin(), pairs.end(), hasItsReference);
  if (earlier == pairs.end())
    pairs.push_back(pair);
  else if (earlier->prediction != pair.prediction)
    throw UsageError("the reference's label {} is paired with both {} and {}; give it one partner in each run",
                     ChoiceText(pair.reference),
                     ChoiceText(earlier->prediction),
                     ChoiceText(pair.prediction));
}

/** Reads `L[,L...]`, and pairs each number or name with itself. */
void
AddLabels(std::vector<PairChoice> & pairs, const std::string & option, const std::string & text)
{
  const auto add = [&](const LabelChoice & choice) { AddPair(pairs, { choice, choice, option }); };
  if (IsName(text) && !LooksLikeNumbers(text))
    for (const std::string & item : Split(text, ','))
      add(ParseChoice(option, Trim(item)));
  else
    for (const Value & label : ParseLabels(option, text))
      add(WholeLabel(option, label));
}

/** Reads `REFERENCE=PREDICTION[,...]`. */
void
AddPairs(std::vector<PairChoice> & pairs, const std::string & option, const std::string & text)
{
  for (const auto & [reference, prediction] : SplitAssignments(option, text, "REFERENCE_LABEL=PREDICTION_LABEL"))
    AddPair(pairs, { ParseChoice(option, reference), ParseChoice(option, prediction), option });
}

/** Reads `MM` or `LABEL=MM[,...]`. */
void
AddTolerances(Tolerances & tolerances, const std::string & option, const std::string & text)
{
  std::vector<TypedLength> listed;
  const auto parse = [&](const std::string & length)
  {
    const TypedLength tolerance = listed.emplace_back(ParseLength(option, length));
    if (!std::isfinite(tolerance.number) || tolerance.number < 0)
      throw UsageError("{} is {:g}; give a finite distance of at least 0", option, tolerance.number);
    return tolerance;
  };
  if (text.find('=') == std::string::npos)
  {
    if (tolerances.usual)
      throw UsageError("{} is given twice without a label; give one, and the others as LABEL=MM", option);
    tolerances.usual = parse(text);
    return;
  }
  for (const auto & [label, tolerance] : SplitAssignments(option, text, "LABEL=MM"))
    if (!tolerances.ofLabels.emplace(ParseChoice(option, label), parse(tolerance)).second)
      throw UsageError("{} names {} twice; give each label one", option, label);
  CheckAllOrNoneHaveUnits(option, listed);
}

double
ParsePercentile(const std::string & option, const std::string & text)
{
  return ParseInRange(option, text, 0, 100, "a number from 0 to 100");
}

Missed
ParseMissed(const std::string & option, const std::string & text)
{
  if (Trim(text) == "skip")
    return { true, std::nullopt };
  const double distance = ParseReal(option, text, "100, or the word skip");
  if (std::isnan(distance) || distance < 0)
    throw UsageError("{} is {}; give a distance of at least 0, or the word skip", option, text);
  return { false, distance };
}

/** Scores a prediction against its reference, or a folder of predictions against a folder of references. */
class CompareCommand : public Command
{
public:
  CompareCommand()
    : Command("compare", "Score a segmentation with Dice, the Hausdorff distance and other surface metrics.")
  {
    Scoring & scoring = comparison.scoring;
    Add("REFERENCE", "A 2-D or 3-D label image, or a folder of them.").Stores(comparison.reference).isRequired = true;
    Add("PREDICTION", "The image to score, or a folder whose files have the same names as the references.")
      .Stores(comparison.prediction)
      .isRequired = true;
    Add("--format table|csv|json", "How to print the scores. The default is table.")
      .Chooses(m_Format, { Layout::Table, Layout::Csv, Layout::Json });
    Add("--tolerance MM|LABEL=MM,...", "The tolerance of the surface Dice, in mm or with a unit. The default is 1 mm.")
      .Adds(scoring.tolerances, AddTolerances)
      .isRepeatable = true;
    Add("--percentile P", "The percentile for the robust Hausdorff distance. The default, 95, gives HD95.")
      .Parses(scoring.percentile, ParsePercentile);
    Add(
      "--combine max|pooled|mean",
      "Distances are measured in both directions. Report the larger of their two percentiles (default), the percentile "
      "of all the distances together, or the mean of the two, which also makes the ASSD the mean of the two means.")
      .Chooses(scoring.combine, { Combine::Max, Combine::Pooled, Combine::Mean });
    Add("--missed D|skip",
        "In the summary of two folders, count a label that only one image has as the distance D, or leave it out of "
        "the distances. The default is the diagonal of the reference image.")
      .Parses(scoring.missed, ParseMissed);
    Add("--ignore-geometry", "Compare two images of one size voxel by voxel, wherever their headers place them.")
      .Sets(scoring.ignoreGeometry);
    Add("--label L[,L...]", "Compare only these labels, given by number or name.")
      .Adds(scoring.pairs, AddLabels)
      .continuesList = LooksLikeNumbers;
    Add("--pair REFERENCE_LABEL=PREDICTION_LABEL", "Compare labels whose numbers or names differ between the images.")
      .Adds(scoring.pairs, AddPairs)
      .isRepeatable = true;
    AddReadingOptions();
    Add("--channels", "Read one-hot files, in which channel N is label N and channel 0 is the background.")
      .Sets(settings.channels)
      .excludes = { "--background" };
    Add("--verbose", "Say when each case has been scored, and by which back end.").Sets(m_Verbose);
  }

  Comparison comparison;

private:
  enum class Layout : std::uint8_t
  {
    Table,
    Csv,
    Json
  };

  void
  CheckOptions() override
  {
    settings.isBackgroundSettled |= !comparison.scoring.pairs.empty();
    static_cast<Settings &>(comparison.scoring) = settings;
    for (const PairChoice & pair : comparison.scoring.pairs)
      for (const LabelChoice * choice : { &pair.reference, &pair.prediction })
        if (const auto * label = std::get_if<std::int64_t>(choice))
          CheckIsNoBackground(*label, settings.foreground.background);
  }

  void
  Run(Console & console) override
  {
    CaseListener listener;
    listener.scored = [&](const ScoredCase & scored, std::size_t done, std::size_t count)
    {
      const std::string backend = Message("{} back end", fmt::streamed(scored.backend));
      if (m_Verbose)
        console.Say(Message("scored \"{}\" with the {} ({} of {})", scored.files.name, backend, done, count));
    };
    listener.failed = [&](const FailedCase & failure) { console.Say("error: " + failure.cause); };
    const Scores scores = RunComparison(comparison, console, listener);
    console.EndProgress();

    const bool hasSummary = scores.ofFolders && !scores.cases.empty();
    if (m_Format == Layout::Table)
      std::cout << ScoresTable(scores) << (hasSummary ? '\n' + SummaryTable(scores) : "");
    else
      std::cout << (m_Format == Layout::Csv ? ScoresCsv(scores) : ScoresJson(scores));
    CheckOutputArrived();
    if (m_Format == Layout::Csv && hasSummary)
      console.Write(SummaryTable(scores));
    if (const std::size_t failed = scores.failures.size(); failed != 0)
      throw Failure("{} of {} cases could not be scored", failed, failed + scores.cases.size());
  }

  Layout m_Format = Layout::Table;
  bool m_Verbose = false;
};
} // namespace

std::unique_ptr<Command>
MakeCompare()
{
  return std::make_unique<CompareCommand>();
}

Comparison
ComparisonOf(const Command & command)
{
  return dynamic_cast<const CompareCommand &>(command).comparison;
}
} // namespace gpudistance::app
