#include "Picture.h"

#include "Preview/Comparison.h"
#include "Support/Box.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace gpudistance::cli_test
{
namespace
{
using app::Box;
using app::ComparisonScene;
using app::Geometry;
using app::Index;
using app::Volume;

bool
IsBlue(const Rgb & pixel)
{
  return pixel[2] > 200 && pixel[0] < 100;
}

bool
IsOrange(const Rgb & pixel)
{
  return pixel[0] > 200 && pixel[2] < 50;
}

bool
IsMark(const Rgb & pixel)
{
  return *std::min_element(pixel.begin(), pixel.end()) > 240;
}

/** An image with a spacing of 1, in which the voxels whose places in space lie in a box have a value in the last layer.
 */
Volume
WithBlock(const Geometry & geometry, const Box & block, std::uint8_t value = 1, unsigned int layers = 1)
{
  Volume volume{ geometry, PixelType::UInt8, layers, nullptr };
  Allocate(volume);
  auto * pixel = static_cast<std::uint8_t *>(volume.pixels.get());
  app::ForEachVoxel(BoxOf(geometry),
                    [&](const Index & voxel)
                    {
                      Index place{};
                      for (std::size_t part = 0; part < 3; ++part)
                      {
                        place[part] = std::llround(geometry.origin[part]);
                        for (std::size_t axis = 0; axis < 3; ++axis)
                          place[part] += voxel[axis] * std::llround(geometry.axes[axis][part]);
                      }
                      pixel = std::fill_n(pixel, layers - 1, value);
                      *pixel++ = IsInside(place, block) ? value : 0;
                    });
  return volume;
}

constexpr Box Truth{ { 10, 10, 10 }, { 19, 19, 19 } };
constexpr Box Guess{ { 12, 8, 9 }, { 25, 17, 18 } };

Geometry
Grid(std::size_t slices = 30)
{
  Geometry grid;
  grid.size = { 32, 30, slices };
  return grid;
}

/** The prediction's corner is 6, 2 and 1 voxels from the reference's. */
ComparisonScene
TwoBlocks()
{
  ComparisonScene scene{
    { WithBlock(Grid(), Truth), { {} } }, { WithBlock(Grid(), Guess), { {} } }, "liver", {}, { 1, 1, 1 }
  };
  scene.metrics.referenceVoxels = 1000;
  scene.metrics.predictionVoxels = 1400;
  scene.metrics.dice = 0.48;
  scene.metrics.hausdorff = std::sqrt(41.0);
  scene.metrics.hausdorffIndex = { 25, 8, 9 };
  scene.metrics.hausdorffIsOnPrediction = true;
  return scene;
}

Picture
Draw(const ComparisonScene & scene)
{
  return Picture(DrawComparison(scene));
}
} // namespace

TEST(PreviewComparison, MarksTheWorstPlaceAndGivesItsDistance)
{
  ComparisonScene scene = TwoBlocks();
  scene.unit = 0.001;
  const Picture picture = Draw(scene);
  for (const char * text : { "z = 9", "y = 8", "x = 25", "liver: Hausdorff distance 6.403 um", "on the prediction" })
    EXPECT_TRUE(picture.Says(text)) << text;
  const Rectangle axial = picture.Panels().at(0);
  const Rectangle block = picture.Extent(axial, IsOrange);
  const Rectangle mark = picture.Extent(axial, IsMark);
  const double voxel = block.width / 14.0;
  EXPECT_NEAR(mark.left + mark.width / 2.0, block.left + block.width - voxel / 2, 1.5);
  EXPECT_NEAR(mark.top + mark.height / 2.0, block.top + voxel / 2, 1.5);
}

TEST(PreviewComparison, DrawsBothOutlinesWhereTheyLie)
{
  ComparisonScene scene = TwoBlocks();
  scene.metrics.hausdorffIndex = { 25, 12, 12 };
  const Picture picture = Draw(scene);
  const Rectangle reference = picture.Extent(picture.Panels().at(0), IsBlue);
  const Rectangle prediction = picture.Extent(picture.Panels().at(0), IsOrange);
  const double voxel = reference.width / 10.0;
  EXPECT_NEAR(prediction.left - reference.left, 2 * voxel, 2);
  EXPECT_NEAR(prediction.top - reference.top, -2 * voxel, 2);
  EXPECT_NEAR(prediction.width, 14 * voxel, 2);
  EXPECT_NEAR(prediction.height, 10 * voxel, 2);
}

TEST(PreviewComparison, DoesNotDependOnHowThePredictionIsStored)
{
  ComparisonScene scene = TwoBlocks();
  const auto expected = Draw(scene).pixels;
  Geometry turned;
  turned.size = { 12, 18, 15 };
  turned.axes = { { { 0, 0, -1 }, { 1, 0, 0 }, { 0, -1, 0 } } };
  turned.origin = { 9, 20, 19 };
  scene.prediction = { WithBlock(turned, Guess, 7, 2), { { 1, 7 }, { 1, 300 } } };
  EXPECT_TRUE(Draw(scene).pixels == expected) << "cropped, flipped, transposed and in a layer";

  scene.prediction = { WithBlock(Grid(), Guess, 255), { {} } };
  EXPECT_TRUE(Draw(scene).pixels == expected) << "255 stands for 1";

  scene.prediction.image.geometry.origin = { 100, 0, 0 };
  scene.ignoreGeometry = true;
  EXPECT_TRUE(Draw(scene).pixels == expected) << "with its geometry ignored";
}

TEST(PreviewComparison, LaysAFlatImageOverASingleSlice)
{
  ComparisonScene scene = TwoBlocks();
  Geometry slice = Grid(1);
  slice.origin[2] = 12;
  scene.reference.image = WithBlock(slice, Truth);
  scene.prediction.image = WithBlock(slice, Guess);
  scene.metrics.hausdorffIndex = { 25, 8, 0 };
  const Picture expected = Draw(scene);
  EXPECT_EQ(expected.Panels().size(), 1U);

  slice.origin = { 29, 5, 12 };
  slice.axes[0][0] = -1;
  slice.size = { 20, 20, 1 };
  scene.prediction.image = WithBlock(slice, Guess);
  scene.prediction.image.geometry.dimension = 2;
  scene.prediction.image.geometry.origin[2] = 0;
  EXPECT_TRUE(Draw(scene).pixels == expected.pixels);
}

TEST(PreviewComparison, ShowsAWorstCornerOutsideTheReferenceInItsOwnStructure)
{
  ComparisonScene scene = TwoBlocks();
  Geometry cropped;
  cropped.size = { 10, 10, 10 };
  cropped.origin = { 10, 10, 10 };
  scene.reference.image = WithBlock(cropped, Truth);
  scene.metrics.hausdorffIndex = { 15.5, -2.5, -1.5 };
  const Picture picture = Draw(scene);
  for (const char * text : { "z = -1", "y = -2", "x = 15" })
    EXPECT_TRUE(picture.Says(text)) << text;
  for (const Rectangle & panel : picture.Panels())
    EXPECT_GT(picture.Extent(panel, IsOrange).width, 100);
}

TEST(PreviewComparison, CutsThroughAMissedLabel)
{
  ComparisonScene scene = TwoBlocks();
  scene.prediction.labels = { { 0, 2 } };
  scene.metrics = {};
  scene.metrics.referenceVoxels = 1000;
  scene.metrics.hausdorff = std::numeric_limits<double>::infinity();
  scene.name = std::string(500, 'x');
  const Picture picture = Draw(scene);
  EXPECT_TRUE(picture.Says("xx: only the reference has it"));
  ASSERT_EQ(picture.Panels().size(), 3U);
  for (const Rectangle & panel : picture.Panels())
  {
    EXPECT_GT(picture.Extent(panel, IsBlue).width, 100);
    EXPECT_EQ(picture.Extent(panel, IsOrange).width + picture.Extent(panel, IsMark).width, 0);
  }

  scene.reference.labels.clear();
  scene.metrics.referenceVoxels = 0;
  EXPECT_TRUE(Draw(scene).Says("neither image has it"));
}

TEST(PreviewComparison, IgnoredVoxelsMakeNoOutline)
{
  ComparisonScene scene = TwoBlocks();
  const Volume & reference = scene.reference.image;
  app::ForEachVoxel(Box{ { 0, 15, 0 }, { 31, 29, 29 } },
                    [&](const Index & voxel)
                    { static_cast<std::uint8_t *>(reference.pixels.get())[LinearIndex(voxel, Grid())] = 4; });
  scene.ignored = { 0, 4 };
  scene.metrics.hausdorffIndex = { 25, 8, 12 };
  const Picture picture = Draw(scene);
  const Rectangle axial = picture.Panels().at(0);
  const Rectangle block = picture.Extent(axial, IsOrange);
  EXPECT_NEAR(block.height, block.width / 2.0, 2) << "7 of its 10 rows are left";
  const Rgb lowest =
    picture.At(axial.left + block.left + block.width * 3 / 4, axial.top + block.top + block.height - 1);
  EXPECT_FALSE(IsOrange(lowest));
  EXPECT_TRUE(picture.Says("ignored"));
}
} // namespace gpudistance::cli_test
