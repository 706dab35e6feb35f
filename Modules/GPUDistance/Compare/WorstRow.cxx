#include "Compare/WorstRow.h"

#include "Compare/Painting.h"
#include "Preview/Comparison.h"
#include "Support/Errors.h"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
bool
IsBetter(const Row & one, const Row & other)
{
  const auto rank = [](double distance) {
    return std::isnan(distance) ? -1 : std::isinf(distance) ? std::numeric_limits<double>::min() : distance;
  };
  return rank(one.metrics.hausdorff) < rank(other.metrics.hausdorff);
}

const Row &
WorstRowOf(const ScoredCase & scored)
{
  return *std::max_element(scored.rows.begin(), scored.rows.end(), IsBetter);
}

ComparedStructure
Shown(const Segmentation & side, const std::vector<std::int64_t> & labels, std::optional<std::int64_t> ignored)
{
  ComparedStructure structure{ Paint(side, PaintingFor(side, labels), ignored), {} };
  for (const std::int64_t label : labels)
    structure.labels.push_back({ 0, label });
  return structure;
}

std::string
TitleOf(const Row & row)
{
  const std::optional<std::int64_t> label = row.label ? row.label : row.predictionLabel;
  if (!label)
    return row.name;
  return row.name.empty() ? Message("label {}", *label) : Message("{} (label {})", row.name, *label);
}
} // namespace

void
CheckPreviewSpares(const Path & preview, const std::vector<CaseFiles> & cases)
{
  std::error_code error;
  if (!exists(preview, error))
    return;
  for (const CaseFiles & files : cases)
    for (const Path & side : { files.reference, files.prediction })
      for (const Path & file : is_directory(side, error) ? MasksIn(side) : std::vector{ side })
        if (equivalent(preview, file, error))
          throw Failure("writing {} would destroy an input; give the preview another name", preview);
}

const ScoredCase *
FindWorstCase(const std::vector<ScoredCase> & cases)
{
  const ScoredCase * worst = nullptr;
  for (const ScoredCase & scored : cases)
    if (!scored.rows.empty() && (worst == nullptr || IsBetter(WorstRowOf(*worst), WorstRowOf(scored))))
      worst = &scored;
  return worst;
}

Volume
DrawWorstRow(const LoadedCase & loaded, const ScoredCase & scored, const std::string & prefix)
{
  const Row & row = WorstRowOf(scored);
  const SurfaceOptions & options = loaded.options;
  const LabelRegion structure = StructureOf(loaded, row);
  ComparisonScene scene{ Shown(loaded.reference, structure.labels, options.ignoredLabel),
                         Shown(loaded.prediction, structure.predictionLabels, std::nullopt),
                         prefix + TitleOf(row),
                         row.metrics,
                         scored.spacing };
  scene.unit = scored.unit;
  scene.background = options.background;
  if (options.ignoredLabel)
    scene.ignored = StoredLabel{ 0, *options.ignoredLabel };
  scene.ignoreGeometry = options.ignoreGeometry;
  return DrawComparison(scene);
}
} // namespace gpudistance::app
