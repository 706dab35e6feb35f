#include "support/RandomCase.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iomanip>
#include <set>

namespace gpudistance::test
{
namespace
{
Extents
SmallSize(std::uint64_t seed)
{
  Random random(~seed);
  Extents size(OneOf<std::size_t>(random, { 1, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 5 }));
  do
    for (std::int64_t & side : size)
      side = Chance(random, 0.3)
               ? Between(random, 1, 40)
               : OneOf<std::int64_t>(random, { 1, 2, 3, 5, 8, 9, 16, 31, 32, 33, 64, 65, 96, 130, 257 });
  while (Count(size) > 12000);
  return size;
}

/** The contract's formula for equal spacing. */
template <typename T>
double
ExactDistance(long double squaredVoxels, double spacing, bool squared)
{
  const auto n = static_cast<T>(squaredVoxels);
  return squared ? n * static_cast<T>(spacing * spacing) : std::sqrt(n) * static_cast<T>(spacing);
}
} // namespace

int
CaseCount(int usual)
{
  const char * effort = std::getenv("GPUDISTANCE_TEST_EFFORT");
  return effort != nullptr ? static_cast<int>(std::ceil(usual * std::stod(effort))) : usual;
}

RandomCase::RandomCase(std::uint64_t seed)
  : RandomCase(seed, SmallSize(seed))
{
}

RandomCase::RandomCase(std::uint64_t seed, const Extents & size, bool isConfined)
  : m_Random(seed)
  , m_Space{ size, {} }
{
  ChooseSpace();
  ChooseForeground();
  if (isConfined)
    Confine();
  ChoosePixels();
  m_Options.squared = Chance(m_Random, 0.3);
  if (Chance(m_Random, isConfined ? 0.6 : 0.2))
    m_Options.maximumDistance = OneOf<double>(m_Random, { 0, 1.5, 7.3, 100 });
  if (Chance(m_Random, 0.3))
    m_Options.emptyValue = OneOf<double>(m_Random, { 0, 99 });
  m_Description = "seed " + std::to_string(seed) + ", size " + testing::PrintToString(size) + ", spacing " +
                  testing::PrintToString(m_Spacing) + ", batch axes " + testing::PrintToString(m_Options.batchAxes);
}

void
RandomCase::ChooseSpace()
{
  const Extents & size = m_Space.size;
  const auto choices =
    OneOf<Values>(m_Random, { { 1 }, { 1 }, { 0.7 }, { 0.52, 0.5 }, { 0.28, 1, 3.3, 0.59 }, { 1, 1e3, 1e-3 } });
  const bool batches = Chance(m_Random, 0.3);
  const auto kept = Between(m_Random, 0, static_cast<std::int64_t>(size.size()) - 1);
  std::set<double> mattering;
  for (int axis = 0; axis < static_cast<int>(size.size()); ++axis)
  {
    m_Spacing.push_back(OneOf(m_Random, choices));
    const bool batch = batches && axis != kept && Chance(m_Random, 0.5);
    m_Space.weight.push_back(batch ? 0 : m_Spacing.back());
    if (batch)
      m_Options.batchAxes.push_back(axis);
    else if (size[axis] > 1)
      mattering.insert(m_Spacing.back());
  }
  if (mattering.size() > 1)
    return;
  m_EqualSpacing = mattering.empty() ? 1 : *mattering.begin();
  for (long double & weight : m_Space.weight)
    weight = weight > 0 ? 1 : 0;
}

void
RandomCase::ChooseForeground()
{
  const std::int64_t count = Count(m_Space.size);
  const auto kind = Between(m_Random, 0, 3);
  const double few = 1 / static_cast<double>(count);
  const auto share = OneOf<double>(m_Random, { few, 3 * few, 20 * few, 200 * few, 0.05, 0.5 });
  m_Foreground.resize(count);
  for (std::int64_t voxel = 0; voxel < count; ++voxel)
    m_Foreground[voxel] = kind > 0 && Chance(m_Random, share);

  // Balls have long runs of one kind, and ties in their middles.
  const Space voxels{ m_Space.size, std::vector<long double>(m_Space.size.size(), 1) };
  for (std::int64_t ball = kind == 0 ? Between(m_Random, 1, 3) : 0; ball > 0; --ball)
  {
    const std::int64_t centre = Between(m_Random, 0, count - 1);
    const std::int64_t radius = Between(m_Random, 1, 40);
    for (std::int64_t voxel = 0; voxel < count; ++voxel)
      m_Foreground[voxel] =
        m_Foreground[voxel] || voxels.Squared(voxel, centre) <= static_cast<long double>(radius * radius);
  }
  // A sheet is whole columns of sites, also for a contour.
  if (Chance(m_Random, 0.1))
  {
    const auto axis = Between(m_Random, 0, static_cast<std::int64_t>(m_Space.size.size()) - 1);
    const std::int64_t place = Between(m_Random, 0, m_Space.size[axis] - 1);
    for (std::int64_t voxel = 0; voxel < count; ++voxel)
      m_Foreground[voxel] = m_Foreground[voxel] || Position(voxel, m_Space.size)[axis] == place;
  }
  if (Chance(m_Random, 0.4))
    m_Foreground.flip();
}

void
RandomCase::Confine()
{
  const std::int64_t count = Count(m_Space.size);
  const Extents a = Position(Between(m_Random, 0, count - 1), m_Space.size);
  const Extents b = Position(Between(m_Random, 0, count - 1), m_Space.size);
  const bool outside = Chance(m_Random, 0.5);
  for (std::int64_t voxel = 0; voxel < count; ++voxel)
  {
    const Extents position = Position(voxel, m_Space.size);
    for (std::size_t axis = 0; axis < a.size(); ++axis)
      if ((position[axis] - a[axis]) * (position[axis] - b[axis]) > 0)
        m_Foreground[voxel] = outside;
  }
}

void
RandomCase::ChoosePixels()
{
  Values inside{ 1, 2, 100 }, outside{ 0 };
  if (Chance(m_Random, 0.25))
  {
    m_Background = 7;
    inside.push_back(0);
    outside = { 7 };
  }
  if (Chance(m_Random, 0.25))
  {
    // Sometimes more labels than a kernel takes at once.
    for (std::int64_t label = OneOf<std::int64_t>(m_Random, { 100, 20 }); label < 100; ++label)
      inside.push_back(static_cast<double>(label));
    m_Options.labels.assign(inside.begin(), inside.end());
    outside.insert(outside.end(), { 3, 101 });
  }
  m_Options.background = m_Background;
  m_Input = MakeImage(static_cast<PixelType>(Between(m_Random, 0, static_cast<int>(PixelType::Float64))), m_Space.size);
  m_Input.spacing = m_Spacing;
  for (std::int64_t voxel = 0; voxel < Count(m_Space.size); ++voxel)
    m_Input.Set(voxel, OneOf(m_Random, m_Foreground[voxel] ? inside : outside));
}

TestImage
RandomCase::MakeImage(PixelType type, const Extents & size)
{
  return { type, size, Chance(m_Random, 0.25) ? &m_Random : nullptr };
}

TestImage
RandomCase::MakeDistanceImage(bool isSigned)
{
  const PixelType integer = isSigned ? PixelType::Int8 : PixelType::UInt16;
  const PixelType floating = Chance(m_Random, 0.7) ? PixelType::Float32 : PixelType::Float64;
  return MakeImage(m_EqualSpacing > 0 && Chance(m_Random, 0.15) ? integer : floating, m_Space.size);
}

Mask
RandomCase::SitesOf(Target target) const
{
  Mask sites = m_Foreground;
  if (target == Target::Background)
    sites.flip();
  return sites;
}

void
RandomCase::ExpectDistances(TestImage & output, const Sites & nearest, const Mask & negative) const
{
  const PixelType type = output.HostView().type;
  const bool single = type == PixelType::Float32;
  const bool squared = m_Options.squared;
  const double wideLimit = squared ? m_Options.maximumDistance * m_Options.maximumDistance : m_Options.maximumDistance;
  const double limit = single ? static_cast<float>(wideLimit) : wideLimit;
  const double tolerance = m_EqualSpacing > 0 ? 0 : single ? 1e-6 : 1e-14;
  for (std::int64_t voxel = 0; voxel < Count(m_Space.size); ++voxel)
  {
    double expected = Infinity;
    if (nearest[voxel] >= 0)
    {
      const long double n = m_Space.Squared(voxel, nearest[voxel]);
      expected = m_EqualSpacing == 0 ? static_cast<double>(squared ? n : std::sqrt(n))
                 : single            ? ExactDistance<float>(n, m_EqualSpacing, squared)
                                     : ExactDistance<double>(n, m_EqualSpacing, squared);
    }
    expected = std::min(expected, limit) * (!negative.empty() && negative[voxel] ? -1 : 1);
    if (nearest[voxel] < 0)
      expected = m_Options.emptyValue.value_or(expected);
    if (type == PixelType::Int8 || type == PixelType::UInt16)
      expected = std::clamp(std::trunc(expected), -128.0, type == PixelType::Int8 ? 127.0 : 65535.0);

    const double actual = output.Get(voxel);
    const bool near = std::isfinite(expected) && std::abs(actual - expected) <= tolerance * std::abs(expected);
    ASSERT_TRUE(actual == expected || near) << std::setprecision(17) << actual << " should be " << expected << " at "
                                            << testing::PrintToString(Position(voxel, m_Space.size));
    ASSERT_FALSE(actual == 0 && std::signbit(actual)) << "-0 at voxel " << voxel;
  }
  EXPECT_TRUE(output.GapsAreUntouched());
}

void
RandomCase::CheckDistance(const Engine & engine)
{
  SCOPED_TRACE("unsigned, " + m_Description);
  const DistanceOptions options{ m_Options, Chance(m_Random, 0.5) ? Target::Foreground : Target::Background };
  TestImage output = MakeDistanceImage(false);
  EXPECT_EQ(engine.Run(m_Input, output, options).backend, engine.route.backend);
  ExpectDistances(output, NearestSites(m_Space, SitesOf(options.to)), {});
}

void
RandomCase::CheckSigned(const Engine & engine, Boundary boundary)
{
  SCOPED_TRACE(testing::PrintToString(boundary) + ", " + m_Description);
  const SignedDistanceOptions options{ m_Options, boundary, Chance(m_Random, 0.3) };
  TestImage output = MakeDistanceImage(true);
  engine.Run(m_Input, output, options);

  Sites nearest = NearestSites(m_Space, boundary == Boundary::Contour ? Contour(m_Space, m_Foreground) : m_Foreground);
  if (boundary == Boundary::Between)
  {
    const Sites fromInside = NearestSites(m_Space, SitesOf(Target::Background));
    for (std::size_t voxel = 0; voxel < nearest.size(); ++voxel)
      nearest[voxel] = m_Foreground[voxel] ? fromInside[voxel] : nearest[voxel];
  }
  ExpectDistances(output, nearest, SitesOf(options.insideIsPositive ? Target::Background : Target::Foreground));
}

void
RandomCase::CheckFeatures(const Engine & engine)
{
  SCOPED_TRACE("features, " + m_Description);
  const Extents & size = m_Space.size;
  const DistanceOptions options{ m_Options, Chance(m_Random, 0.7) ? Target::Foreground : Target::Background };
  const auto components = static_cast<std::int64_t>(size.size() - m_Options.batchAxes.size());
  Extents vectorSize = size;
  vectorSize.insert(vectorSize.begin(), components);

  FeatureImages outputs;
  if (Chance(m_Random, 0.5))
    outputs.distance = MakeDistanceImage(false);
  TestImage & label = outputs.label.emplace(MakeImage(m_Input.HostView().type, size));
  TestImage & index =
    outputs.index.emplace(MakeImage(Chance(m_Random, 0.5) ? PixelType::Int32 : PixelType::Int64, vectorSize));
  TestImage & offset =
    outputs.offset.emplace(MakeImage(Chance(m_Random, 0.5) ? PixelType::Int32 : PixelType::Int64, vectorSize));
  for (std::size_t axis = 0; axis < size.size(); ++axis)
    outputs.startIndex.push_back(Between(m_Random, -5, 5));
  engine.Run(m_Input, outputs, options);

  const Mask sites = SitesOf(options.to);
  const Sites nearest = NearestSites(m_Space, sites);
  if (outputs.distance)
    ExpectDistances(*outputs.distance, nearest, {});
  for (std::int64_t voxel = 0, component = 0; voxel < Count(size); ++voxel)
  {
    const Extents own = Position(voxel, size);
    std::int64_t site = 0, stride = 1;
    for (std::size_t axis = 0; axis < size.size(); stride *= size[axis++])
    {
      std::int64_t position = own[axis];
      if (m_Space.weight[axis] > 0)
      {
        position = static_cast<std::int64_t>(index.Get(component)) - outputs.startIndex[axis];
        ASSERT_EQ(offset.Get(component++), position - own[axis]) << "voxel " << voxel;
        ASSERT_TRUE(nearest[voxel] < 0 ? position == -1 : position >= 0 && position < size[axis]) << "voxel " << voxel;
      }
      site += position * stride;
    }
    ASSERT_EQ(label.Get(voxel), nearest[voxel] < 0 ? m_Background : m_Input.Get(site)) << "voxel " << voxel;
    if (nearest[voxel] < 0 || site == nearest[voxel])
      continue;
    // Only unequal spacing leaves a choice among sites that are as near, to the contract's accuracy.
    ASSERT_EQ(m_EqualSpacing, 0) << "voxel " << voxel << " got site " << site << " for " << nearest[voxel];
    ASSERT_TRUE(sites[site]) << "voxel " << voxel;
    ASSERT_LE(m_Space.Squared(voxel, site), m_Space.Squared(voxel, nearest[voxel]) * (1 + 1e-6L)) << "voxel " << voxel;
  }
  EXPECT_TRUE(label.GapsAreUntouched() && index.GapsAreUntouched() && offset.GapsAreUntouched());
}

void
RandomCase::CheckAll(const Engine & engine)
{
  CheckDistance(engine);
  CheckSigned(engine, Boundary::Contour);
  CheckSigned(engine, Boundary::Between);
  CheckFeatures(engine);
}
} // namespace gpudistance::test
