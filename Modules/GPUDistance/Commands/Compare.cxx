#include "Commands/Compare.h"

#include "Compare/Output.h"
#include "IO/Writer.h"
#include "Support/Numbers.h"

#include "itksys/SystemTools.hxx"

#include <fmt/ostream.h>

#include <fstream>
#include <iostream>

namespace gpudistance::app
{
namespace
{
double
ParsePercentile(const std::string & option, const std::string & text)
{
  return ParseInRange(option, text, 0, 100, "a number from 0 to 100");
}

/** Returns a parser of the name of a file to write, which must have this extension. */
auto
FileEndingIn(const char * extension)
{
  return [extension](const std::string & option, const std::string & text)
  {
    if (itksys::SystemTools::LowerCase(Path(text).extension().string()) != extension)
      throw UsageError("{} is \"{}\"; end its name in {}", option, text, extension);
    return Path(text);
  };
}

/** Scores a prediction against its reference, or a folder of predictions against a folder of references. */
class CompareCommand : public Command
{
public:
  CompareCommand()
    : Command("compare", "Score a segmentation with Dice, the Hausdorff distance and other surface metrics.")
  {
    Scoring & scoring = comparison.scoring;
    Add("REFERENCE", "The true segmentation: a 2-D or 3-D label image, or a folder of them.")
      .Stores(comparison.reference)
      .isRequired = true;
    Add("PREDICTION",
        "The image to score, or a folder whose cases have the same names as the references. A case is an image, or a "
        "sub-folder with one mask for each structure.")
      .Stores(comparison.prediction)
      .isRequired = true;
    Add("--format table|csv|json", "How to print the scores. The default is table.")
      .Chooses(m_Format, { Layout::Table, Layout::Csv, Layout::Json });
    Add("--tolerance MM,...|LABEL=MM,...",
        "The distance within which the surface Dice counts two surfaces as matching, in millimetres or with a unit as "
        "in 5um. The default is 1 mm. A list such as 1,2,5 gives a surface Dice for each number, and liver=2 sets the "
        "tolerance of one label or region.")
      .Adds(scoring.tolerances, AddTolerances)
      .isRepeatable = true;
    Add("--percentile P", "The percentile for the robust Hausdorff distance. The default, 95, gives HD95.")
      .Parses(scoring.percentile, ParsePercentile);
    Add(
      "--combine max|pooled|mean",
      "How to combine the distances from the reference to the prediction with the distances back: take the larger "
      "percentile (max, the default), the percentile of all the distances (pooled), or the mean of the two percentiles "
      "(mean). With mean, the average surface distance is also the mean of the two directions.")
      .Chooses(scoring.combine, { Combine::Max, Combine::Pooled, Combine::Mean });
    Add("--weighting voxels|area",
        "Count each surface voxel once (default), or weight the surface by its area, as DeepMind's surface-distance "
        "does.")
      .Chooses(scoring.weighting, { Weighting::Voxels, Weighting::Area });
    Add("--missed D|skip",
        "A label that only one image has is missed, and its distances are infinite. In the summary of two folders, "
        "count those distances as D, or skip them. The default is the diagonal of the reference image.")
      .Parses(scoring.missed, ParseMissed);
    Add("--ignore-geometry", "Compare two images of one size voxel by voxel, wherever their headers place them.")
      .Sets(scoring.ignoreGeometry);
    Add("--label L[,L...]", "Compare only these labels, given by number or name.")
      .Adds(scoring.pairs, AddLabels)
      .continuesList = LooksLikeNumbers;
    Add("--pair REFERENCE_LABEL=PREDICTION_LABEL",
        "Compare only these two labels, whose numbers or names may differ. Repeat the option for each pair.")
      .Adds(scoring.pairs, AddPairs)
      .isRepeatable = true;
    Add("--region NAME=L[,L...]",
        "Compare the union of these labels as one structure. Repeat the option for each region.")
      .Adds(scoring.regions, AddRegion)
      .isRepeatable = true;
    Add("--ignore L|none",
        "Leave out the voxels that have this label in the reference. The default is the label that dataset.json calls "
        "ignore.")
      .take = [this](const std::string & text)
    {
      comparison.ignoresNothing = Trim(text) == "none";
      if (!comparison.ignoresNothing)
        comparison.scoring.ignored = ParseChoice("--ignore", Trim(text));
    };
    Add("--dataset FILE|none",
        "Take names, regions and the ignored label from this file. The default is a dataset.json in the reference's "
        "folder or its parent.")
      .take = [this](const std::string & text)
    {
      if (text.empty())
        throw UsageError("--dataset is empty; give a file, or the word none");
      comparison.datasetFile = text == "none" ? Path() : Path(text);
    };
    Add("--points FILE.csv", "Also write each surface point, with its distance to the other surface and its weight.")
      .Parses(m_PointsFile, FileEndingIn(".csv"));
    Add("--preview FILE.png",
        "Also draw the outlines of the reference and the prediction, at the place of the greatest Hausdorff distance.")
      .Parses(comparison.previewFile, FileEndingIn(".png"));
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
    Scoring & scoring = comparison.scoring;
    settings.isBackgroundSettled |= !scoring.pairs.empty() || !scoring.regions.empty();
    static_cast<Settings &>(scoring) = settings;
    scoring.listsPoints = m_PointsFile.has_value();

    std::vector<LabelChoice> chosen;
    for (const PairChoice & pair : scoring.pairs)
      chosen.insert(chosen.end(), { pair.reference, pair.prediction });
    for (const RegionChoice & region : scoring.regions)
      chosen.insert(chosen.end(), region.labels.begin(), region.labels.end());
    if (scoring.ignored)
      chosen.push_back(*scoring.ignored);
    for (const LabelChoice & choice : chosen)
      if (const auto * label = std::get_if<std::int64_t>(&choice))
        CheckIsNoBackground(*label, settings.foreground.background);

    const bool needsLabels =
      !scoring.regions.empty() || scoring.ignored || !comparison.datasetFile.value_or("").empty();
    if (settings.level && !settings.channels && needsLabels)
      throw UsageError("--level makes one label of each image, which leaves none for --region, --ignore or --dataset; "
                       "threshold the prediction first, or add --channels if it has a channel for each label");
  }

