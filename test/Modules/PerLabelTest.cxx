#include "Program.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::cli_test
{
class PerLabel : public ProgramOnBackend
{
protected:
  static Numbers
  Map(const TestImage & image, const std::string & options = "")
  {
    return Result("distance", image, "--per-label " + options).Values();
  }
};
INSTANTIATE_ON_BACKENDS(PerLabel);

TEST_P(PerLabel, RunsToTheNearestOtherValue)
{
  EXPECT_EQ(Map(MakeImage({ 1, 1, 2, 2, 2, 0 })), (Numbers{ 2, 1, 1, 2, 1, 0 }));
  ExpectClose(Map(MakeImage({ 1, 1, 2, 1 }, { 2, 2 })), { 1, std::sqrt(2.0), 1, 1 }, 1e-6);
  EXPECT_EQ(Map(MakeImage<float>({ -1, -1, 2, 2, 2, 0 })), (Numbers{ 2, 1, 1, 2, 1, 0 }));
}

TEST_P(PerLabel, EqualsBruteForce)
{
  TestImage image = ScatteredLabels({ 13, 9, 6 });
  image.spacing = { 0.5, 0.7, 2.25 };
  const Numbers labels = image.Values();
  Numbers expected(labels.size());
  for (std::size_t voxel = 0; voxel < labels.size(); ++voxel)
  {
    expected[voxel] = labels[voxel] == 3 ? 0 : Infinity;
    for (std::size_t other = 0; other < labels.size(); ++other)
      if (labels[other] != labels[voxel])
        expected[voxel] = std::min(expected[voxel], DistanceBetween(image, voxel, other));
  }
  ExpectClose(Map(image, "--background 3"), expected, 1e-6);
  image.spacing = { 1, 1, 1 };
  ExpectClose(Map(image, "--background 3 --sampling 0.5,0.7,2.25 --type float64"), expected, 1e-14);
}

TEST_P(PerLabel, ABlackBorderLiesOnTheImagesOwnAxes)
{
  const TestImage square = MakeImage(std::vector<std::uint8_t>(9, 4), { 3, 3 });
  EXPECT_EQ(Map(square, "--black-border"), (Numbers{ 1, 1, 1, 1, 2, 1, 1, 1, 1 }));
  EXPECT_EQ(Map(square), Numbers(9, Infinity));
  EXPECT_EQ(Map(square, "--empty-value -1"), Numbers(9, -1));
}

TEST_P(PerLabel, TakesTheOptionsOfADistance)
{
  const TestImage row = MakeImage({ 1, 1, 2, 2, 2, 0 });
  EXPECT_EQ(Map(row, "--label 2"), (Numbers{ 0, 0, 1, 2, 1, 0 }));
  EXPECT_EQ(Map(row, "--max-distance 1.5 --squared"), (Numbers{ 2.25, 1, 1, 2.25, 1, 0 }));
}

using PerLabelUsage = Program;

TEST_F(PerLabelUsage, ContradictionsAreRefusedBeforeReading)
{
  ExpectError(2, "distance absent.nrrd out.nrrd --per-label --signed", { "--per-label", "--signed" });
  ExpectError(2, "distance absent.nrrd out.nrrd --per-label --to background", { "--per-label", "--to" });
  ExpectError(2, "distance absent.nrrd out.nrrd --black-border", { "--black-border", "--per-label" });
}

TEST_F(PerLabelUsage, AProbabilityMapIsRefused)
{
  Save(MakeImage<float>({ 0, 0.25F, 1 }), "in.nrrd");
  ExpectError(1, "distance in.nrrd out.nrrd --per-label", { "0.25", "whole numbers" });
}

TEST_F(PerLabelUsage, AnImageWithoutAnEdgeGetsAWarning)
{
  Save(MakeImage({ 0, 0 }), "zeros.nrrd");
  Save(MakeImage({ 3, 3 }), "full.nrrd");
  Save(MakeImage({ 3, 4 }), "two.nrrd");
  ExpectWarning("distance zeros.nrrd out.nrrd --per-label", { "no foreground", "is 0" });
  ExpectWarning("distance full.nrrd out.nrrd --per-label", { "one label", "infinite", "--black-border" });
  ExpectQuiet("distance full.nrrd out.nrrd --per-label --black-border");
  ExpectQuiet("distance two.nrrd out.nrrd --per-label --preview look.png");
  EXPECT_EQ(Load("look.png").components, 3U);
}
} // namespace gpudistance::cli_test
