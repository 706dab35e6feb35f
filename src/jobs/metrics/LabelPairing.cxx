#include "jobs/metrics/LabelPairing.h"
#include "base/Message.h"

namespace gpudistance
{
namespace
{
/** Paint programs and many libraries save a mask's foreground as white. */
constexpr std::int64_t White = 255;

bool
IsWhiteMask(const LabelStatistics & statistics)
{
  return statistics.labels.size() == 1 && statistics.labels.count(White) > 0;
}

std::string
FirstLabels(std::vector<std::int64_t> labels)
{
  constexpr std::size_t most = 3;
  const bool hasMore = labels.size() > most;
  labels.resize(Min(most, labels.size()));
  return Join(labels, ", ") + (hasMore ? " and more" : "");
}
} // namespace

std::vector<LabelPair>
LabelPairing::AllPairs() const
{
  std::map<std::int64_t, LabelPair> byReference;
  for (const LabelStatistics & one : statistics)
    for (const auto & found : one.labels)
      byReference[found.first] = { found.first, found.first };
  for (const int side : { 0, 1 })
    if (const auto & other = statistics[1 - side].labels;
        IsWhiteMask(statistics[side]) && other.count(1) > 0 && other.count(White) == 0)
    {
      byReference.erase(White);
      byReference[1] = side == 0 ? LabelPair{ White, 1 } : LabelPair{ 1, White };
    }
  std::vector<LabelPair> pairs;
  pairs.reserve(byReference.size());
  for (const auto & entry : byReference)
    pairs.push_back(entry.second);
  return pairs;
}

const LabelCount &
LabelPairing::CountOf(const LabelPair & labels, int side) const
{
  static const LabelCount absent;
  const auto &own = statistics[side].labels, &other = statistics[1 - side].labels;
  std::int64_t label = side == 0 ? labels.reference : labels.prediction;
  const bool isPairedWithItself = labels.reference == labels.prediction;
  if (label == 1 && IsWhiteMask(statistics[side]))
  {
    // Where the other image tells 1 from 255, so does this one. Its 255 must not be scored twice.
    if (!isPairedWithItself || other.count(1) == 0 || other.count(White) == 0)
      label = White;
  }
  // An empty image may be a mask of 255 too. The other mask's 1 is then a false positive, and must not go unnoticed.
  else if (label == White && isPairedWithItself && own.count(White) == 0 &&
           (IsWhiteMask(statistics[1 - side]) || (other.empty() && own.size() == 1)))
    label = 1;
  const auto found = own.find(label);
  return found != own.end() ? found->second : absent;
}

double
LabelPairing::ToleranceOf(std::int64_t label, const SurfaceOptions & options) const
{
  const auto & tolerances = options.labelTolerances;
  const bool standsForOne = label == White && IsWhiteMask(statistics[0]) && tolerances.count(White) == 0;
  const auto own = tolerances.find(standsForOne ? 1 : label);
  return own != tolerances.end() ? own->second : options.tolerance;
}

std::string
DescribeUnpaired(const std::vector<SurfaceMetrics> & rows, const OptionNames & names)
{
  std::vector<std::int64_t> onlyInReference, onlyInPrediction;
  for (const SurfaceMetrics & row : rows)
    if (row.predictionVoxels == 0 && row.referenceVoxels > 0)
      onlyInReference.push_back(row.labels.reference);
    else if (row.referenceVoxels == 0 && row.predictionVoxels > 0)
      onlyInPrediction.push_back(row.labels.prediction);
  if (onlyInReference.empty() || onlyInPrediction.empty())
    return "";
  return Message("only the reference has label ",
                 FirstLabels(onlyInReference),
                 ", and only the prediction has label ",
                 FirstLabels(onlyInPrediction),
                 "; if they are the same structures, pair them with ",
                 names.pairs);
}
} // namespace gpudistance
