#include "Program.h"

#include <array>

namespace gpudistance::cli_test
{
using Nearest = ProgramOnBackend;
INSTANTIATE_ON_BACKENDS(Nearest);

TEST_P(Nearest, GivesTheLabelAndTiesGoToTheLowestIndex)
{
  EXPECT_EQ(Result("nearest", MakeImage({ 7, 0, 0, 0, 0, 9 })).Values(), (Numbers{ 7, 7, 7, 9, 9, 9 }));
  EXPECT_EQ(Result("nearest", MakeImage({ 7, 0, 9 }), "--output label").Values(), (Numbers{ 7, 7, 9 }));
  EXPECT_EQ(Result("nearest", MakeImage({ 7, 8, 0, 9 }), "--label 7,9").Values(), (Numbers{ 7, 7, 9, 9 }));
}

TEST_P(Nearest, TheLabelKeepsTheInputsType)
{
  const TestImage narrow = Result("nearest", MakeImage<std::int16_t>({ -7, 0, 0, 9 }));
  EXPECT_EQ(narrow.type, "short");
  EXPECT_EQ(narrow.Values(), (Numbers{ -7, -7, 9, 9 }));
  const std::int64_t odd = -9007199254740993;
  EXPECT_EQ(Result("nearest", MakeImage<std::int64_t>({ odd, 0 })).Pixels<std::int64_t>(), (std::vector{ odd, odd }));
}

TEST_P(Nearest, IndexAndOffsetHaveOneComponentAnAxisWithXFirst)
{
  for (const std::vector<std::size_t> & size : { std::vector<std::size_t>{ 4, 3 }, { 4, 3, 2 } })
  {
    const bool solid = size.size() == 3;
    std::vector<std::uint8_t> pixels(solid ? 24 : 12);
    pixels[3 + 4 * 1] = 1;
    Numbers indices;
    Numbers offsets;
    for (int voxel = 0; voxel < static_cast<int>(pixels.size()); ++voxel)
    {
      const std::array site{ 3, 1, 0 };
      const std::array here{ voxel % 4, voxel / 4 % 3, voxel / 12 };
      for (std::size_t axis = 0; axis < size.size(); ++axis)
      {
        indices.push_back(site[axis]);
        offsets.push_back(site[axis] - here[axis]);
      }
    }
    const TestImage index = Result("nearest", MakeImage(pixels, size), "--output index");
    EXPECT_EQ(index.type, "int");
    EXPECT_EQ(index.size, size);
    EXPECT_EQ(index.components, size.size());
    EXPECT_EQ(index.Values(), indices);
    EXPECT_EQ(Result("nearest", MakeImage(pixels, size), "--output offset").Values(), offsets);
  }
}

TEST_P(Nearest, FindsTheBackgroundIfAsked)
{
  EXPECT_EQ(Result("nearest", MakeImage({ 0, 1, 1 }), "--to background --output offset").Values(),
            (Numbers{ 0, 0, -1, 0, -2, 0 }));
}

TEST_P(Nearest, WithoutASiteGivesTheBackgroundAndMinusOne)
{
  EXPECT_EQ(Result("nearest", MakeImage<std::int8_t>({ -3, -3 }), "--background -3").Values(), (Numbers{ -3, -3 }));
  EXPECT_EQ(Result("nearest", MakeImage({ 0, 0 }), "--output index").Values(), (Numbers{ -1, -1, -1, -1 }));
  EXPECT_EQ(Result("nearest", MakeImage({ 0, 0 }), "--output offset").Values(), (Numbers{ -1, -1, -2, -1 }));
}
} // namespace gpudistance::cli_test
