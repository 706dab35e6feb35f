#include "Scores.h"

#include "Commands/Program.h"

#include "gpudistance/Runtime.h"

#include <array>
#include <iostream>
#include <locale>

namespace gpudistance::cli_test
{
class CompareText : public Program
{
protected:
  /** Label 1 is two voxels in the reference and one in the prediction, which lacks label 2. */
  void
  SetUp() override
  {
    Program::SetUp();
    SaveSegments(MakeImage({ 1, 1, 0, 2 }),
                 { { 1,
                     "H\xc3\xbc"
                     "fte" } },
                 "a.nrrd");
    Save(MakeImage({ 1, 0, 0, 0 }), "b.nrrd");
  }

  static std::string
  Print(const std::string & options)
  {
    const Outcome outcome = Call("compare a.nrrd b.nrrd --backend cpu " + options);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  }
};

TEST_F(CompareText, TheTableIsAligned)
{
  EXPECT_EQ(Print("--label 1,3 --pair 2=1"),
            "label  name       dice  hausdorff  hausdorff95      assd  surface_dice  unit\n"
            "    1  H\xc3\xbc"
            "fte  0.666667   1.000000     0.950000  0.333333      1.000000    mm\n"
            "    3              nan        nan          nan       nan           nan    mm\n"
            "  2=1         0.000000   3.000000     3.000000  3.000000      0.000000    mm\n");
}

TEST_F(CompareText, CsvHasAllDigitsAndNamesThePercentile)
{
  EXPECT_EQ(Print("--format csv --label 2"),
            "label,name,dice,hausdorff,hausdorff95,assd,surface_dice,unit,iou,precision,recall,reference_ml,"
            "prediction_ml,reference_area,prediction_area,hausdorff_i,hausdorff_j,hausdorff_k,hausdorff_x,hausdorff_y,"
            "hausdorff_z,hausdorff_image,region,ignore,dataset,weighting\n"
            "2,,0,inf,inf,inf,0,mm,0,0,0,nan,nan,nan,nan,,,,,,,,,,,voxels\n");
  EXPECT_EQ(SplitCsv(Print("--format csv --percentile 99.50"))[0][4], "hausdorff99.5");
  EXPECT_EQ(SplitCsv(Print("--format csv"))[1][2], "0.6666666666666666");
}

TEST_F(CompareText, JsonHasEachDirectionAndTheSettings)
{
  EXPECT_EQ(Print("--format json --pair 1=1 --percentile 75 --combine mean --tolerance 1=0.5 --sampling 2,3"),
            "{\n  \"version\": \"" + Version() +
              R"(",
  "settings": {
    "percentile": 75,
    "combine": "mean",
    "tolerance": 1,
    "label_tolerances": {
      "1": 0.5
    },
    "pairs": [
      {
        "reference": 1,
        "prediction": 1
      }
    ],
    "segments": [],
    "background": 0,
    "sampling": [
      2,
      3
    ],
    "level": null,
    "ignore_geometry": false,
    "channels": false,
    "weighting": "voxels",
    "further_tolerances": [],
    "regions": {},
    "ignore": null,
    "dataset": null
  },
  "cases": [
    {
      "case": "a",
      "reference": "a.nrrd",
      "prediction": "b.nrrd",
      "spacing": [
        2,
        3
      ],
      "backend": "cpu",
      "labels": [
        {
          "label": 1,
          "prediction_label": 1,
          "name": ")"
              "H\xc3\xbc"
              R"(fte",
          "dice": 0.6666666666666666,
          "hausdorff": 2,
          "hausdorff75": 0.75,
          "assd": 0.5,
          "surface_dice": 0.6666666666666666,
          "tolerance": 0.5,
          "reference_voxels": 2,
          "prediction_voxels": 1,
          "reference_to_prediction": {
            "maximum": 2,
            "mean": 1,
            "median": 1,
            "standard_deviation": 1,
            "percentile": 1.5
          },
          "prediction_to_reference": {
            "maximum": 0,
            "mean": 0,
            "median": 0,
            "standard_deviation": 0,
            "percentile": 0
          },
          "iou": 0.5,
          "precision": 1,
          "recall": 0.5,
          "reference_ml": "NaN",
          "prediction_ml": "NaN",
          "reference_area": "NaN",
          "prediction_area": "NaN",
          "hausdorff_place": {
            "index": [
              1,
              0
            ],
            "point": [
              1,
              0
            ],
            "image": "reference"
          },
          "region": null
        }
      ],
      "diagonal": 8,
      "unit": "mm",
      "dataset": null
    }
  ],
  "unit": "mm"
}
)");
}

