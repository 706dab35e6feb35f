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
  return statistics.labels.size() == 1 && statistics.Has(White);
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

std::optional<std::uint64_t>
LabelPairing::Withdraw(std::int64_t label)
{
  const LabelCount & count = statistics[0].Find(label);
  if (count.voxels == 0)
    return std::nullopt;
  const std::uint64_t key = count.key;
  std::vector<LabelCount> & labels = statistics[0].labels;
  labels.erase(labels.begin() + (&count - labels.data()));
  return key;
}

std::vector<LabelPair>
LabelPairing::AllPairs() const
{
  const std::vector<LabelCount> &ours = statistics[0].labels, &theirs = statistics[1].labels;
  std::vector<LabelPair> pairs;
  pairs.reserve(Max(ours.size(), theirs.size()));
  for (auto a = ours.begin(), b = theirs.begin(); a != ours.end() || b != theirs.end();)
  {
    const std::int64_t label = a == ours.end() ? b->label : b == theirs.end() ? a->label : Min(a->label, b->label);
    pairs.push_back({ label, label });
    a += a != ours.end() && a->label == label ? 1 : 0;
    b += b != theirs.end() && b->label == label ? 1 : 0;
  }
  for (const int side : { 0, 1 })
    if (const LabelStatistics & other = statistics[1 - side];
        IsWhiteMask(statistics[side]) && other.Has(1) && !other.Has(White))
    {
      const auto find = [&](std::int64_t label) {
        return std::find_if(
          pairs.begin(), pairs.end(), [&](const LabelPair & pair) { return pair.reference == label; });
      };
      pairs.erase(find(White));
      *find(1) = side == 0 ? LabelPair{ White, 1 } : LabelPair{ 1, White };
    }
  return pairs;
}

const LabelCount &
LabelPairing::CountOf(const LabelPair & labels, int side) const
{
  const LabelStatistics &own = statistics[side], &other = statistics[1 - side];
  std::int64_t label = side == 0 ? labels.reference : labels.prediction;
  const bool isPairedWithItself = labels.reference == labels.prediction;
  if (label == 1 && IsWhiteMask(own))
  {
    // Where the other image tells 1 from 255, so does this one. Its 255 must not be scored twice.
    if (!isPairedWithItself || !other.Has(1) || !other.Has(White))
      label = White;
  }
  // An empty image may be a mask of 255 too. The other mask's 1 is then a false positive, and must not go unnoticed.
  else if (label == White && isPairedWithItself && !own.Has(White) &&
           (IsWhiteMask(other) || (other.labels.empty() && own.labels.size() == 1)))
    label = 1;
  return own.Find(label);
}

double
LabelPairing::ToleranceOf(std::int64_t label, const SurfaceOptions & options) const
{
  const auto & tolerances = options.labelTolerances;
  if (tolerances.empty())
    return options.tolerance;
  const bool standsForOne = label == White && IsWhiteMask(statistics[0]) && tolerances.count(White) == 0;
  const auto own = tolerances.find(standsForOne ? 1 : label);
  return own != tolerances.end() ? own->second : options.tolerance;
}

std::string
DescribeUnpaired(const std::vector<SurfaceMetrics> & rows, const OptionNames & names)
{
  std::vector<std::int64_t> onlyInReference, onlyInPrediction;
  for (const SurfaceMetrics & row : rows)
    if (row.region.empty() && row.predictionVoxels == 0 && row.referenceVoxels > 0)
      onlyInReference.push_back(row.labels.reference);
    else if (row.region.empty() && row.referenceVoxels == 0 && row.predictionVoxels > 0)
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
