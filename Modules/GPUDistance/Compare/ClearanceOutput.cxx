// Writes clearances as a table, as CSV and as JSON.

#include "Compare/Clearances.h"
#include "Compare/CsvLine.h"
#include "Compare/JsonParts.h"
#include "Support/Table.h"

#include "gpudistance/Runtime.h"

#include <fmt/ostream.h>

namespace gpudistance::app
{
namespace
{
/** A row that gives the columns their names. */
ClearanceRow
BlankRow(const ClearanceOptions & options)
{
  ClearanceRow row;
  for (const double share : options.quantiles)
    row.signedQuantiles.push_back({ share, 0 });
  return row;
}

std::string
LabelText(const Structure & structure)
{
  return structure.label ? std::to_string(*structure.label) : "";
}

std::string
NotesOf(const Clearances & clearances)
{
  const Structure & from = clearances.from;
  const char * const form = !from.label ? "\"{1}\"" : from.name.empty() ? "label {0}" : "label {0} (\"{1}\")";
  std::string notes =
    Printable(Message("From {}.", Message(form, LabelText(from), from.name))) +
    Message(" Signed distances are positive {} the other structure.", clearances.options.inside ? "inside" : "outside");
  if (clearances.options.margin)
    notes += Message(" The margin is {:g} {}.", *clearances.options.margin, UnitText(clearances.unit));
  return notes + '\n';
}

CsvLine
LineOf(const Clearances & clearances, const Structure & structure, const ClearanceRow & row)
{
  CsvLine line;
  line.Add("label", LabelText(structure));
  line.Add("name", CsvField(structure.name));
  line.Add(NamedFigures(row));
  line.Add("unit", UnitText(clearances.unit));
  line.Add("overlap_voxels", std::to_string(row.overlapVoxels));
  line.AddPlace("", row.index, clearances.frame);
  line.AddPlace("other_", row.otherIndex, clearances.frame);
  line.AddPlace("signed_minimum_", row.signedMinimumIndex, clearances.frame);
  return line;
}

Json
SettingsJson(const Clearances & clearances)
{
  const ClearanceOptions & options = clearances.options;
  const Settings & settings = clearances.request.reading;
  return { { "margin", OrNull(options.margin) },
           { "inside", options.inside },
           { "quantiles", options.quantiles },
           { "background", std::visit(ToJson, options.background.GetNumber()) },
           { "sampling", settings.sampling.empty() ? Json() : Json(settings.sampling) },
           { "level", OrNull(settings.level) },
           { "ignore_geometry", options.ignoreGeometry },
           { "channels", settings.channels } };
}
} // namespace

std::string
ClearancesTable(const Clearances & clearances)
{
  const auto figuresOf = [&](const ClearanceRow & row)
  {
    std::vector<NamedFigure> figures = NamedFigures(row);
    if (!clearances.options.margin)
      figures.pop_back();
    figures.insert(figures.begin() + 1, { "overlap_voxels", static_cast<double>(row.overlapVoxels) });
    const std::vector<double> & index = row.signedMinimumIndex;
    const std::vector<double> point = index.empty() ? index : clearances.frame.PointOf(index.data());
    for (std::size_t axis = 0; axis < clearances.frame.grid.dimension; ++axis)
      figures.push_back({ { AxisNames[axis] }, axis < point.size() ? point[axis] : std::nan("") });
    return figures;
  };
  std::vector<Cells> lines{ { "label", "name" } };
  for (const NamedFigure & figure : figuresOf(BlankRow(clearances.options)))
    lines.back().push_back(figure.name);
  lines.back().emplace_back("unit");
  for (const auto & [structure, row] : clearances.rows)
  {
    Cells & cells = lines.emplace_back(Cells{ LabelText(structure), Printable(structure.name) });
    for (const auto & [name, value] : figuresOf(row))
      cells.push_back(name == "overlap_voxels" ? std::to_string(row.overlapVoxels) : Rounded(value));
    cells.push_back(UnitText(clearances.unit));
  }
  return NotesOf(clearances) + Aligned(lines);
}

std::string
ClearancesCsv(const Clearances & clearances)
{
  std::string text = LineOf(clearances, {}, BlankRow(clearances.options)).header + '\n';
  for (const auto & [structure, row] : clearances.rows)
    text += LineOf(clearances, structure, row).fields + '\n';
  return text;
}

std::string
ClearancesJson(const Clearances & clearances)
{
  const auto identity = [](const Structure & one) {
    return Json{ { "label", OrNull(one.label) }, { "name", one.name } };
  };
  Json rows = Json::array();
  for (const auto & [structure, row] : clearances.rows)
  {
    Json & json = rows.emplace_back(WithFigures(identity(structure), NamedFigures(row)));
    json["overlap_voxels"] = row.overlapVoxels;
    json["place"] = PlaceJson(row.index, clearances.frame);
    json["other_place"] = PlaceJson(row.otherIndex, clearances.frame);
    json["signed_minimum_place"] = PlaceJson(row.signedMinimumIndex, clearances.frame);
  }
  const ClearanceRequest & request = clearances.request;
  return JsonText({ { "version", Version() },
                    { "settings", SettingsJson(clearances) },
                    { "image", request.image.string() },
                    { "other", request.other.empty() ? Json() : Json(request.other.string()) },
                    { "from", identity(clearances.from) },
                    { "spacing", clearances.options.sampling },
                    { "backend", Message("{}", fmt::streamed(clearances.backend)) },
                    { "labels", rows },
                    { "unit", UnitText(clearances.unit) } });
}
} // namespace gpudistance::app
