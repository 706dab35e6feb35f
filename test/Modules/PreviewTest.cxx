#include "Program.h"

#include <algorithm>
#include <array>
#include <set>

namespace gpudistance::cli_test
{
namespace
{
using Rgb = std::array<std::uint8_t, 3>;

bool
IsWhite(const Rgb & pixel)
{
  return pixel == Rgb{ 255, 255, 255 };
}

bool
IsOutline(const Rgb & pixel)
{
  return *std::max_element(pixel.begin(), pixel.end()) < 60;
}

/** A box in the middle of the image, half as long as it on every axis. */
TestImage
Box(std::size_t side, std::size_t slices)
{
  const auto inside = [](std::size_t at, std::size_t of) { return of == 1 || (at >= of / 4 && at < of - of / 4); };
  std::vector<std::uint8_t> pixels(side * side * slices);
  for (std::size_t voxel = 0; voxel < pixels.size(); ++voxel)
    pixels[voxel] =
      inside(voxel % side, side) && inside(voxel / side % side, side) && inside(voxel / side / side, slices) ? 1 : 0;
  return MakeImage(pixels, slices == 1 ? std::vector{ side, side } : std::vector{ side, side, slices });
}
} // namespace

class Preview : public Program
{
protected:
  struct Panel
  {
    std::size_t left;
    std::size_t top;
    std::size_t width;
    std::size_t height;
  };

  /** Draws a preview, and finds its slices: the blocks without white that cross a row just below the captions. */
  std::vector<Panel>
  Draw(const TestImage & image, const std::string & command)
  {
    Save(image, "in.nrrd");
    EXPECT_EQ(Call(command + " in.nrrd out.nrrd --preview look.png").status, 0);
    const TestImage picture = Load("look.png");
    m_Pixels = picture.Pixels<Rgb>();
    m_Width = picture.size[0];

    constexpr std::size_t row = 42;
    std::vector<Panel> panels;
    for (std::size_t x = 1; x < m_Width; ++x)
      if (IsWhite(At(x - 1, row)) && !IsWhite(At(x, row)))
      {
        Panel panel{ x, row, 0, 0 };
        while (!IsWhite(At(x, panel.top - 1)))
          --panel.top;
        while (!IsWhite(At(x + panel.width, row)))
          ++panel.width;
        while (!IsWhite(At(x, panel.top + panel.height)))
          ++panel.height;
        panels.push_back(panel);
      }
    return panels;
  }

  [[nodiscard]] Rgb
  At(std::size_t x, std::size_t y) const
  {
    return m_Pixels.at(y * m_Width + x);
  }

  /** The pixels across a panel's middle, inside its frame. */
  [[nodiscard]] std::vector<Rgb>
  MiddleRow(const Panel & panel) const
  {
    std::vector<Rgb> row;
    for (std::size_t x = 1; x + 1 < panel.width; ++x)
      row.push_back(At(panel.left + x, panel.top + panel.height / 2));
    return row;
  }

private:
  std::vector<Rgb> m_Pixels;
  std::size_t m_Width = 0;
};

TEST_F(Preview, ShowsThreeSlicesInTrueProportion)
{
  TestImage box = Box(16, 8);
  box.spacing = { 1, 0.5, 1.5 };
  const auto panels = Draw(box, "distance");
  ASSERT_EQ(panels.size(), 3U);
  Numbers proportions;
  for (const Panel & panel : panels)
    proportions.push_back(static_cast<double>(panel.width) / static_cast<double>(panel.height));
  ExpectClose(proportions, { 16.0 / 8, 16.0 / 12, 8.0 / 12 }, 0.02);
}

TEST_F(Preview, ASignedMapIsBlueInsideTheOutlineAndRedOutside)
{
  for (const char * command : { "distance --signed", "distance --signed --squared --type float64" })
  {
    const auto panels = Draw(Box(16, 1), command);
    ASSERT_EQ(panels.size(), 1U);
    const auto row = MiddleRow(panels[0]);
    EXPECT_GT(row.front()[0], row.front()[2]);
    EXPECT_LT(row[row.size() / 2][0], row[row.size() / 2][2]);
    EXPECT_EQ(std::count_if(row.begin(), row.end(), IsOutline), 2);
    EXPECT_TRUE(IsOutline(row[row.size() / 4]));
  }
}

TEST_F(Preview, InfinityIsGrey)
{
  const auto row = MiddleRow(Draw(MakeImage({ 0, 0, 0, 0 }, { 2, 2 }), "distance").at(0));
  EXPECT_EQ(std::set<Rgb>(row.begin(), row.end()).size(), 1U);
  EXPECT_NEAR(row[0][0], row[0][2], 10);
}

TEST_F(Preview, EachNearestLabelHasItsOwnColour)
{
  const auto row = MiddleRow(Draw(MakeImage<std::int16_t>({ -7, 0, 0, 9, 0, 0, 300 }), "nearest").at(0));
  EXPECT_EQ(std::set<Rgb>(row.begin(), row.end()).size(), 3U + 1) << "three labels and the outline";
}

TEST_F(Preview, OffsetsAreShownByTheirLength)
{
  const auto distances = MiddleRow(Draw(Box(16, 1), "distance").at(0));
  EXPECT_EQ(MiddleRow(Draw(Box(16, 1), "nearest --output offset").at(0)), distances);
}

TEST_F(Preview, OneVoxelStaysInSightInALargeImage)
{
  std::vector<std::uint8_t> pixels(5000);
  pixels[2501] = 1;
  const auto row = MiddleRow(Draw(MakeImage(pixels), "distance").at(0));
  EXPECT_EQ(std::count_if(row.begin(), row.end(), IsOutline), 1);
}
} // namespace gpudistance::cli_test
