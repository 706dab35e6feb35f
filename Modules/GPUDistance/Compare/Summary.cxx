#include "Compare/Summary.h"

#include "Support/Text.h"

#include <set>
#include <tuple>

namespace gpudistance::app
{
namespace
{
constexpr std::array<bool, 5> IsDistance{ false, true, true, true, false };

Means
MeansOf(const std::vector<const Row *> & rows)
{
  Means means;
  for (const Row * row : rows)
  {
    const SurfaceMetrics & metrics = row->metrics;
    if (metrics.referenceVoxels == 0 && metrics.predictionVoxels == 0)
      continue;
    ++means.cases;
    if (metrics.referenceVoxels == 0 || metrics.predictionVoxels == 0)
    {
      ++means.missed;
      continue;
    }
    const Figures figures = FiguresOf(metrics);
    for (std::size_t at = 0; at < figures.size(); ++at)
      means.figures[at] += figures[at];
  }

  using Limits = std::numeric_limits<double>;
  const double withoutAny = means.cases == 0 ? Limits::quiet_NaN() : Limits::infinity();
  for (std::size_t at = 0; at < means.figures.size(); ++at)
  {
    const std::size_t count = means.cases - (IsDistance[at] ? means.missed : 0);
    means.figures[at] = count == 0 ? withoutAny : means.figures[at] / static_cast<double>(count);
  }
  return means;
}

/** The one value that the rows have, those without any aside; or else none. */
template <typename T>
T
Shared(const std::vector<const Row *> & rows, T Row::*member)
{
  const T none{};
  T shared = none;
  for (const Row * row : rows)
  {
    if (shared == none)
      shared = row->*member;
    else if (row->*member != none && row->*member != shared)
      return T{};
  }
  return shared;
}

std::int64_t
NumberOf(const Row & row)
{
  return row.label.value_or(row.predictionLabel.value_or(0));
}
} // namespace

Figures
FiguresOf(const SurfaceMetrics & metrics)
{
  return { metrics.dice, metrics.hausdorff, metrics.hausdorffPercentile, metrics.assd, metrics.surfaceDice };
}

std::array<std::string, 5>
FigureNames(double percentile)
{
  return { "dice", "hausdorff", "hausdorff" + RealText(percentile), "assd", "surface_dice" };
}

Summary
Summarize(const std::vector<ScoredCase> & cases, const Scoring & scoring)
{
  std::map<std::int64_t, std::set<std::string>> names;
  std::map<std::string, std::int64_t> firstNumbers;
  for (const ScoredCase & scored : cases)
    for (std::size_t at = scoring.pairs.size(); at < scored.rows.size(); ++at)
    {
      const Row & row = scored.rows[at];
      if (!row.name.empty())
        names[NumberOf(row)].insert(row.name);
      if (row.isKnownByName)
        firstNumbers.emplace(row.name, NumberOf(row));
    }

  using Key = std::tuple<std::size_t, std::int64_t, std::string>;
  const auto keyOf = [&](const Row & row, std::size_t at) -> Key
  {
    if (at < scoring.pairs.size())
      return { at, 0, "" };
    const std::set<std::string> & ofLabel = names[NumberOf(row)];
    const std::string & name = ofLabel.size() == 1 ? *ofLabel.begin() : row.name;
    const auto first = firstNumbers.find(name);
    return { scoring.pairs.size(), first == firstNumbers.end() ? NumberOf(row) : first->second, name };
  };
  std::map<Key, std::vector<const Row *>> groups;
  std::vector<const Row *> all;
  for (const ScoredCase & scored : cases)
    for (std::size_t at = 0; at < scored.rows.size(); ++at)
      groups[keyOf(scored.rows[at], at)].push_back(all.emplace_back(&scored.rows[at]));

  Summary summary{ {}, MeansOf(all) };
  for (const auto & [key, rows] : groups)
    summary.labels.push_back(
      { Shared(rows, &Row::label), Shared(rows, &Row::predictionLabel), Shared(rows, &Row::name), MeansOf(rows) });
  return summary;
}
} // namespace gpudistance::app