  /** Scores the cases, and writes the files that were asked for, either whole or not at all. */
  Scores
  Score(Console & console) const
  {
    if (comparison.previewFile)
      Staging().Add({ *comparison.previewFile });
    std::optional<Staging> staging;
    std::ofstream points;
    if (m_PointsFile)
    {
      if (FindFormat(FollowLinks(*m_PointsFile)) != nullptr)
        throw UsageError("{} is a link to an image, which would get text; choose another name", *m_PointsFile);
      points.open(staging.emplace().Add({ *m_PointsFile }), std::ios::binary);
      WritePointsHeader(points);
    }
    const auto checkPoints = [&]
    {
      if (!points)
        throw Failure("cannot write {}; free some space there, or choose another folder", *m_PointsFile);
    };

    CaseListener listener;
    listener.scored = [&](const ScoredCase & scored, std::size_t done, std::size_t count)
    {
      if (m_PointsFile)
      {
        WritePoints(points, scored);
        checkPoints();
      }
      const std::string backend = Message("{} back end", fmt::streamed(scored.backend));
      if (m_Verbose)
        console.Say(Message("scored \"{}\" with the {} ({} of {})", scored.files.name, backend, done, count));
    };
    listener.failed = [&](const FailedCase & failure) { console.Say("error: " + failure.cause); };
    Scores scores = RunComparison(comparison, console, listener);
    if (m_PointsFile && !scores.cases.empty())
    {
      points.close();
      checkPoints();
    }
    if (scores.preview)
      Write(*scores.preview, *comparison.previewFile, true, staging ? *staging : staging.emplace());
    if (staging && !scores.cases.empty())
      staging->Commit();
    return scores;
  }

  void
  Run(Console & console) override
  {
    const Scores scores = Score(console);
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
    if (!scores.datasetError.empty())
      throw Failure("these scores lack the data set's names, regions and ignored label");
  }

  Layout m_Format = Layout::Table;
  std::optional<Path> m_PointsFile;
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
