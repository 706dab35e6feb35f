// The clearance by brute force, against which the tests hold the engine.
#ifndef gpudistance_test_BruteClearance_h
#define gpudistance_test_BruteClearance_h

#include "gpudistance/Clearance.h"
#include "support/Surfaces.h"

#include <algorithm>
#include <map>
#include <set>

namespace gpudistance::test
{
/** Finds the rows of two images by trying every pair of crossings. */
class BruteClearance
{
public:
  BruteClearance(const RandomLabels & image, const RandomLabels & other, const ClearanceOptions & options)
    : m_Options(options)
    , m_Grid(image.spacing, options.placement)
    , m_Low(image.size.size())
    , m_High(m_Low)
  {
    for (const int side : { 0, 1 })
    {
      const RandomLabels & own = side == 0 ? image : other;
      for (std::size_t voxel = 0; voxel < own.values.size(); ++voxel)
      {
        const Extents & at = own.positions[voxel];
        m_Voxels[side][static_cast<std::int64_t>(own.values[voxel])].insert(at);
        for (std::size_t axis = 0; axis < at.size(); ++axis)
        {
          m_Low[axis] = std::min(m_Low[axis], at[axis]);
          m_High[axis] = std::max(m_High[axis], at[axis]);
        }
      }
    }
    for (std::size_t axis = 0; axis < m_Low.size(); ++axis)
      if (m_High[axis] > m_Low[axis])
        m_Axes.push_back(static_cast<int>(axis));
    const bool coverOneBox = std::set(image.positions.begin(), image.positions.end()) ==
                             std::set(other.positions.begin(), other.positions.end());
    if (!coverOneBox && TouchesEverySide(image) && TouchesEverySide(other))
      for (const int axis : m_Axes)
      {
        --m_Low[axis];
        ++m_High[axis];
      }
  }

  /** Whether the structure or one of the rows' labels touches an edge that makes no crossings. */
  [[nodiscard]] bool
  IsCutOff(const std::vector<ClearanceRow> & rows) const
  {
    const auto touches = [&](const Voxels & voxels)
    {
      for (const Extents & at : voxels)
        for (const int axis : m_Axes)
          if (at[axis] == m_Low[axis] || at[axis] == m_High[axis])
            return true;
      return false;
    };
    const auto isCutOff = [&](const ClearanceRow & row)
    { return touches(m_Voxels[0].at(m_Options.label)) || touches(m_Voxels[1].at(row.label)); };
    return std::any_of(rows.begin(), rows.end(), isCutOff);
  }

  void
  Expect(const ClearanceRow & row) const
  {
    SCOPED_TRACE(row.label);
    const Voxels &own = m_Voxels[0].at(m_Options.label), &other = m_Voxels[1].at(row.label);
    const auto overlap = std::count_if(own.begin(), own.end(), [&](const Extents & at) { return other.count(at) > 0; });
    EXPECT_EQ(row.overlapVoxels, overlap);
    ASSERT_EQ(row.signedQuantiles.size(), m_Options.quantiles.size());
    const std::vector<Crossing> from = CrossingsOf(own), to = CrossingsOf(other);
    if (from.empty() || to.empty())
    {
      EXPECT_EQ(row.distance, 0);
      EXPECT_TRUE(row.index.empty() && row.otherIndex.empty() && row.signedMinimumIndex.empty());
      EXPECT_TRUE(from.empty() ? std::isnan(row.signedMinimum)
                               : row.signedMinimum == (m_Options.inside ? Infinity : -Infinity));
      return;
    }

    Values distances, signedDistances;
    for (const Crossing & crossing : from)
    {
      const Values all = DistancesFrom(crossing.index, to);
      distances.push_back(*std::min_element(all.begin(), all.end()));
      const bool isInside = other.count(crossing.voxel) > 0 && other.count(crossing.neighbour) > 0;
      signedDistances.push_back(isInside != m_Options.inside ? -distances.back() : distances.back());
    }
    const std::size_t nearest = FirstLeast(distances), lowest = FirstLeast(signedDistances);
    ExpectClose(row.distance, overlap > 0 ? 0 : distances[nearest]);
    EXPECT_EQ(row.index, from[nearest].index);
    EXPECT_EQ(row.otherIndex, to[FirstLeast(DistancesFrom(from[nearest].index, to))].index);
    ExpectClose(row.signedMinimum, signedDistances[lowest]);
    EXPECT_EQ(row.signedMinimumIndex, from[lowest].index);
    ExpectShares(row, from, signedDistances);
  }

private:
  using Voxels = std::set<Extents>;

