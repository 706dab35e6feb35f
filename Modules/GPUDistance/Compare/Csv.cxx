#include "Compare/Figures.h"
#include "Compare/Output.h"

#include <fmt/ostream.h>

namespace gpudistance::app
{
namespace
{
/** One line of a CSV file, with the name of each field's column. */
struct Line
{
  void
  Add(const std::string & column, const std::string & field)
  {
    const char * const separator = header.empty() ? "" : ",";
    header += separator + column;
    fields += separator + field;
  }

  void
  Add(const std::vector<NamedFigure> & figures)
  {
    for (const auto & [name, value] : figures)
      Add(name, RealText(value));
  }

  std::string header;
  std::string fields;
};

std::string
LabelField(const Row & row)
{
  return row.label ? std::to_string(*row.label) : "";
}

/** Three fields, of which those beyond the image's axes are empty. */
std::string
AxisFields(const std::vector<double> & values)
{
  std::string text;
  for (std::size_t axis = 0; axis < AxisNames.size(); ++axis)
    text += (axis == 0 ? "" : ",") + (axis < values.size() ? RealText(values[axis]) : "");
  return text;
}

/** Programs may read columns by their position, so a new column goes after all that every run has. */
Line
LineOf(const Scores & scores, const ScoredCase & scored, const Row & row, std::string (*escape)(std::string_view))
{
  const Scoring & scoring = scores.scoring;
  const SurfaceMetrics & metrics = row.metrics;
  Line line;
  if (scores.ofFolders)
    line.Add("case", escape(scored.files.name));
  line.Add("label", LabelField(row));
  line.Add("name", escape(row.name));
  line.Add(NamedFigures(metrics));
  line.Add("unit", UnitText(scored.unit));
  line.Add(FurtherFigures(metrics));

  const bool hasPlace = !metrics.hausdorffIndex.empty();
  const double * const index = metrics.hausdorffIndex.data();
  line.Add("hausdorff_i,hausdorff_j,hausdorff_k", hasPlace ? AxisFields(scored.frame.IndexOf(index)) : ",,");
  line.Add("hausdorff_x,hausdorff_y,hausdorff_z", hasPlace ? AxisFields(scored.frame.PointOf(index)) : ",,");
  line.Add("hausdorff_image", HausdorffImage(metrics));

  const std::optional<LabelChoice> ignored = IgnoredChoice(scoring, scored.usesDataset);
  const bool ignoresByName = ignored && std::holds_alternative<std::string>(*ignored);
  line.Add("region", row.region ? escape(MembersText(scoring.ScoredRegions().at(*row.region))) : "");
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
