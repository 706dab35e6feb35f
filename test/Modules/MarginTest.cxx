#include "Program.h"

#include <algorithm>
#include <numeric>

namespace gpudistance::cli_test
{
namespace
{
/** Label 1 in the middle voxel of an image with odd sides. */
TestImage
OneVoxel(const std::vector<std::size_t> & size)
{
  std::vector<std::uint8_t> pixels(std::accumulate(size.begin(), size.end(), std::size_t{ 1 }, std::multiplies<>()));
  pixels[pixels.size() / 2] = 1;
  return MakeImage(pixels, size);
}

double
Sum(const TestImage & image)
{
  const Numbers values = image.Values();
  return std::accumulate(values.begin(), values.end(), 0.0);
}
} // namespace

class Margin : public ProgramOnBackend
{
protected:
  static Numbers
  Row(const std::vector<std::uint8_t> & pixels, const std::string & options)
  {
    return Result("margin", MakeImage(pixels), options).Values();
  }
};
INSTANTIATE_ON_BACKENDS(Margin);

TEST_P(Margin, ReachesAVoxelAtTheMarginDespiteRounding)
{
  const auto width = [](double spacing, const std::string & options)
  {
    TestImage image = OneVoxel({ 15, 1 });
    image.spacing = { spacing, spacing };
    return Sum(Result("margin", image, options));
  };
  EXPECT_EQ(width(0.6, "--mm 3"), 11);
  EXPECT_EQ(width(0.6F, "--mm 3"), 11);
  EXPECT_EQ(width(0.7, "--mm 2.1"), 7);
  EXPECT_EQ(width(5, "--mm 2.1 --sampling 0.7,0.7"), 7);
}

TEST_P(Margin, OneAnAxisMakesAnEllipsoid)
{
  EXPECT_EQ(Sum(Result("margin", OneVoxel({ 7, 3, 5 }), "--mm 3,1,2")), 21);
  EXPECT_EQ(Result("margin", OneVoxel({ 3, 3 }), "--mm 0,1").Values(), (Numbers{ 0, 1, 0, 0, 1, 0, 0, 1, 0 }));
}

TEST_P(Margin, EqualsBruteForce)
{
  TestImage image = ScatteredLabels({ 13, 9, 6 });
  image.spacing = { 0.5, 0.7, 1.25 };
  const Numbers labels = image.Values();
  Numbers grown = labels;
  Numbers shrunk = labels;
  for (std::size_t voxel = 0; voxel < labels.size(); ++voxel)
    for (std::size_t other = 0; other < labels.size(); ++other)
    {
      const double distance = DistanceBetween(image, voxel, other);
      if (labels[voxel] == 0 && labels[other] == 2 && distance <= 1.6)
        grown[voxel] = 2;
      if (labels[voxel] != labels[other] && distance <= 0.8)
        shrunk[voxel] = 5;
    }
  EXPECT_EQ(Result("margin", image, "--mm 1.6 --label 2").Values(), grown);
  EXPECT_EQ(Result("margin", image, "--mm -0.8 --background 5").Values(), shrunk);
}

TEST_P(Margin, KeepsOtherLabelsUnlessItOverwrites)
{
  EXPECT_EQ(Row({ 0, 0, 1, 2, 2, 0 }, "--mm 1 --label 1"), (Numbers{ 0, 1, 1, 2, 2, 0 }));
  EXPECT_EQ(Row({ 0, 0, 1, 2, 2, 0 }, "--mm 1 --label 1 --overwrite"), (Numbers{ 0, 1, 1, 1, 2, 0 }));
  EXPECT_EQ(Row({ 9, 9, 1, 0, 0, 9 }, "--mm 1 --label 1 --background 9"), (Numbers{ 9, 1, 1, 0, 0, 9 }));
}

TEST_P(Margin, AShellIsTheBandBetweenTheEdges)
{
  EXPECT_EQ(Row({ 0, 0, 1, 1, 1, 0, 0 }, "--mm 1 --shell"), (Numbers{ 0, 1, 0, 0, 0, 1, 0 }));
  EXPECT_EQ(Row({ 0, 0, 1, 1, 1, 0, 0 }, "--mm -1 --shell"), (Numbers{ 0, 0, 1, 0, 1, 0, 0 }));
}

TEST_P(Margin, NegativeNumbersAreNotTakenForOptions)
{
  const TestImage bar = MakeImage({ 0, 1, 1, 1, 1, 0 }, { 6, 1, 1 });
  for (const char * options : { "--mm -1", "--mm=-1", "--mm -1,-2,0", "--mm -.15e1", "--mm -1,-0,0" })
    EXPECT_EQ(Result("margin", bar, options).Values(), (Numbers{ 0, 0, 1, 1, 0, 0 })) << options;
}

TEST_P(Margin, TheNamedSideMovesHoweverTheAxesLie)
{
  // In ITK, x grows to the patient's left, y to the back and z to the head.
  TestImage bar = MakeImage({ 0, 1, 1, 1, 1, 0 }, { 6, 1, 1 });
  const Numbers lowSideMoved{ 0, 0, 1, 1, 1, 0 };
  EXPECT_EQ(Result("margin", bar, "--mm 0,-1,0,0,0,0").Values(), lowSideMoved);
  bar.axes = { { -1, 0, 0 }, { 0, -1, 0 }, { 0, 0, 1 } };
  EXPECT_EQ(Result("margin", bar, "--mm -1,0,0,0,0,0").Values(), lowSideMoved);
  bar.axes = { { 0, 0, 1 }, { 1, 0, 0 }, { 0, 1, 0 } };
  EXPECT_EQ(Result("margin", bar, "--mm 0,0,0,0,-1,0").Values(), lowSideMoved);
  EXPECT_EQ(Result("margin", bar, "--mm 0,0,0,0,0,1").Values(), (Numbers{ 0, 1, 1, 1, 1, 1 }));
}

TEST_P(Margin, KeepsTheTypeAndTheGeometry)
{
  TestImage image = MakeImage<std::int16_t>({ 0, 0, -300, 0 }, { 4, 1, 1 });
  image.spacing = { 2, 3, 4 };
  image.origin = { -5, 6, 7 };
  image.axes = { { 0, 1, 0 }, { -1, 0, 0 }, { 0, 0, 1 } };
  const TestImage result = Result("margin", image, "--mm 2 --sampling 1,1,1");
  EXPECT_EQ(result.Values(), Numbers(4, -300));
  EXPECT_EQ(result.type, image.type);
  EXPECT_EQ(result.spacing, image.spacing);
  EXPECT_EQ(result.origin, image.origin);
  EXPECT_EQ(result.axes, image.axes);

  const std::int64_t odd = -9007199254740993;
  EXPECT_EQ(Result("margin", MakeImage<std::int64_t>({ odd, 0 }), "--mm 1").Pixels<std::int64_t>(),
            (std::vector{ odd, odd }));
  EXPECT_EQ(Result("margin", MakeImage<float>({ 7, 0 }), "--mm 1").Pixels<float>(), (std::vector<float>{ 7, 7 }));
}

using MarginUsage = Program;

TEST_F(MarginUsage, BadMarginsAreRefusedBeforeReading)
{
  const std::vector<std::pair<std::string, Words>> cases{
    { "", { "--mm", "required" } },
    { "--mm inf", { "inf", "finite" } },
    { "--mm 1,nan,1", { "nan", "finite" } },
    { "--mm 1,-2,0", { "mixed signs", "-2 and 1" } },
    { "--mm 1,2,3,4", { "4 numbers", "L,R,A,P,I,S" } },
    { "--mm 5px", { "\"px\" is not a unit" } },
    { "--mm 3,3,5um", { "only some" } },
    { "--mm 1=2,2=-2", { "mixed signs" } },
    { "--mm 1=2,1=3", { "1 twice" } },
    { "--mm 0=2", { "label 0 is the background" } },
    { "--mm 1=2,x=3", { "both x and 1" } },
    { "--mm 1=2 --label 1", { "leave --label" } },
    { "--mm left=", { "SIDE=MM" } },
    { "--mm 1,", { "not a number" } },
    { "--mm 1 --label 0,2", { "label 0 is the background" } },
    { "--mm 1 --label liver,1.2.3", { "\"1.2.3\" is not a number", "such as 3\n" } },
    { "--mm 1 --signed", { "--signed" } },
  };
  for (const auto & [options, parts] : cases)
    ExpectError(2, "margin absent.nrrd out.nrrd " + options, parts);
}

TEST_F(MarginUsage, WhiteSpaceMaySurroundAndSeparateNumbers)
{
  Save(OneVoxel({ 7, 3, 5 }), "in.nrrd");
  for (const char * margins : { " 3, 1,\t+2\r", "3 1 2" })
  {
    EXPECT_EQ(Call("margin in.nrrd out.nrrd --mm", { margins }).err, "");
    EXPECT_EQ(Sum(Load("out.nrrd")), 21);
  }
}

TEST_F(MarginUsage, TheCountMustSuitTheImage)
{
  Save(OneVoxel({ 3, 3, 3 }), "solid.nrrd");
  Save(OneVoxel({ 3, 3 }), "flat.nrrd");
  ExpectError(2, "margin solid.nrrd out.nrrd --mm 2,5", { "--mm", "2 margins for 3 axes", "point" });
  ExpectError(2, "margin flat.nrrd out.nrrd --mm 1,1,1", { "3 margins for 2 axes" });
  ExpectError(2, "margin flat.nrrd out.nrrd --mm 1,1,1,1,1,1", { "6 margins for 2 axes" });
}

TEST_F(MarginUsage, WhatHoldsNoSuchLabelsIsRefused)
{
  Save(MakeImage<double>({ 0, 0.75, 1 }), "in.nrrd");
  ExpectError(1, "margin in.nrrd out.nrrd --mm 1", { "0.75", "whole numbers" });
  ExpectError(1, "margin in.nrrd out.nrrd --mm 1 --label 1", { "0.75", "--level" });
  Save(MakeImage({ 0, 1 }), "in.nrrd");
  ExpectError(1, "margin in.nrrd out.nrrd --mm 1 --label 4", { "label 4 is not in the image" });
  ExpectError(1, "margin in.nrrd out.nrrd --mm 1=1,4=1", { "label 4 is not in the image" });
}

TEST_F(MarginUsage, WarnsOfObliqueSidesAndAnEmptyImage)
{
  TestImage image = OneVoxel({ 5, 5, 5 });
  image.axes = { { 0.8, 0.6, 0 }, { -0.6, 0.8, 0 }, { 0, 0, 1 } };
  Save(image, "oblique.nrrd");
  Save(MakeImage({ 0, 0 }), "zeros.nrrd");
  ExpectWarning("margin oblique.nrrd out.nrrd --mm 1,2,1,1,1,1", { "oblique" });
  ExpectQuiet("margin oblique.nrrd out.nrrd --mm 1");
  ExpectWarning("margin zeros.nrrd out.nrrd --mm 1", { "no foreground", "nothing changes" });
}

TEST_F(MarginUsage, ATiltedGridIsMeasuredExactly)
{
  TestImage image = OneVoxel({ 5, 5, 5 });
  image.axes = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0.6, 0.8 } };
  Save(image, "tilted.nrrd");
  ExpectQuiet("margin tilted.nrrd out.nrrd --mm 1");
  // The voxel, its six neighbours, and the two voxels at (0, -1, 1) and (0, 1, -1), which are 0.89 away.
  EXPECT_EQ(Sum(Load("out.nrrd")), 9);
}

