#include "Scores.h"

namespace gpudistance::cli_test
{
class Compare : public ProgramOnBackend
{
protected:
  /** The rows of a quiet comparison, as CSV without the header and the columns after the unit. */
  static std::string
  Rows(const std::string & options, const Words & files = { "a.nrrd", "b.nrrd" })
  {
    const Outcome outcome = Call("compare --format csv " + options, { "--backend", GetParam(), files[0], files[1] });
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    return UpToUnit(outcome.out.substr(outcome.out.find('\n') + 1));
  }

  static Numbers
  Figures(const std::string & options, const Words & files = { "a.nrrd", "b.nrrd" })
  {
    return FiguresIn(SplitCsv(Rows(options, files)).at(0));
  }
};
INSTANTIATE_ON_BACKENDS(Compare);

TEST_P(Compare, TwoBarsHaveTheKnownFigures)
{
  Save(Bar(20), "a.nrrd");
  Save(Bar(10), "b.nrrd");
  // From the long bar, ten distances are 0 and the others 1 to 10. From the short one, all ten are 0.
  ExpectClose(Figures(""), { 2.0 / 3, 10, 9.05, 55.0 / 30, 0.7 }, 1e-12);
  ExpectClose(Figures("--combine pooled"), { 2.0 / 3, 10, 8.55, 55.0 / 30, 0.7 }, 1e-12);
  ExpectClose(Figures("--combine mean"), { 2.0 / 3, 10, 4.525, 55.0 / 40, 0.7 }, 1e-12);
  ExpectClose(Figures("--percentile 50 --tolerance 4"), { 2.0 / 3, 10, 0.5, 55.0 / 30, 0.8 }, 1e-12);
  ExpectClose(Figures("--sampling 2,1 --threads 1"), { 2.0 / 3, 20, 18.1, 55.0 / 15, 2.0 / 3 }, 1e-12);
}

TEST_P(Compare, ALabelThatIsAbsentIsARow)
{
  Save(MakeImage({ 1, 2, 0 }), "a.nrrd");
  Save(MakeImage<float>({ 1, 0, -3 }), "b.nrrd");
  const Outcome all = Call("compare a.nrrd b.nrrd --format csv --backend", { GetParam() });
  ExpectParts(UpToUnit(all.out), { "unit\n-3,,0,inf,inf,inf,0,mm\n1,,1,0,0,0,1,mm\n2,,0,inf,inf,inf,0,mm\n" });
  ExpectParts(all.err, { "reference has label 2", "prediction has label -3", "--pair" });
  EXPECT_EQ(Rows("--label 700,1,700"), "700,,nan,nan,nan,nan,nan,mm\n1,,1,0,0,0,1,mm\n");
  EXPECT_EQ(Rows("--background 1 --label 0"), "0,,0,1,1,1,1,mm\n");
}

TEST_P(Compare, PairsAndTolerancesGoByNumberOrName)
{
  SaveSegments(MakeImage({ 1, 0, 0, 2 }), { { 1, "liver" }, { 2, "lung,left" } }, "a.nrrd");
  SaveSegments(MakeImage({ 0, 0, 7, 8 }), { { 7, "Leber" }, { 8, "Lunge" } }, "b.nrrd");
  const std::string lung = "2,\"lung,left\",1,0,0,0,1,mm\n";
  EXPECT_EQ(Rows("--pair 1=7"), "1,liver,0,2,2,2,0,mm\n");
  EXPECT_EQ(Rows("--pair lung,left=Lunge --pair 1=Leber"), lung + "1,liver,0,2,2,2,0,mm\n");
  EXPECT_EQ(Rows("--pair liver=7,lung,left=8 --tolerance liver=2,2=0"), "1,liver,0,2,2,2,1,mm\n" + lung);
  EXPECT_EQ(Rows("--pair 1=7,2=7 --tolerance 2 --tolerance 2=0.5"),
            "1,liver,0,2,2,2,1,mm\n2,\"lung,left\",0,1,1,1,0,mm\n");
  EXPECT_EQ(Rows("--label 7 --pair 2=8"), "7,Leber,0,inf,inf,inf,0,mm\n" + lung);
}

TEST_P(Compare, ACroppedOrFlippedGridIsTheSameGrid)
{
  Save(Bar(20), "a.nrrd");
  TestImage crop = MakeImage(std::vector<std::uint8_t>(10, 1));
  crop.origin = { 1.005, 1 };
  Save(crop, "b.nrrd");
  crop.origin = { 10, 1 };
  crop.axes = { { -1, 0 }, { 0, 1 } };
  Save(crop, "flipped.mha");
  for (const Words & files : { Words{ "a.nrrd", "b.nrrd" }, { "a.nrrd", "flipped.mha" }, { "flipped.mha", "a.nrrd" } })
    ExpectClose(Figures("", files), { 2.0 / 3, 10, 9.05, 55.0 / 30, 0.7 }, 1e-12);
}

TEST_P(Compare, LabelsAreChosenByNameInEachFile)
{
  SaveSegments(MakeImage({ 1, 2, 3 }), { { 1, "liver" }, { 2, "L1 - L2" } }, "a.nrrd");
  SaveSegments(MakeImage({ 2, 1, 3 }), { { 2, "liver" }, { 1, "L1 - L2" } }, "b.nrrd");
  EXPECT_EQ(Rows("--label liver,3"), "1,liver,1,0,0,0,1,mm\n3,,1,0,0,0,1,mm\n");
  ExpectParts(UpToUnit(Call("compare a.nrrd b.nrrd --format csv --label", { "3, L1 - L2" }).out),
              { "\n2,L1 - L2,1,0,0,0,1,mm\n" });
}

TEST_P(Compare, ATiffOrPngTakesWhatItLacksFromTheOtherGrid)
{
  TestImage image = MakeImage({ 1, 0, 0, 0, 0, 0, 0, 0 }, { 2, 2, 2 });
  TestImage moved = MakeImage({ 0, 0, 0, 0, 1, 0, 0, 0 }, { 2, 2, 2 });
  Save(moved, "plain.tif");
  moved.spacing = { 0.25, 0.25, 1 };
  Save(moved, "finer.tif");
  image.spacing = moved.spacing = { 0.5, 0.5, 2 };
  Save(moved, "b.tif");
  image.origin = { -3.3, 4, 5 };
  image.axes = { { 0, 1, 0 }, { -1, 0, 0 }, { 0, 0, 1 } };
  Save(image, "a.nrrd");
  for (const char * tiff : { "b.tif", "plain.tif" })
  {
    EXPECT_EQ(Rows("", { "a.nrrd", tiff }), "1,,0,2,2,2,0,mm\n");
    EXPECT_EQ(Rows("", { tiff, "a.nrrd" }), "1,,0,2,2,2,0,mm\n");
  }
  ExpectError(1, "compare a.nrrd finer.tif", { "0.25", "resample" });
  EXPECT_EQ(Rows("--sampling 1,1,3", { "a.nrrd", "finer.tif" }), "1,,0,3,3,3,0,mm\n");
  EXPECT_EQ(Rows("--sampling 1,1,3", { "finer.tif", "b.tif" }), "1,,1,0,0,0,1,mm\n");

  TestImage bar = Bar(20);
  bar.spacing = { 2, 2 };
  bar.origin = { 7, 7 };
  Save(bar, "bar.mha");
  Save(Bar(10), "bar.png");
  EXPECT_EQ(Figures("", { "bar.png", "bar.mha" })[1], 20);
}

TEST_P(Compare, TheSpinePairAgreesWithMonai)
{
  const Words files{ (DataFolder() / "spine_ref.nii.gz").string(), (DataFolder() / "spine_pred.nii.gz").string() };
  if (!std::filesystem::exists(files[0]))
  {
    GTEST_SKIP() << "there is no " << files[0] << "; name its folder in GPUDISTANCE_TEST_DATA";
  }
  ExpectClose(Figures("--label 2", files), { 0.949627, 4.131569, 0.585940, 0.142531, 0.969370 }, 1e-6);
  Numbers figures = Figures("--label 26", files);
  figures.pop_back();
  ExpectClose(figures, { 0.969824, 3.351615, 1.171880, 0.190982 }, 1e-6);
  EXPECT_NEAR(Figures("--label 26 --combine pooled", files)[2], 0.828644, 1e-6);
}

TEST_P(Compare, NamesComeFromAFileOf3DSlicer)
{
  const std::string file = (DataFolder() / "slicer_single.seg.nrrd").string();
  if (!std::filesystem::exists(file))
  {
    GTEST_SKIP() << "there is no " << file << "; name its folder in GPUDISTANCE_TEST_DATA";
  }
  EXPECT_EQ(Rows("--label 5 --pair ribs=1", { file, file }), "5,right lung,1,0,0,0,1,mm\n1,ribs,1,0,0,0,1,mm\n");
}

using CompareUsage = Program;

TEST_F(CompareUsage, BadOptionsAreRefusedBeforeReading)
{
  const std::vector<std::pair<std::string, Words>> cases{
    { "--format xml", { "table|csv|json" } },
    { "--combine min", { "max|pooled|mean" } },
    { "--percentile 101", { "101", "0 to 100" } },
    { "--percentile -1", { "-1", "0 to 100" } },
    { "--percentile nan", { "nan", "0 to 100" } },
    { "--tolerance inf", { "inf", "finite" } },
    { "--tolerance 1=-2", { "-2", "at least 0" } },
    { "--tolerance 1,5", { "\"1,5\" is not a number" } },
    { "--tolerance 1=0,5", { "\"0,5\" is not a number" } },
    { "--tolerance 1=0,5,2=1", { "\"5,2\" is not a number" } },
    { "--tolerance 1=2,1=3", { "1 twice" } },
    { "--tolerance 1 --tolerance 2", { "twice" } },
    { "--tolerance 0,5mm", { "\"0,5mm\" is not a number", "0.5mm for one", "0.0,5mm for two" } },
    { "--tolerance 1,5,2,5", { "5 twice", "with a point" } },
    { "--tolerance 1;2", { "with a point" } },
    { "--tolerance 1,2,", { "\"\" is not a number" } },
    { "--tolerance 1,2,-5", { "-5", "at least 0" } },
    { "--tolerance 1,2,5um", { "unit on only some" } },
    { "--weighting faces", { "voxels|area" } },
    { "--region 1,2", { "whole=1,2,3" } },
    { "--region 7=1,2", { "a name and its labels" } },
    { "--region a=", { "a name and its labels" } },
    { "--region a=1,b=2", { "repeat the option" } },
    { "--region a=1 --region a=2", { "\"a\" twice" } },
    { "--region a=1,0", { "label 0 is the background" } },
    { "--region a=1.5", { "1.5 is not a label" } },
    { "--region a=1 --level 0.5", { "--level", "--channels" } },
    { "--ignore 0", { "label 0 is the background" } },
    { "--ignore 3,4", { "\"3,4\" is not a number" } },
    { "--points points.nrrd", { "points.nrrd", ".csv" } },
    { "--tolerance =2", { "LABEL=MM" } },
    { "--pair 1", { "REFERENCE_LABEL=PREDICTION_LABEL" } },
    { "--pair 1=", { "REFERENCE_LABEL=PREDICTION_LABEL" } },
    { "--pair 1=2=3", { "REFERENCE_LABEL=PREDICTION_LABEL" } },
    { "--pair 1=2;3=4", { "commas" } },
    { "--pair 1=2,3", { "\"2,3\" is not a number" } },
    { "--pair 1.5=2", { "1.5 is not a label" } },
    { "--pair 1=1,1=2", { "label 1", "both 1 and 2" } },
    { "--label liver --pair liver=2", { "label liver", "both liver and 2" } },
    { "--label 1-2", { "\"1-2\" is not a number", "such as 3\n" } },
    { "--label liver,", { "\"\" is not a number" } },
    { "--pair 1=0", { "label 0 is the background" } },
    { "--label 9223372036854775808", { "int64" } },
    { "--compress", { "--compress" } },
    { "--preview look.jpg", { "look.jpg", ".png" } },
  };
  for (const auto & [options, parts] : cases)
    ExpectError(2, "compare absent.nrrd absent.nrrd " + options, parts);
  ExpectError(2, "compare absent.nrrd", { "PREDICTION" });
}

TEST_F(CompareUsage, ImagesThatDoNotMatchAreRefused)
{
  TestImage image = Bar(20);
  image.origin = { 1, 0 };
  Save(image, "a.nrrd");
  image.origin = { 0.25, 0 };
  Save(image, "shifted.nrrd");
  Save(ScatteredLabels({ 24, 3, 2 }), "solid.nrrd");
  Save(ScatteredLabels({ 20, 3 }), "small.png");
  ExpectError(1, "compare a.nrrd shifted.nrrd", { "a.nrrd", "shifted.nrrd", "(1, 0)", "(0.25, 0)", "resample" });
  ExpectError(1, "compare a.nrrd solid.nrrd", { "size 24 x 3,", "size 24 x 3 x 2,", "two 2-D images" });
  ExpectError(1, "compare a.nrrd small.png", { "24 x 3 and 20 x 3", "PNG" });
  ExpectError(2, "compare a.nrrd a.nrrd --sampling 1,1,1", { "3 numbers", "2-D" });
  ExpectError(1, "compare a.nrrd a.nrrd --background -1", { "a.nrrd", "--background -1", "uint8" });
  ExpectError(1, "compare a.nrrd absent.nrrd", { "absent.nrrd", "no such file" });
}

TEST_F(CompareUsage, AProbabilityMapIsRefused)
{
  Save(MakeImage({ 0, 1 }), "a.nrrd");
  Save(MakeImage<float>({ 0, 0.75F }), "b.nrrd");
  ExpectError(1, "compare a.nrrd b.nrrd", { "b.nrrd", "0.75", "whole numbers", "--level" });
}

TEST_F(CompareUsage, ANameThatTheFileLacksIsARowAndAWarning)
{
  SaveSegments(MakeImage({ 1, 2 }), { { 1, "liver" }, { 2, "cyst" } }, "a.nrrd");
  SaveSegments(MakeImage({ 1, 0 }), { { 1, "liver" } }, "b.nrrd");
  ExpectWarning("compare a.nrrd b.nrrd --pair cyst=cyst", { "\"cyst\"", "b.nrrd", "has \"liver\"" });
  const std::string csv = UpToUnit(Call("compare a.nrrd b.nrrd --format csv --pair cyst=cyst,gut=1,bone=bone").out);
  EXPECT_EQ(csv.substr(csv.find('\n') + 1),
            "2,cyst,0,inf,inf,inf,0,mm\n,gut,0,inf,inf,inf,0,mm\n,bone,nan,nan,nan,nan,nan,mm\n");
}

TEST_F(CompareUsage, ANameMustMeanOneLabel)
{
  SaveSegments(MakeImage({ 1, 2, 3 }), { { 1, "rib" }, { 2, "rib" }, { 3, "lung" } }, "a.nrrd");
  Save(MakeImage({ 1, 2, 3 }), "b.nrrd");
  ExpectError(1, "compare a.nrrd b.nrrd --pair rib=1", { "\"rib\"", "1 and 2" });
  ExpectError(1, "compare a.nrrd b.nrrd --pair 1=rib", { "b.nrrd", "holds no names" });
  ExpectError(1, "compare a.nrrd b.nrrd --tolerance lung=1,3=2", { "\"lung\"", "also by its number" });
  ExpectError(1, "compare a.nrrd b.nrrd --pair lung=1,3=2", { "label 3", "its name and its number" });
  ExpectError(1, "compare a.nrrd b.nrrd --label lung", { "--label names", "b.nrrd", "holds no names" });
}

TEST_F(CompareUsage, AToleranceThatNoRowUsesGetsOneWarning)
{
  SaveSegments(MakeImage({ 1, 2 }), { { 1, "liver" }, { 2, "cyst" } }, "a.nrrd");
  ExpectWarning("compare a.nrrd a.nrrd --tolerance 7=3,1=2,cyst=2", { "label 7 has no effect" });
  ExpectWarning("compare a.nrrd a.nrrd --pair 1=2 --tolerance 2=3", { "label 2 has no effect" });
  ExpectWarning("compare a.nrrd a.nrrd --label 1 --tolerance cyst=3", { "label cyst has no effect" });
  ExpectWarning("compare a.nrrd a.nrrd --tolerance gut=3", { "\"gut\", which is not in" });
}

TEST_F(CompareUsage, WarnsOfWhatMakesScoresMislead)
{
  SaveSegments(MakeImage({ 1, 2 }), { { 1, "liver" }, { 2, "cyst" } }, "a.nrrd");
  ExpectWarning("compare a.nrrd a.nrrd --percentile 0.95", { "0.95", "95 may be meant" });
  Save(MakeImage({ 0, 0 }), "zeros.nrrd");
  ExpectWarning("compare zeros.nrrd zeros.nrrd", { "neither", "has a label" });
  SaveBytes("NRRD0004\ntype: uint8\ndimension: 2\nsizes: 2 1\nspacings: nan 1\nencoding: text\n\n1 0\n", "nan.nrrd");
  ExpectWarning("compare zeros.nrrd nan.nrrd", { "spacing along x", "nan.nrrd" });
}
} // namespace gpudistance::cli_test
