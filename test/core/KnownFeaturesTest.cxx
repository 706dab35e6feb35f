// Small inputs whose nearest sites are known.
#include "support/Route.h"

namespace gpudistance::test
{
namespace
{
class KnownFeatures : public RouteTest
{
protected:
  struct Found
  {
    Values label, index, offset;
  };

  Found
  Find(TestImage input, const DistanceOptions & options = {})
  {
    Extents size = input.HostView().size;
    FeatureImages outputs;
    TestImage & label = outputs.label.emplace(PixelType::UInt8, size);
    size.insert(size.begin(), static_cast<std::int64_t>(size.size()));
    TestImage & index = outputs.index.emplace(PixelType::Int32, size);
    TestImage & offset = outputs.offset.emplace(PixelType::Int32, size);
    engine.Run(input, outputs, options);
    return { label.All(), index.All(), offset.All() };
  }
};

TEST_P(KnownFeatures, EachVoxelGetsTheNearestLabel)
{
  EXPECT_EQ(Find(Line({ 7, 0, 0, 0, 0, 9 })).label, (Values{ 7, 7, 7, 9, 9, 9 }));
}

TEST_P(KnownFeatures, TiesGoToTheLowestIndex)
{
  EXPECT_EQ(Find(Line({ 7, 0, 9 })).label, (Values{ 7, 7, 9 }));
  EXPECT_EQ(Find({ PixelType::UInt8, { 2, 2 }, { 0, 7, 9, 0 } }).label, (Values{ 7, 7, 9, 7 }));
}

TEST_P(KnownFeatures, TheOffsetIsSiteMinusVoxel)
{
  EXPECT_EQ(Find(Line({ 7, 0, 0, 0, 0, 9 })).offset, (Values{ 0, -1, -2, 2, 1, 0 }));
}

TEST_P(KnownFeatures, ComponentsComeWithXFirst)
{
  TestImage input(PixelType::UInt8, { 4, 3 }, Values(12, 0));
  input.Set(3 + 4 * 1, 1);
  const Found found = Find(input);
  const int at = 2 * (0 + 4 * 2);
  EXPECT_EQ((Values{ found.index[at], found.index[at + 1] }), (Values{ 3, 1 }));
  EXPECT_EQ((Values{ found.offset[at], found.offset[at + 1] }), (Values{ 3, -1 }));
}

TEST_P(KnownFeatures, WithoutASiteAllPointsBeforeTheFirstVoxel)
{
  const Found found = Find({ PixelType::UInt8, { 2, 2 }, Values(4, 1) }, { {}, Target::Background });
  EXPECT_EQ(found.label, Values(4, 0));
  EXPECT_EQ(found.index, Values(8, -1));
  EXPECT_EQ(found.offset, (Values{ -1, -1, -2, -1, -1, -2, -2, -2 }));
}

GPUDISTANCE_ON_MAIN_ROUTES(KnownFeatures);
} // namespace
} // namespace gpudistance::test
