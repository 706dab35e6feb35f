#include "Program.h"

#include <cmath>

namespace gpudistance::cli_test
{
namespace
{
/** With a spacing, an origin, and a direction that is turned and flipped. */
TestImage
Oblique(bool solid)
{
  TestImage image = solid ? ScatteredLabels({ 13, 9, 5 }) : ScatteredLabels({ 21, 14 });
  image.spacing = solid ? Numbers{ 0.5, 0.75, 2 } : Numbers{ 0.5, 0.75 };
  image.origin = solid ? Numbers{ -10, 20.5, 3 } : Numbers{ -10, 20.5 };
  image.axes = solid ? std::vector<Numbers>{ { 0.6, 0.8, 0 }, { 0, 0, 1 }, { -0.8, 0.6, 0 } }
                     : std::vector<Numbers>{ { 0.6, 0.8 }, { -0.8, 0.6 } };
  return image;
}

void
ExpectSameGeometry(const TestImage & actual, const TestImage & expected)
{
  ASSERT_EQ(actual.size, expected.size);
  ExpectClose(actual.spacing, expected.spacing, 1e-6);
  ExpectClose(actual.origin, expected.origin, 1e-6);
  for (std::size_t axis = 0; axis < expected.axes.size(); ++axis)
    ExpectClose(actual.axes[axis], expected.axes[axis], 1e-6);
}

std::string
RawNrrd(const std::string & fields)
{
  return "NRRD0004\ntype: uchar\ndimension: 2\nsizes: 2 2\nencoding: raw\n" + fields + "\n\n" +
         std::string("\1\0\0\0", 4);
}
} // namespace

class MedicalFormat
  : public Program
  , public testing::WithParamInterface<const char *>
{
};
INSTANTIATE_TEST_SUITE_P(Each,
                         MedicalFormat,
                         testing::Values(".nrrd", ".nhdr", ".nii", ".nii.gz", ".hdr", ".img.gz", ".mha", ".mhd"),
                         [](const auto & suffix) { return AsTestName(suffix.param); });

TEST_P(MedicalFormat, KeepsValuesAndGeometry)
{
  const std::string suffix = GetParam();
  const std::string files = " in" + suffix + " out" + suffix;
  for (const bool solid : { true, false })
  {
    const TestImage image = Oblique(solid);
    Save(image, "in" + suffix, solid);
    ExpectQuiet("distance" + files);
    const TestImage result = Load("out" + suffix);
    ExpectSameGeometry(result, image);
    ExpectClose(result.Values(), BruteForceDistances(image), 1e-6);
  }
}

TEST_P(MedicalFormat, HoldsOffsets)
{
  const std::string output = std::string("out") + GetParam();
  Save(MakeImage({ 0, 1, 0, 0 }, { 2, 2 }), "in.nrrd");
  ExpectQuiet("nearest --output offset in.nrrd " + output);
  EXPECT_EQ(Load(output).Values(), (Numbers{ 1, 0, 0, 0, 1, -1, 0, -1 }));
}

using Format = Program;

TEST_F(Format, TiffKeepsAStackAndItsSpacingInThePlane)
{
  TestImage image = ScatteredLabels({ 13, 9, 5 });
  image.spacing = { 0.5, 0.25, 1 };
  image.origin = { 0, 0, 0 };
  Save(image, "in.tif");
  ExpectWarning("distance in.tif out.tiff", { "no voxel size along z" });
  ExpectQuiet("distance out.tiff again.tif --level 0");
  ExpectSameGeometry(Load("out.tiff"), image);
  ExpectClose(Load("out.tiff").Values(), BruteForceDistances(image), 1e-6);
}

TEST_F(Format, PngKeepsSixteenBitLabelsAndTheSpacing)
{
  TestImage image = MakeImage<std::uint16_t>({ 256, 0, 0, 1000 });
  image.spacing = { 0.5, 0.25 };
  image.origin = { 0, 0 };
  Save(image, "in.png");
  ExpectQuiet("nearest in.png out.png");
  ExpectSameGeometry(Load("out.png"), image);
  EXPECT_EQ(Load("out.png").Values(), (Numbers{ 256, 256, 1000, 1000 }));
}

TEST_F(Format, GeometryThatTheOutputCannotKeepGetsAWarning)
{
  Save(Oblique(true), "in.nrrd");
  ExpectWarning("distance in.nrrd out.tif", { "out.tif", "origin, direction;" });
}

TEST_F(Format, CompressionShrinksTheFilesAndKeepsTheValues)
{
  std::vector<std::uint8_t> pixels(10000);
  pixels[0] = 7;
  Save(MakeImage(pixels, { 100, 100 }), "in.nrrd");
  for (const std::string name : { "a.nrrd", "b.nhdr", "c.mha", "d.mhd", "e.tif", "f.nii.gz", "g.png" })
  {
    ExpectQuiet("nearest --compress in.nrrd " + name);
    EXPECT_EQ(Load(name).Values(), Numbers(pixels.size(), 7)) << name;
  }
  for (const auto & [name, bytes] : Snapshot())
    EXPECT_TRUE(name == "in.nrrd" || bytes.size() < 1000) << name;
  ExpectQuiet("nearest in.nrrd plain.nrrd");
  EXPECT_GT(LoadBytes("plain.nrrd").size(), pixels.size());
}

TEST_F(Format, AnOutputIsWrittenUnderTheVeryNameGiven)
{
  Save(MakeImage({ 1, 0 }), "in.nrrd");
  EXPECT_EQ(Call("distance in.nrrd", { "My Map.MHA" }).status, 0);
  EXPECT_EQ(Snapshot().count("My Map.MHA"), 1U);
  EXPECT_EQ(Snapshot().size(), 2U);
}

TEST_F(Format, ANegativeSpacingIsAFlippedAxis)
{
  SaveBytes(RawNrrd("spacings: -3 4"), "in.nrrd");
  ExpectQuiet("distance in.nrrd out.nrrd");
  const TestImage result = Load("out.nrrd");
  ExpectClose(result.Values(), { 0, 3, 4, 5 }, 1e-6);
  EXPECT_EQ(result.axes[0], (Numbers{ -1, 0 }));
}

TEST_F(Format, ASpacingThatIsZeroOrNotFiniteBecomesOneWithAWarning)
{
  SaveBytes(RawNrrd("spacings: 3 nan"), "a.nrrd");
  SaveBytes(RawNrrd("space dimension: 2\nspace directions: (3,0) (0,0)"), "b.nrrd");
  SaveBytes("NDims = 2\nDimSize = 2 2\nElementSpacing = 3 0\nBinaryData = True\nElementType = MET_UCHAR\n"
            "ElementDataFile = LOCAL\n" +
              std::string("\1\0\0\0", 4),
            "c.mha");
  TestImage image = MakeImage({ 1, 0, 0, 0 }, { 2, 2 });
  image.spacing = { 3, 1 };
  for (const auto & [name, spacing] : { std::pair{ "d.nii", 0.0F }, { "e.nii", std::nanf("") } })
  {
    constexpr std::size_t pixdimOfY = 84;
    constexpr std::size_t sformCode = 254;
    Save(image, name);
    std::string bytes = LoadBytes(name);
    std::memcpy(&bytes[pixdimOfY], &spacing, sizeof(spacing));
    SaveBytes(bytes, name);
    ExpectQuiet(std::string("distance ") + name + " out.nrrd"); // Its sform still has the spacing.
    SaveBytes(bytes.replace(sformCode, 2, 2, '\0'), name);
  }
  for (const std::string name : { "a.nrrd", "b.nrrd", "c.mha", "d.nii", "e.nii" })
  {
    ExpectWarning("distance " + name + " out.nrrd", { "spacing along y", name, "1 was used", "--sampling" });
    ExpectClose(Load("out.nrrd").Values(), { 0, 3, 1, std::sqrt(10) }, 1e-6);
    ExpectQuiet("distance " + name + " out.nrrd --sampling 3,4");
  }
}

TEST_F(Format, AFileWithoutASpacingNeedsNoWarning)
{
  SaveBytes(RawNrrd("content: mask"), "in.nrrd");
  ExpectQuiet("distance in.nrrd out.nrrd --squared");
  EXPECT_EQ(Load("out.nrrd").Values(), (Numbers{ 0, 1, 1, 2 }));
}

TEST_F(Format, AShearedImageIsMeasuredWithItsTrueAngles)
{
  SaveBytes(RawNrrd("space dimension: 2\nspace directions: (1,0) (0.6,0.8)"), "in.nrrd");
  ExpectQuiet("distance in.nrrd out.nrrd --squared");
  ExpectClose(Load("out.nrrd").Values(), { 0, 1, 1, 1.6 * 1.6 + 0.8 * 0.8 }, 2e-6);
}

TEST_F(Format, AnNrrdAxisThatIsNotSpatialNeedsNoSpacing)
{
  const auto save = [](const std::string & fields)
  {
    SaveBytes("NRRD0004\ntype: uchar\ndimension: 3\nsizes: 1 2 2\nkinds: list domain domain\nencoding: ascii\n" +
                fields + "\n\n1 0 0 0\n",
              "in.nrrd");
  };
  for (const char * fields : { "space dimension: 2\nspace directions: none (3,0) (0,4)", "spacings: nan 3 4" })
  {
    save(fields);
    ExpectQuiet("distance in.nrrd out.nrrd");
    ExpectClose(Load("out.nrrd").Values(), { 0, 3, 4, 5 }, 1e-6);
  }
  save("spacings: nan 3 nan");
  ExpectWarning("distance in.nrrd out.nrrd", { "spacing along y" });
}
} // namespace gpudistance::cli_test
