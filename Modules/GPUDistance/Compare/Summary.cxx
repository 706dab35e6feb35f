#include "Compare/Summary.h"

#include "Compare/Matching.h"

#include <algorithm>
#include <tuple>

namespace gpudistance::app
{
namespace
{
constexpr std::array Overlaps{ &SurfaceMetrics::dice, &SurfaceMetrics::surfaceDice };
constexpr std::array Distances{ &SurfaceMetrics::hausdorff,
                                &SurfaceMetrics::hausdorffPercentile,
                                &SurfaceMetrics::assd };

/** A row, and the distance that it counts as if only one image has its label. */
struct Entry
{
  const Row * row;
  double missedDistance;
};

using Entries = std::vector<Entry>;

Means
MeansOf(const Entries & entries, const Scoring & scoring, bool mixesUnits)
{
  Means means;
  SurfaceMetrics & mean = means.metrics;
  mean.percentile = scoring.percentile;
  std::size_t distances = 0;
  for (const Entry & entry : entries)
  {
    const SurfaceMetrics & metrics = entry.row->metrics;
    if (metrics.referenceVoxels == 0 && metrics.predictionVoxels == 0)
      continue;
    ++means.cases;
    const bool isMissed = metrics.referenceVoxels == 0 || metrics.predictionVoxels == 0;
    means.missed += isMissed ? 1 : 0;
    for (const auto overlap : Overlaps)
      mean.*overlap += metrics.*overlap;
    if (isMissed && scoring.missed.isSkipped)
      continue;
    ++distances;
    for (const auto distance : Distances)
      mean.*distance += isMissed ? entry.missedDistance : metrics.*distance;
  }

  using Limits = std::numeric_limits<double>;
  const double ofNone = means.cases == 0 ? Limits::quiet_NaN() : Limits::infinity();
  const auto divide = [&](double sum, std::size_t count)
  { return count == 0 ? ofNone : sum / static_cast<double>(count); };
  for (const auto overlap : Overlaps)
    mean.*overlap = divide(mean.*overlap, means.cases);
  for (const auto distance : Distances)
    mean.*distance = mixesUnits ? Limits::quiet_NaN() : divide(mean.*distance, distances);
  return means;
}

/** The value that all rows agree on, ignoring those that have none. It is empty if they disagree. */
template <typename T>
T
Shared(const Entries & entries, T Row::*member)
{
  const T none{};
  T shared = none;
  for (const Entry & entry : entries)
  {
    const Row * row = entry.row;
    if (shared == none)
      shared = row->*member;
    else if (row->*member != none && row->*member != shared)
      return T{};
  }
  return shared;
}

/** The label that the rows share in one image. If they differ, only the rows with voxels in that image count. */
std::optional<std::int64_t>
SharedLabel(Entries entries, std::optional<std::int64_t> Row::*label, std::int64_t SurfaceMetrics::*voxels)
{
  if (const auto shared = Shared(entries, label))
    return shared;
  const auto isEmpty = [&](const Entry & entry) { return entry.row->metrics.*voxels == 0; };
  entries.erase(std::remove_if(entries.begin(), entries.end(), isEmpty), entries.end());
  return Shared(entries, label);
}

/** Whether an image of this case has White beside other labels. */
bool
HasWhiteAmongOthers(const ScoredCase & scored)
{
  const auto isSuch = [&](const Row & row)
  {
    const SurfaceMetrics & metrics = row.metrics;
    return (row.label == White && metrics.referenceVoxels > 0 &&
            !IsWhiteMask(scored.rows, &SurfaceMetrics::referenceVoxels)) ||
           (row.predictionLabel == White && metrics.predictionVoxels > 0 &&
            !IsWhiteMask(scored.rows, &SurfaceMetrics::predictionVoxels));
  };
  return std::any_of(scored.rows.begin(), scored.rows.end(), isSuch);
}
} // namespace

double
UnitOf(const std::vector<ScoredCase> & cases)
{
  const auto found =
    std::find_if(cases.begin(), cases.end(), [](const ScoredCase & scored) { return scored.unit != 0; });
  return found == cases.end() ? 0 : found->unit;
}

const ScoredCase *
FindCaseInPixels(const std::vector<ScoredCase> & cases)
{
  const auto hasLengths = [](const ScoredCase & scored)
  { return scored.unit != 0 && scored.spacing != std::vector<double>(scored.spacing.size(), 1); };
  const auto found =
    std::find_if(cases.begin(), cases.end(), [](const ScoredCase & scored) { return scored.unit == 0; });
  return found != cases.end() && std::any_of(cases.begin(), cases.end(), hasLengths) ? &*found : nullptr;
}

Summary
Summarize(const std::vector<ScoredCase> & cases, const Scoring & scoring)
{
  const bool whiteIsOne = std::none_of(cases.begin(), cases.end(), HasWhiteAmongOthers);
  const auto numberOf = [&](const Row & row)
  {
    const std::int64_t number = row.label.value_or(row.predictionLabel.value_or(0));
    return number == White && whiteIsOne ? 1 : number;
  };
  std::map<std::int64_t, std::set<std::string>> names;
  std::map<std::string, std::int64_t> firstNumbers;
  for (const ScoredCase & scored : cases)
    for (std::size_t at = scoring.pairs.size(); at < scored.rows.size(); ++at)
    {
      const Row & row = scored.rows[at];
      if (!row.name.empty())
        names[numberOf(row)].insert(row.name);
      if (row.isKnownByName)
        firstNumbers.emplace(row.name, numberOf(row));
    }

  using Key = std::tuple<std::size_t, std::int64_t, std::string>;
  const auto keyOf = [&](const Row & row, std::size_t at) -> Key
  {
    if (at < scoring.pairs.size())
      return { at, 0, "" };
    const std::set<std::string> & ofLabel = names[numberOf(row)];
    const std::string & name = ofLabel.size() == 1 ? *ofLabel.begin() : row.name;
    const auto first = firstNumbers.find(name);
    return { scoring.pairs.size(), first == firstNumbers.end() ? numberOf(row) : first->second, name };
  };
  std::map<Key, Entries> groups;
  Entries all;
  for (const ScoredCase & scored : cases)
    for (std::size_t at = 0; at < scored.rows.size(); ++at)
    {
      all.push_back({ &scored.rows[at], scoring.missed.distance.value_or(scored.diagonal) });
      groups[keyOf(scored.rows[at], at)].push_back(all.back());
    }

  const bool mixesUnits = FindCaseInPixels(cases) != nullptr;
  Summary summary{ {}, MeansOf(all, scoring, mixesUnits) };
  for (const auto & [key, entries] : groups)
  {
    Means & means = summary.labels.emplace_back(MeansOf(entries, scoring, mixesUnits));
    means.label = SharedLabel(entries, &Row::label, &SurfaceMetrics::referenceVoxels);
    means.predictionLabel = SharedLabel(entries, &Row::predictionLabel, &SurfaceMetrics::predictionVoxels);
    means.name = Shared(entries, &Row::name);
  }
  return summary;
}
} // namespace gpudistance::app
