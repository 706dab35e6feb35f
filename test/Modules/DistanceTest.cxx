#include "Program.h"

#include <algorithm>
#include <numeric>

namespace gpudistance::cli_test
{
class Distance : public ProgramOnBackend
{
protected:
  template <typename T = std::uint8_t>
  static Numbers
  Row(const std::vector<T> & pixels, const std::string & options = "")
  {
    return Result("distance", MakeImage(pixels), options).Values();
  }

  /** Two labels that a narrower type would confuse, with each other or with 0. */
  template <typename T>
  static void
  ExpectToldApart(T first, T second, const std::string & secondAsText)
  {
    SCOPED_TRACE(secondAsText);
    const std::vector<T> pixels{ first, 0, 0, second };
    EXPECT_EQ(Row(pixels), (Numbers{ 0, 1, 1, 0 }));
    EXPECT_EQ(Row(pixels, "--label " + secondAsText), (Numbers{ 3, 2, 1, 0 }));
    EXPECT_EQ(Row(pixels, "--background " + secondAsText), (Numbers{ 0, 0, 0, 1 }));
  }
};
INSTANTIATE_ON_BACKENDS(Distance);

TEST_P(Distance, EqualsBruteForceInTheTypeAskedFor)
{
  TestImage image = ScatteredLabels({ 17, 11, 7 });
  image.spacing = { 0.5, 0.7, 2.25 };
  const TestImage single = Result("distance", image);
  EXPECT_EQ(single.type, "float");
  ExpectClose(single.Values(), BruteForceDistances(image), 1e-6);
  const TestImage twice = Result("distance", image, "--type float64 --threads 1");
  EXPECT_EQ(twice.type, "double");
  ExpectClose(twice.Values(), BruteForceDistances(image), 1e-14);
}

TEST_P(Distance, SamplingReplacesTheSpacingForMeasuringOnly)
{
  TestImage image = ScatteredLabels({ 19, 12 });
  image.spacing = { 5, 6 };
  const TestImage result = Result("distance", image, "--sampling 0.25,1.5");
  EXPECT_EQ(result.spacing, image.spacing);
  image.spacing = { 0.25, 1.5 };
  ExpectClose(result.Values(), BruteForceDistances(image), 1e-6);
}

TEST_P(Distance, OneNumberSamplesEveryAxis)
{
  TestImage image = ScatteredLabels({ 9, 8, 7 });
  const TestImage result = Result("distance", image, "--sampling 2");
  image.spacing = { 2, 2, 2 };
  ExpectClose(result.Values(), BruteForceDistances(image), 1e-6);
}

TEST_P(Distance, LabelsGoWithABackground)
{
  EXPECT_EQ(Row({ 5, 0, 5, 3 }, "--label 0 --background 5"), (Numbers{ 1, 0, 1, 2 }));
}

TEST_P(Distance, RunsOnTheNamedGpu)
{
  EXPECT_EQ(Row({ 1, 0, 0 }, "--device 0"), (Numbers{ 0, 1, 2 }));
  Save(MakeImage({ 1, 0 }), "in.nrrd");
  ExpectError(2, "distance in.nrrd none.nrrd --device -1", { "--device" });
  if (GetParam() == std::string("cuda"))
    ExpectError(1, "distance in.nrrd none.nrrd --backend cuda --device 99", { "no GPU 99" });
}

TEST_P(Distance, RunsToTheBackgroundIfAsked)
{
  EXPECT_EQ(Row({ 0, 1, 2, 1, 1 }, "--to background"), (Numbers{ 0, 1, 2, 3, 4 }));
}

TEST_P(Distance, IsSignedAtEitherBoundary)
{
  const std::vector<std::uint8_t> bar{ 0, 0, 1, 1, 1, 1, 1, 0, 0 };
  EXPECT_EQ(Row(bar, "--signed"), (Numbers{ 2, 1, 0, -1, -2, -1, 0, 1, 2 }));
  EXPECT_EQ(Row(bar, "--signed --boundary between"), (Numbers{ 2, 1, -1, -2, -3, -2, -1, 1, 2 }));
  EXPECT_EQ(Row(bar, "--signed --inside-positive --type float64"), (Numbers{ -2, -1, 0, 1, 2, 1, 0, -1, -2 }));
  EXPECT_EQ(Row({ 5, 5, 0, 0, 0, 5 }, "--signed --background 5"), (Numbers{ 2, 1, 0, -1, 0, 1 }));
}

TEST_P(Distance, IsSquaredAndClipped)
{
  EXPECT_EQ(Row({ 1, 0, 0 }, "--sampling 0.5,0.5 --squared"), (Numbers{ 0, 0.25, 1 }));
  EXPECT_EQ(Row({ 1, 0, 0 }, "--max-distance 1.5"), (Numbers{ 0, 1, 1.5 }));
  EXPECT_EQ(Row({ 1, 0, 0 }, "--max-distance 1.5 --squared"), (Numbers{ 0, 1, 2.25 }));
}

TEST_P(Distance, LabelsAreTakenTogether)
{
  EXPECT_EQ(Row({ 1, 2, 0, 0, 0, 3 }, "--label 1,3"), (Numbers{ 0, 1, 2, 2, 1, 0 }));
}

TEST_P(Distance, NoPixelTypeIsNarrowed)
{
  ExpectToldApart<std::uint8_t>(127, 255, "255");
  ExpectToldApart<std::int8_t>(127, -1, "-1");
  ExpectToldApart<std::uint16_t>(256, 512, "512");
  ExpectToldApart<std::int16_t>(256, -256, "-256.0");
  ExpectToldApart<std::uint32_t>(65536, 4294967295, "4294967295");
  ExpectToldApart<std::int32_t>(-16777216, -16777217, "-16777217");
  ExpectToldApart<std::uint64_t>(18446744073709551614U, 18446744073709551615U, "18446744073709551615");
  ExpectToldApart<std::int64_t>(-9007199254740992, -9007199254740993, "-9007199254740993");
  ExpectToldApart<float>(16777215, 16777216, "16777216");
  ExpectToldApart<double>(16777216, 16777217, "16777217");
  EXPECT_EQ(Row<float>({ 0.25F, 0, 0.1F }, "--label 0.1"), (Numbers{ 2, 1, 0 }));
  EXPECT_EQ(Row<double>({ 0.1F, 0, 0.1 }, "--label 0.1"), (Numbers{ 2, 1, 0 }));
}

TEST_P(Distance, NanIsBackground)
{
  EXPECT_EQ(Row<float>({ std::numeric_limits<float>::quiet_NaN(), 0, 1 }), (Numbers{ 2, 1, 0 }));
}

TEST_P(Distance, WithoutASiteIsInfiniteOrTheEmptyValue)
{
  EXPECT_EQ(Row({ 0, 0 }), (Numbers{ Infinity, Infinity }));
  EXPECT_EQ(Row({ 1, 1 }, "--signed"), (Numbers{ -Infinity, -Infinity }));
  EXPECT_EQ(Row({ 0, 0 }, "--empty-value -1"), (Numbers{ -1, -1 }));
}

TEST_P(Distance, VerboseNamesTheBackEndThatRan)
{
  Save(ScatteredLabels({ 9, 8, 7 }), "in.nrrd");
  const Outcome outcome = Call("distance in.nrrd out.nrrd --verbose --backend", { GetParam() });
  EXPECT_EQ(outcome.err.rfind(std::string("gpudistance: measured 9 x 8 x 7 voxels with the ") + GetParam(), 0), 0U)
    << outcome.err;
  EXPECT_EQ(outcome.err.find('\n'), outcome.err.size() - 1);
}

TEST_P(Distance, RealFilesAgreeWithSciPy)
{
  struct Case
  {
    const char * name;
    double least;
    double mean;
  };
  for (const Case & real : { Case{ "brain_atlas.nrrd", -13.490738, 40.770396 },
                             Case{ "spine_ref.nii.gz", -18.386935, 49.210720 },
                             Case{ "nuclei_2d.tif", -12.041595, 9.746129 } })
  {
    const std::filesystem::path path = DataFolder() / real.name;
    if (!std::filesystem::exists(path))
    {
      GTEST_SKIP() << "there is no " << path << "; name its folder in GPUDISTANCE_TEST_DATA";
    }
    const Outcome outcome = Call("distance --signed --backend", { GetParam(), path.string(), "out.nrrd" });
    ASSERT_EQ(outcome.err, "");
    const auto values = Load("out.nrrd").Pixels<float>();
    EXPECT_NEAR(*std::min_element(values.begin(), values.end()), real.least, 1e-4) << real.name;
    EXPECT_NEAR(
      std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size()), real.mean, 1e-4)
      << real.name;
  }
}
} // namespace gpudistance::cli_test