  struct Crossing
  {
    Values index;
    Extents voxel;
    Extents neighbour;
    double area;
  };

  static bool
  TouchesEverySide(const RandomLabels & image)
  {
    for (std::size_t axis = 0; axis < image.size.size(); ++axis)
    {
      std::set<std::int64_t> all, foreground;
      for (std::size_t voxel = 0; voxel < image.values.size(); ++voxel)
      {
        all.insert(image.positions[voxel][axis]);
        if (image.values[voxel] != 0)
          foreground.insert(image.positions[voxel][axis]);
      }
      if (foreground.empty() || foreground.count(*all.begin()) == 0 || foreground.count(*all.rbegin()) == 0)
        return false;
    }
    return true;
  }

  static void
  ExpectClose(double found, double expected)
  {
    EXPECT_NEAR(found, expected, 1e-14 * std::abs(expected));
  }

  static std::size_t
  FirstLeast(const Values & values)
  {
    const double least = *std::min_element(values.begin(), values.end());
    const auto ties = [&](double value) { return value <= least + 1e-13 * std::abs(least); };
    return std::find_if(values.begin(), values.end(), ties) - values.begin();
  }

  /** They come in the order in which the first axis runs fastest. */
  [[nodiscard]] std::vector<Crossing>
  CrossingsOf(const Voxels & voxels) const
  {
    std::vector<Crossing> crossings;
    for (const Extents & voxel : voxels)
      for (std::size_t place = 0; place < m_Axes.size(); ++place)
        for (const int step : { -1, 1 })
        {
          const int axis = m_Axes[place];
          Extents neighbour = voxel;
          neighbour[axis] += step;
          if (neighbour[axis] < m_Low[axis] || neighbour[axis] > m_High[axis] || voxels.count(neighbour) > 0)
            continue;
          Values index(voxel.begin(), voxel.end()), face(m_Axes.size());
          index[axis] += step / 2.0;
          face[place] = 1;
          crossings.push_back({ index, voxel, neighbour, m_Grid.AreaOfFaces(m_Axes, face) });
        }
    std::sort(crossings.begin(),
              crossings.end(),
              [](const Crossing & a, const Crossing & b) {
                return std::lexicographical_compare(a.index.rbegin(), a.index.rend(), b.index.rbegin(), b.index.rend());
              });
    return crossings;
  }

  [[nodiscard]] Values
  DistancesFrom(const Values & index, const std::vector<Crossing> & crossings) const
  {
    Values distances;
    distances.reserve(crossings.size());
    for (const Crossing & crossing : crossings)
      distances.push_back(m_Grid.Between(index, crossing.index));
    return distances;
  }

  void
  ExpectShares(const ClearanceRow & row, const std::vector<Crossing> & crossings, const Values & distances) const
  {
    std::multimap<double, double> samples;
    long double total = 0, under = 0;
    for (std::size_t k = 0; k < crossings.size(); ++k)
    {
      samples.emplace(distances[k], crossings[k].area);
      total += crossings[k].area;
      under += distances[k] * 1.00001 < m_Options.margin.value_or(0) ? crossings[k].area : 0;
    }
    if (m_Options.margin)
      EXPECT_NEAR(row.shareUnderMargin, static_cast<double>(under / total), 1e-13);
    else
      EXPECT_TRUE(std::isnan(row.shareUnderMargin));
    for (std::size_t k = 0; k < m_Options.quantiles.size(); ++k)
    {
      long double left = total * (m_Options.quantiles[k] - 1e-12);
      const auto reaches = [&](const auto & sample) { return (left -= sample.second) <= 0; };
      EXPECT_EQ(row.signedQuantiles[k].share, m_Options.quantiles[k]);
      ExpectClose(row.signedQuantiles[k].distance, std::find_if(samples.begin(), samples.end(), reaches)->first);
    }
  }

  const ClearanceOptions & m_Options;
  TrueGrid m_Grid;
  /** The ends of the box around both images, with background around cropped ones, and the axes along which they differ.
   */
  Extents m_Low;
  Extents m_High;
  std::vector<int> m_Axes;
  std::map<std::int64_t, Voxels> m_Voxels[2];
};
} // namespace gpudistance::test

#endif