TEST_F(MarginUsage, WarnsOfAMarginUnderTheSpacing)
{
  TestImage image = OneVoxel({ 3, 3, 3 });
  image.spacing = { 0.7, 0.7, 2 };
  Save(image, "in.nrrd");
  const std::string margin = "margin in.nrrd out.nrrd --mm ";
  ExpectWarning(margin + "0.5", { "moves nothing", "0.5 along x (spacing 0.7)", "0.5 along z (spacing 2)" });
  ExpectWarning(margin + "-1 --sampling 3,3,3", { "-1 along x (spacing 3)" });
  ExpectWarning(margin + "1,0,1", { "nothing: 1 along z (spacing 2)\n" });
  ExpectWarning(margin + "1,0.5,1,1,2,2", { "nothing: 0.5 along x (spacing 0.7)\n" });
  ExpectWarning(margin + "1", { "nothing: 1 along z (spacing 2)\n" });
  for (const char * enough : { "0", "0.699999,0.699999,2", "1,1,0" })
    ExpectQuiet(margin + enough);
  EXPECT_EQ(Sum(Load("out.nrrd")), 9);
}

TEST_F(MarginUsage, TheMemoryThatIsNeededFollowsTheMargins)
{
  // With 2^50 voxels, each byte a voxel is a PiB. The input and the output take 2, and a margin on bits 0.375 more. A
  // transform takes 4.75 instead, or 20.25 where the margins are asymmetric. The way to the nearest label takes 8.
  SaveBytes("NRRD0004\ntype: uint8\ndimension: 3\nsizes: 32768 32768 1048576\nspace: left-posterior-superior\n"
            "space directions: (1,0,0) (0,1,0) (0,0,1)\nencoding: raw\n\n0",
            "in.nrrd");
  const std::vector<std::pair<std::string, std::string>> cases{
    { "-2", "2.4" },       { "2 --label 1", "2.4" },
    { "-2,-2,-3", "2.4" }, { "1,2,1,1,1,1 --label 1", "2.4" },
    { "2", "14.9" },       { "1,2,1,1,1,1", "30.4" },
    { "-100", "6.8" },     { "100 --label 1", "6.8" },
    { "100", "14.8" },     { "1,100,1,1,1,1 --label 1", "22.2" },
  };
  for (const auto & [options, need] : cases)
    ExpectError(1, "margin in.nrrd out.nrrd --mm " + options, { "need " + need + " PiB" });
}

TEST_F(MarginUsage, ThePreviewShowsTheResult)
{
  Save(OneVoxel({ 9, 9 }), "in.nrrd");
  ExpectQuiet("margin in.nrrd out.png --mm 1 --preview narrow.png");
  ExpectQuiet("margin in.nrrd out.png --mm 3 --preview wide.png");
  EXPECT_EQ(Load("wide.png").size, Load("narrow.png").size);
  EXPECT_TRUE(Load("wide.png").bytes != Load("narrow.png").bytes);
}
} // namespace gpudistance::cli_test
