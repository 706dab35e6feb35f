#include "Compare/CsvLine.h"
#include "Compare/Figures.h"
#include "Compare/Output.h"

#include <fmt/ostream.h>

namespace gpudistance::app
{
namespace
{
std::string
LabelField(const Row & row)
{
  return row.label ? std::to_string(*row.label) : "";
}

/** Programs may read columns by their position, so a new column goes after all that every run has. */
CsvLine
LineOf(const Scores & scores, const ScoredCase & scored, const Row & row, std::string (*escape)(std::string_view))
{
  const Scoring & scoring = scores.scoring;
  const SurfaceMetrics & metrics = row.metrics;
  CsvLine line;
  if (scores.ofFolders)
    line.Add("case", escape(scored.files.name));
  line.Add("label", LabelField(row));
  line.Add("name", escape(row.name));
  line.Add(NamedFigures(metrics));
  line.Add("unit", UnitText(scored.unit));
  line.Add(FurtherFigures(metrics));

  line.AddPlace("hausdorff_", metrics.hausdorffIndex, scored.frame);
  line.Add("hausdorff_image", HausdorffImage(metrics));

  const std::optional<LabelChoice> ignored = IgnoredChoice(scoring, scored.usesDataset);
  const bool ignoresByName = ignored && std::holds_alternative<std::string>(*ignored);
  line.Add("region", row.region ? escape(MembersText(scoring.RegionAt(*row.region))) : "");
  line.Add("ignore", ignoresByName ? escape(ChoiceText(*ignored)) : ignored ? ChoiceText(*ignored) : "");
  line.Add("dataset", scored.usesDataset ? escape(scoring.dataset->file.string()) : "");
  line.Add("weighting", Message("{}", fmt::streamed(scoring.weighting)));
  line.Add(FurtherDices(metrics, scoring));
  return line;
}
} // namespace

std::string
ScoresCsv(const Scores & scores, std::string (*escape)(std::string_view))
{
  Row blank;
  blank.metrics = BlankMetrics(scores.scoring);
  std::string text = LineOf(scores, {}, blank, escape).header + '\n';
  for (const ScoredCase & scored : scores.cases)
    for (const Row & row : scored.rows)
      text += LineOf(scores, scored, row, escape).fields + '\n';
  return text;
}

void
WritePointsHeader(std::ostream & stream)
{
  stream << "case,label,name,image,i,j,k,x,y,z,distance,weight,unit\n";
}

void
WritePoints(std::ostream & stream, const ScoredCase & scored)
{
  const std::string unit = UnitText(scored.unit);
  for (const Row & row : scored.rows)
    for (const auto & [image, points] : { std::pair("reference", &row.metrics.referencePoints),
                                          std::pair("prediction", &row.metrics.predictionPoints) })
    {
      const std::string start =
        Message("{},{},{},{}", CsvField(scored.files.name), LabelField(row), CsvField(row.name), image);
      const std::size_t count = points->distances.size();
      for (std::size_t at = 0; at < count; ++at)
      {
        const double * const index = &points->indices[at * (points->indices.size() / count)];
        stream << Message("{},{},{},{},{},{}\n",
                          start,
                          AxisFields(scored.frame.IndexOf(index)),
                          AxisFields(scored.frame.PointOf(index)),
                          RealText(points->distances[at]),
                          RealText(points->weights[at]),
                          unit);
      }
    }
}
} // namespace gpudistance::app