TEST_F(CompareText, JsonHasStringsForWhatIsNotFinite)
{
  const std::string json = Print("--format json --label 2,3");
  ExpectParts(json, { R"("hausdorff": "Infinity")", R"("median": "Infinity")", R"("dice": "NaN")" });
  for (const char * bare : { ": inf", ": nan", ": -", ": Inf", ": NaN" })
    EXPECT_EQ(json.find(bare), std::string::npos) << json;
}

TEST_F(CompareText, AnyNameStaysText)
{
  struct Name
  {
    std::string inHeader, table, csv, json;
  };
  const std::vector<Name> names{
    { "=1+1", "=1+1", "'=1+1", "=1+1" },
    { "+C", "+C", "'+C", "+C" },
    { "-C", "-C", "'-C", "-C" },
    { "@SUM(1,2)", "@SUM(1,2)", "\"'@SUM(1,2)\"", "@SUM(1,2)" },
    { "T1-T2", "T1-T2", "T1-T2", "T1-T2" },
    { "a;b", "a;b", "\"a;b\"", "a;b" },
    { "5\" rod", "5\" rod", "\"5\"\" rod\"", "5\\\" rod" },
    { R"(a\\b)", R"(a\b)", R"(a\b)", R"(a\\b)" },
    { R"(a\n=1)", R"(a\x0a=1)", "\"a\n=1\"", R"(a\n=1)" },
    { R"(\n=1)", "=1", "'=1", "=1" },
    { "a\x1b[2J\t\x7f", R"(a\x1b[2J\x09\x7f)", R"(a\x1b[2J\x09\x7f)", R"(a\u001b[2J\t\u007f)" },
    { "\xc2\x9b\xe2\x80\xa8", R"(\xc2\x9b\xe2\x80\xa8)", R"(\xc2\x9b\xe2\x80\xa8)", R"(\u009b\u2028)" },
    { "\xe8\x82\x9d\xf0\x9f\xab\x81",
      "\xe8\x82\x9d\xf0\x9f\xab\x81",
      "\xe8\x82\x9d\xf0\x9f\xab\x81",
      "\xe8\x82\x9d\xf0\x9f\xab\x81" },
    // Latin-1, an overlong form, a surrogate, and a character that is cut off.
    { "r\xe9n", R"(r\xe9n)", R"(r\xe9n)", R"(r\\xe9n)" },
    { "\xc0\xaf", R"(\xc0\xaf)", R"(\xc0\xaf)", R"(\\xc0\\xaf)" },
    { "\xed\xa0\x80", R"(\xed\xa0\x80)", R"(\xed\xa0\x80)", R"(\\xed\\xa0\\x80)" },
    { "z\xe8\x82", R"(z\xe8\x82)", R"(z\xe8\x82)", R"(z\\xe8\\x82)" },
  };
  for (const Name & name : names)
  {
    SaveSegments(MakeImage({ 1, 0, 0, 0 }), { { 1, name.inHeader } }, "a.nrrd");
    ExpectParts(Print(""), { "    1  " + name.table + "  " });
    ExpectParts(UpToUnit(Print("--format csv")), { "\n1," + name.csv + ",1,0,0,0,1,mm\n" });
    ExpectParts(Print("--format json"), { R"("name": ")" + name.json + "\",\n" });
    ExpectWarning("compare a.nrrd b.nrrd --pair other=1", { "has \"" + name.table + "\"\n" });
  }
}

TEST_F(CompareText, NumbersDoNotFollowTheLocale)
{
  struct German : std::numpunct<char>
  {
    [[nodiscard]] char
    do_decimal_point() const override
    {
      return ',';
    }
    [[nodiscard]] char
    do_thousands_sep() const override
    {
      return '.';
    }
    [[nodiscard]] std::string
    do_grouping() const override
    {
      return "\3";
    }
  };
  for (const std::string format : { "table", "csv", "json" })
  {
    const std::string options = "--label 1,1234 --percentile 97.5 --format " + format;
    const std::string expected = Print(options);
    const std::locale earlier = std::locale::global(std::locale(std::locale::classic(), new German));
    const std::string actual = Print(options);
    std::locale::global(earlier);
    EXPECT_EQ(actual, expected);
  }
}

TEST_F(CompareText, AFailedWriteIsAnError)
{
  struct Full : std::streambuf
  {
  } full;
  const std::array argv{ "gpudistance", "compare", "a.nrrd", "b.nrrd" };
  testing::internal::CaptureStderr();
  std::streambuf * const earlier = std::cout.rdbuf(&full);
  const int status = app::Run(static_cast<int>(argv.size()), argv.data());
  std::cout.rdbuf(earlier);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "gpudistance: error: cannot write to the standard output\n");
  EXPECT_EQ(status, 1);
}
} // namespace gpudistance::cli_test
