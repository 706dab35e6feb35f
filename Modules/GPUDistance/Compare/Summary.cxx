#include "Compare/Summary.h"

#include "Compare/Figures.h"
#include "Compare/Matching.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace gpudistance::app
{
namespace
{
constexpr double NotANumber = std::numeric_limits<double>::quiet_NaN();

/** A row, its case, and the distance that it counts as if only one image has its label. */
struct Entry
{
  const Row * row;
  const ScoredCase * scored;
  double missedDistance;
};

using Entries = std::vector<Entry>;

/** The values of one figure in the rows that count for it. */
class Sample
{
public:
  explicit Sample(bool holdsDistances = false)
    : m_HoldsDistances(holdsDistances)
  {
  }

  void
  Add(double value, const Entry & entry)
  {
    if (m_Values.empty() || (m_HoldsDistances ? value > m_Worst : value < m_Worst))
    {
      m_Worst = value;
      m_WorstCase = entry.scored->files.name;
    }
    m_Values.push_back(value);
  }

  [[nodiscard]] double
  Mean(double ofNone = NotANumber) const
  {
    return m_Values.empty() ? ofNone : std::accumulate(m_Values.begin(), m_Values.end(), 0.0) / Count();
  }

  [[nodiscard]] Spread
  GetSpread(double ofNone = NotANumber) const
  {
    const double mean = Mean(ofNone);
    if (m_Values.empty() || std::isnan(mean))
      return { "", mean, NotANumber, mean, "" };
    std::vector<double> sorted = m_Values;
    std::sort(sorted.begin(), sorted.end());
    double squares = 0;
    for (const double value : m_Values)
      squares += (value - mean) * (value - mean);
    const double median = (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
    return { "", median, std::isinf(mean) ? NotANumber : std::sqrt(squares / Count()), m_Worst, m_WorstCase };
  }

private:
  [[nodiscard]] double
  Count() const
  {
    return static_cast<double>(m_Values.size());
  }

  bool m_HoldsDistances;
  std::vector<double> m_Values;
  double m_Worst = 0;
  std::string m_WorstCase;
};

bool
IsMissed(const SurfaceMetrics & metrics)
{
  return std::isinf(metrics.hausdorff);
}

/** A label that the ignored label has left without surface points has overlaps, but nothing else. */
bool
HasSurfaceFigures(const SurfaceMetrics & metrics)
{
  return !std::isnan(metrics.hausdorff);
}

Means
MeansOf(Entries entries, const Scoring & scoring, bool mixesUnits)
{
  const auto isEmpty = [](const Entry & entry)
  { return entry.row->metrics.referenceVoxels == 0 && entry.row->metrics.predictionVoxels == 0; };
  entries.erase(std::remove_if(entries.begin(), entries.end(), isEmpty), entries.end());
  Means means;
  SurfaceMetrics & mean = means.metrics = BlankMetrics(scoring);
  means.cases = entries.size();
  for (const Entry & entry : entries)
    means.missed += IsMissed(entry.row->metrics) ? 1 : 0;

  const auto ofVolumes = [&](double SurfaceMetrics::*figure)
  {
    Sample sample;
    for (const Entry & entry : entries)
      sample.Add(entry.row->metrics.*figure, entry);
    mean.*figure = sample.Mean();
    return sample.GetSpread();
  };
  const auto ofDistances = [&](double SurfaceMetrics::*figure)
  {
    Sample sample(true);
    for (const Entry & entry : entries)
      if (const SurfaceMetrics & metrics = entry.row->metrics;
          !mixesUnits && HasSurfaceFigures(metrics) && !(IsMissed(metrics) && scoring.missed.isSkipped))
        sample.Add(IsMissed(metrics) ? entry.missedDistance : metrics.*figure, entry);
    const double ofNone = means.missed > 0 && !mixesUnits ? std::numeric_limits<double>::infinity() : NotANumber;
    mean.*figure = sample.Mean(ofNone);
    return sample.GetSpread(ofNone);
  };
  const auto ofSurfaceDices = [&](std::optional<std::size_t> further)
  {
    Sample sample;
    for (const Entry & entry : entries)
      if (const SurfaceMetrics & metrics = entry.row->metrics; HasSurfaceFigures(metrics))
        sample.Add(further ? metrics.furtherSurfaceDices.at(*further) : metrics.surfaceDice, entry);
    (further ? mean.furtherSurfaceDices[*further] : mean.surfaceDice) = sample.Mean();
    return sample.GetSpread();
  };

  means.spreads = { ofVolumes(&SurfaceMetrics::dice),
                    ofDistances(&SurfaceMetrics::hausdorff),
                    ofDistances(&SurfaceMetrics::hausdorffPercentile),
                    ofDistances(&SurfaceMetrics::assd),
                    ofSurfaceDices(std::nullopt) };
  for (std::size_t at = 0; at < mean.furtherSurfaceDices.size(); ++at)
    means.spreads.push_back(ofSurfaceDices(at));
  for (const auto figure : { &SurfaceMetrics::iou, &SurfaceMetrics::precision, &SurfaceMetrics::recall })
    ofVolumes(figure);
  const std::vector<NamedFigure> figures = MainFigures(mean, scoring);
  for (std::size_t at = 0; at < figures.size(); ++at)
    means.spreads.at(at).name = figures[at].name;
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
      if (!row.name.empty() && !row.region)
        names[numberOf(row)].insert(row.name);
      if (row.isKnownByName)
        firstNumbers.emplace(row.name, numberOf(row));
    }

  using Key = std::tuple<std::size_t, std::int64_t, std::string>;
  const auto keyOf = [&](const Row & row, std::size_t at) -> Key
  {
    if (row.region)
      return { scoring.pairs.size() + 1 + *row.region, 0, "" };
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
      all.push_back({ &scored.rows[at], &scored, scoring.missed.distance.value_or(scored.diagonal) });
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
    means.region = entries.front().row->region;
  }
  return summary;
}
} // namespace gpudistance::app
