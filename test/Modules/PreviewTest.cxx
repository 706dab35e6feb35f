#include "Picture.h"
#include "Program.h"

#include "Preview/Font.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace gpudistance::cli_test
{
namespace
{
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

/** A cube whose voxels have the labels that `labelAt(x, y, z)` gives. */
TestImage
Cube(int side, const std::function<int(int, int, int)> & labelAt)
{
  std::vector<std::uint8_t> pixels;
  for (int z = 0; z < side; ++z)
    for (int y = 0; y < side; ++y)
      for (int x = 0; x < side; ++x)
        pixels.push_back(static_cast<std::uint8_t>(labelAt(x, y, z)));
  return MakeImage(pixels, std::vector<std::size_t>(3, side));
}

bool
IsColoured(const Rgb & pixel)
{
  return *std::max_element(pixel.begin(), pixel.end()) - *std::min_element(pixel.begin(), pixel.end()) > 50;
}

Picture
Written(const std::string & text)
{
  app::Canvas canvas(app::WidthOf(text), 2 * app::TextHeight, app::Paper);
  app::PaintText(canvas, 0, app::TextHeight / 2, text);
  return Picture(canvas.picture);
}
} // namespace

class Preview : public Program
{
protected:
  static Picture
  Draw(const TestImage & image, const std::string & command, const std::string & input = "in.nrrd")
  {
    Save(image, input);
    EXPECT_EQ(Call(command + ' ' + input + " out.nrrd --preview look.png").status, 0);
    return Picture(Load("look.png"));
  }

  /** The pixels across the middle of the first slice. */
  static std::vector<Rgb>
  MiddleRow(const TestImage & image, const std::string & command)
  {
    const Picture picture = Draw(image, command);
    return picture.MiddleRow(picture.Panels().at(0));
  }
};

TEST_F(Preview, ShowsThreeSlicesInTrueProportion)
{
  TestImage box = Box(16, 8);
  box.spacing = { 1, 0.5, 1.5 };
  const auto panels = Draw(box, "distance").Panels();
  ASSERT_EQ(panels.size(), 3U);
  Numbers proportions;
  for (const Rectangle & panel : panels)
    proportions.push_back(static_cast<double>(panel.width) / static_cast<double>(panel.height));
  ExpectClose(proportions, { 16.0 / 8, 16.0 / 12, 8.0 / 12 }, 0.02);
}

TEST_F(Preview, ASignedMapIsBlueInsideTheOutlineAndRedOutside)
{
  for (const char * command : { "distance --signed", "distance --signed --squared --type float64" })
  {
    const Picture picture = Draw(Box(16, 1), command);
    const auto panels = picture.Panels();
    ASSERT_EQ(panels.size(), 1U);
    const auto row = picture.MiddleRow(panels[0]);
    EXPECT_GT(row.front()[0], row.front()[2]);
    EXPECT_LT(row[row.size() / 2][0], row[row.size() / 2][2]);
    EXPECT_EQ(std::count_if(row.begin(), row.end(), IsOutline), 2);
    EXPECT_TRUE(IsOutline(row[row.size() / 4]));
  }
}

TEST_F(Preview, InfinityIsGrey)
{
  const auto row = MiddleRow(MakeImage({ 0, 0, 0, 0 }, { 2, 2 }), "distance");
  EXPECT_EQ(std::set<Rgb>(row.begin(), row.end()).size(), 1U);
  EXPECT_NEAR(row[0][0], row[0][2], 10);
}

TEST_F(Preview, EachNearestLabelHasItsOwnColour)
{
  const auto row = MiddleRow(MakeImage<std::int16_t>({ -7, 0, 0, 9, 0, 0, 300 }), "nearest");
  EXPECT_EQ(std::set<Rgb>(row.begin(), row.end()).size(), 3U + 1) << "three labels and the outline";
}

TEST_F(Preview, OffsetsAreShownByTheirLength)
{
  const auto distances = MiddleRow(Box(16, 1), "distance");
  EXPECT_EQ(MiddleRow(Box(16, 1), "nearest --output offset"), distances);
}

TEST_F(Preview, OneVoxelStaysInSightInALargeImage)
{
  std::vector<std::uint8_t> pixels(5000);
  pixels[2501] = 1;
  const auto row = MiddleRow(MakeImage(pixels), "distance");
  EXPECT_EQ(std::count_if(row.begin(), row.end(), IsOutline), 1);
}

TEST_F(Preview, EverySliceCutsThroughAnObjectThatAvoidsItsOwnMiddle)
{
  const auto twoLungs = [](int x, int y, int z)
  { return std::hypot(std::abs(x - 20) - 12, std::hypot(y - 20, z - 20)) < 6; };
  const auto ring = [](int x, int y, int z) { return std::hypot(std::hypot(x - 20, y - 20) - 14, z - 8) < 3; };
  for (const TestImage & image : { Cube(40, twoLungs), Cube(40, ring) })
  {
    const Picture picture = Draw(image, "margin --mm 0");
    ASSERT_EQ(picture.Panels().size(), 3U);
    for (const Rectangle & panel : picture.Panels())
    {
      const Rectangle label = picture.Extent(panel, IsColoured);
      EXPECT_GE(std::min(label.width, label.height), 5 * 360 / 40 - 2) << "no slice only grazes the object";
    }
  }
}

TEST_F(Preview, ATinyObjectIsFoundAndEnlarged)
{
  const auto specks = [](int x, int y, int z) { return x == 70 && y == 15 && z == 33 ? 2 : x + y + z == 0 ? 1 : 0; };
  const Picture picture = Draw(Cube(90, specks), "margin --mm 2 --label 2");
  for (const char * text : { "axial, z = 33", "coronal, y = 15", "sagittal, x = 70", "margin of 2 mm", "outlined: 2" })
    EXPECT_TRUE(picture.Says(text)) << text;
  const auto panels = picture.Panels();
  ASSERT_EQ(panels.size(), 6U);
  EXPECT_EQ(picture.Extent(panels[0], IsColoured).width, 5 * 360 / 90);
  EXPECT_GT(picture.Extent(panels[3], IsColoured).width, 3 * 5 * 360 / 90);
}

TEST_F(Preview, TheSidesAreLetteredOnlyIfTheFileStatesThem)
{
  const auto sidesIn = [](const Picture & picture)
  {
    Words sides;
    for (const Rectangle & panel : picture.Panels())
      sides.push_back(picture.SidesOf(panel));
    return sides;
  };
  EXPECT_EQ(sidesIn(Draw(Box(16, 8), "distance")), Words({ "RLAP", "RLSI", "APSI" }));
  EXPECT_EQ(sidesIn(Draw(Box(16, 8), "distance", "in.tif")), Words(3));
  EXPECT_EQ(sidesIn(Draw(Box(16, 1), "distance")), Words(1));

  TestImage slice = Box(16, 1);
  slice.size.push_back(1);
  slice.axes = { { 0, 1, 0 }, { 0, 0, -1 }, { -1, 0, 0 } };
  EXPECT_EQ(sidesIn(Draw(slice, "distance")), Words({ "APSI" }));
}

TEST_F(Preview, TheBackgroundIsDarkBehindLabelsWhateverItsValue)
{
  for (const std::uint8_t background : { 0, 9 })
  {
    const TestImage image = MakeImage({ background, background, 3, background, background });
    const auto row = MiddleRow(image, "margin --mm 1 --background " + std::to_string(background));
    EXPECT_LT(*std::max_element(row[0].begin(), row[0].end()), 40);
    EXPECT_TRUE(IsColoured(row[row.size() / 2]));
  }
}

TEST_F(Preview, TheOldOutlineShowsOnTheDarkBackground)
{
  const auto row = MiddleRow(Box(16, 1), "margin --mm -2");
  EXPECT_GT(*std::min_element(row[row.size() / 4].begin(), row[row.size() / 4].end()), 200);
}

TEST_F(Preview, GivesTheUnit)
{
  EXPECT_TRUE(Draw(Box(16, 1), "distance").Says("foreground, in mm"));
  EXPECT_TRUE(Draw(Box(16, 1), "distance --squared").Says("in mm²"));
  EXPECT_TRUE(Draw(Box(16, 1), "distance --sampling 1").Says("in voxels"));
  EXPECT_TRUE(Draw(Box(16, 1), "nearest").Says("1 mm")) << "the scale bar";

  SaveBytes(
    "NRRD0004\ntype: uchar\ndimension: 2\nsizes: 2 1\nspacings: 1 1\nunits: \"um\" \"um\"\nencoding: ascii\n\n0 1\n",
    "cells.nrrd");
  ExpectQuiet("margin cells.nrrd out.nrrd --mm 0.0015 --pad --preview look.png");
  EXPECT_TRUE(Picture(Load("look.png")).Says("margin of 1.5 um"));
}

TEST_F(Preview, TheKeyCountsTheLabelsThatItLeavesOut)
{
  std::vector<std::int16_t> labels(400);
  for (std::size_t at = 0; at < labels.size(); ++at)
    labels[at] = static_cast<std::int16_t>(at < 100 ? 9999 : 1000 + at);
  const Picture picture = Draw(MakeImage(labels, { 20, 20 }), "nearest");
  EXPECT_TRUE(picture.Says("9999")) << "the largest label is kept";
  EXPECT_TRUE(picture.Says(" more"));
}

TEST_F(Preview, GivesTheLabelsNames)
{
  SaveBytes("NRRD0004\ntype: uchar\ndimension: 2\nsizes: 4 1\nencoding: ascii\nLabel5_Name:=Leber, äußere\n"
            "Label6_Name:=" +
              std::string(300, 'x') + "_left\n\n0 5 6 7\n",
            "in.nrrd");
  for (const std::string command : { "nearest", "distance" })
  {
    ExpectQuiet(command + " in.nrrd out.nrrd --preview look.png");
    const Picture picture(Load("look.png"));
    EXPECT_TRUE(picture.Says("5 Leber, äußere")) << command;
    EXPECT_TRUE(picture.Says("x_left")) << command;
    EXPECT_LT(picture.width, 1000);
  }
}

TEST(PreviewText, EveryCharacterOfTheFontLooksDifferent)
{
  Words characters{ "é", "è", "ê", "ë", "É", "ñ", "ç", "ß", "ø", "ł", "ž", "ő", "å", "µ", "肝" };
  for (char character = ' '; character <= '~'; ++character)
    characters.push_back({ character });
  std::set<std::vector<Rgb>> looks;
  for (const std::string & character : characters)
  {
    EXPECT_EQ(app::WidthOf(character), app::CharacterWidth) << character;
    EXPECT_TRUE(looks.insert(Written(character).pixels).second) << character;
  }
}

TEST(PreviewText, ALongNameKeepsBothEndsAndWholeCharacters)
{
  EXPECT_EQ(app::Shortened("Hüftgelenk_Pfanne_außen", 11 * app::CharacterWidth), "Hüft...ußen");
  EXPECT_EQ(app::Shortened("Hüfte", 5 * app::CharacterWidth), "Hüfte");
  EXPECT_EQ(app::Shortened("Hüfte", 0), "...");
  EXPECT_EQ(Written("Hu\xcc\x88z").pixels, Written("Hüz").pixels) << "a combining mark joins its letter";
  EXPECT_EQ(Written("a\xff").pixels, Written("a\\xff").pixels);
}
} // namespace gpudistance::cli_test
