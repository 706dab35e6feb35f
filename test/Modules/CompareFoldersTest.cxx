#include "Scores.h"

#include "Compare/Comparison.h"

#include <algorithm>
#include <thread>

namespace gpudistance::cli_test
{
namespace
{
void
MakeFolders()
{
  std::filesystem::create_directory("truth");
  std::filesystem::create_directory("guess");
}

void
SaveCase(const std::string & reference, const std::string & prediction)
{
  Save(Bar(20), "truth/" + reference);
  Save(Bar(10), "guess/" + prediction);
}
} // namespace

class Folders : public Program
{
protected:
  void
  SetUp() override
  {
    Program::SetUp();
    MakeFolders();
  }
};

using FoldersOnBackend = ProgramOnBackend;
INSTANTIATE_ON_BACKENDS(FoldersOnBackend);

TEST_P(FoldersOnBackend, EachCaseGetsItsOwnScoresOnOneThreadOrOnAll)
{
  MakeFolders();
  for (std::size_t length = 1; length <= 9; ++length)
  {
    Save(Bar(20), "truth/case" + std::to_string(length) + ".nrrd");
    Save(Bar(length), "guess/case" + std::to_string(length) + ".nrrd");
  }
  for (const std::string options : { "", "--threads 1", "--gpu-memory 1G" })
  {
    const Outcome outcome = Call("compare truth guess/ --format csv --verbose " + options, { "--backend", GetParam() });
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(
      UpToUnit(outcome.out).rfind("case,label,name,dice,hausdorff,hausdorff95,assd,surface_dice,unit\ncase1,1,,", 0),
      0U);
    EXPECT_EQ(Column(outcome.out, 4), (Words{ "19", "18", "17", "16", "15", "14", "13", "12", "11" }));
    ExpectParts(outcome.err, { std::string("scored \"case9\" with the ") + GetParam() + " back end (9 of 9)" });
  }
}

TEST_F(Folders, TheSummaryCountsMissesAndStaysOutOfTheCsv)
{
  Save(MakeImage({ 1, 0, 0, 2 }), "truth/a.nrrd");
  Save(MakeImage({ 1, 0, 0, 0 }), "guess/a.nrrd");
  Save(MakeImage({ 1, 0, 0, 0 }), "truth/b.nrrd");
  Save(MakeImage({ 0, 0, 0, 1 }), "guess/b.nrrd");
  Save(MakeImage({ 0, 0, 0, 0 }), "truth/c.nrrd");
  Save(MakeImage({ 1, 0, 0, 0 }), "guess/c.nrrd");
  const std::string summary =
    "Means of 3 cases. A label that only one image has is missed: Dice 0, and left out of the distances.\n"
    "label  name  cases  missed      dice  hausdorff  hausdorff95      assd  surface_dice  unit\n"
    "    1            3       1  0.333333   1.500000     1.500000  1.500000      0.333333    mm\n"
    "    2            1       1  0.000000        inf          inf       inf      0.000000    mm\n"
    "  all            4       2  0.250000   1.500000     1.500000  1.500000      0.250000    mm\n"
    "\nMedians, standard deviations, and the case with the lowest Dice.\n"
    "label  name  median_dice   sd_dice  median_hausdorff95  sd_hausdorff95  worst_dice  worst_case  unit\n"
    "    1           0.000000  0.471405            1.500000        1.500000    0.000000  b             mm\n"
    "    2           0.000000  0.000000                 inf             nan    0.000000  a             mm\n"
    "  all           0.000000  0.433013            1.500000        1.500000    0.000000  a             mm\n";
  const Outcome table = Call("compare truth guess --missed skip");
  EXPECT_EQ(table.err, "");
  ExpectParts(table.out, { "case  label  name      dice", "\nc         1        0.000000", "\n\n" + summary });

  const Outcome csv = Call("compare truth guess --format csv --missed skip");
  EXPECT_EQ(csv.status, 0);
  EXPECT_EQ(Column(csv.out, 0), (Words{ "a", "a", "b", "c" }));
  EXPECT_EQ(csv.err, summary);

  ExpectParts(Call("compare truth guess --label 2,5").out,
              { "\n    2            1       1  0.000000", "\n    5            0       0       nan" });
  const Outcome json = Call("compare truth guess --format json");
  EXPECT_EQ(json.err, "");
  ExpectParts(json.out,
              { R"("failures": [])", "\"all\": {\n      \"cases\": 4,\n      \"missed\": 2,\n      \"dice\": 0.25," });
}

TEST_F(Folders, NamesAreLookedUpInEachCase)
{
  SaveSegments(MakeImage({ 1, 2 }), { { 1, "liver" }, { 2, "cyst" } }, "truth/a.seg.nrrd");
  SaveSegments(MakeImage({ 2, 1 }), { { 1, "cyst" }, { 2, "liver" } }, "truth/b.seg.nrrd");
  Save(MakeImage({ 9, 0 }), "guess/a.nii.gz");
  Save(MakeImage({ 9, 0 }), "guess/b.nii.gz");
  const Outcome outcome = Call("compare truth guess --format csv --pair liver=9");
  ExpectParts(UpToUnit(outcome.out), { "\na,1,liver,1,0,0,0,1,mm\nb,2,liver,1,0,0,0,1,mm\n" });
  ExpectParts(outcome.err, { "\n   =9  liver      2       0  1.000000" });
}

TEST_F(Folders, OnlyDifferentNamesSplitALabelInTheSummary)
{
  SaveSegments(MakeImage({ 1, 2 }), { { 1, "liver" }, { 2, "cyst" } }, "guess/a.nrrd");
  SaveSegments(MakeImage({ 0, 2 }), { { 2, "node" } }, "guess/b.nrrd");
  Save(MakeImage({ 0, 2 }), "guess/c.nrrd");
  for (const std::string name : { "a", "b", "c" })
    Save(MakeImage({ 1, 2 }), "truth/" + name + ".nrrd");
  ExpectParts(Call("compare truth guess --format csv").err,
              { "surface_dice  unit\n    1  liver      3       2  0.333333",
                "\n    2             1       0",
                "\n    2  cyst       1       0",
                "\n    2  node       1       0" });
}

TEST_F(Folders, AToleranceNeedsOnlyOneCaseWithItsLabel)
{
  SaveCase("a.nrrd", "a.nrrd");
  Save(Bar(3, 2), "truth/b.nrrd");
  Save(Bar(3, 2), "guess/b.nrrd");
  ExpectWarning("compare truth guess --tolerance 1=2,2=2,7=2", { "label 7 has no effect" });
}

TEST_F(Folders, OnlyImagesCountInWhateverFormat)
{
  SaveCase("a.1.nii.gz", "a.1.nrrd");
  SaveCase("b.mhd", "b.nhdr");
  SaveCase("c.hdr", "c.img.gz");
  SaveCase("d e.png", "d e.PNG");
  for (const char * other : { "guess/dataset.json", "guess/a.1.npz", "truth/._b.nii.gz", "truth/.DS_Store" })
    SaveBytes("other", other);
  std::filesystem::create_directory("guess/.git");
  const Outcome outcome = Call("compare truth guess --format csv");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(Column(outcome.out, 0), (Words{ "a.1", "b", "c", "d e" }));
  EXPECT_EQ(Column(outcome.out, 4), Words(4, "10"));
  EXPECT_EQ(outcome.err.find("gpudistance:"), std::string::npos) << outcome.err;

  std::filesystem::create_directory("guess/fold_0");
  ExpectWarning("compare truth guess", { "fold_0", "not searched" });
}

TEST_F(Folders, BadAndUnpairedFilesAreReportedAndTheRestIsScored)
{
  for (const std::string name : { "a", "b", "c", "d", "e", "f" })
    SaveCase(name + ".nrrd", name + ".nrrd");
  SaveBytes("text", "truth/a.nrrd");
  std::filesystem::resize_file("guess/c.nrrd", std::filesystem::file_size("guess/c.nrrd") - 1);
  Save(MakeImage<float>({ 0.5F }), "guess/e.nrrd");
  Save(Bar(1), "truth/lone.nii");
  Save(Bar(1), "guess/extra.nii");
  const Outcome outcome = Call("compare truth guess --format csv");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(Column(outcome.out, 0), (Words{ "b", "d", "f" }));
  ExpectParts(outcome.err,
              { "a.nrrd\": its NRRD header",
                "c.nrrd\": it is cut off",
                "whole numbers",
                "lone.nii\" has no partner in \"guess\"",
                "extra.nii\" has no partner in \"truth\"",
                "Means of 3 cases",
                "error: 5 of 8 cases could not be scored\n" });
  ExpectParts(Call("compare truth guess --format json").out, { R"("case": "lone")", R"("error": "cannot read )" });
}

TEST_F(Folders, SeveralImagesOfOneCaseAreNotGuessedAt)
{
  SaveCase("a.nii.gz", "a.nii.gz");
  Save(Bar(3), "guess/a.png");
  SaveCase("b.nrrd", "b.mha");
  Save(Bar(3), "guess/b.tif");
  const Outcome outcome = Call("compare truth guess --format csv");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(Column(outcome.out, 0), Words{ "a.nii.gz" });
  ExpectParts(outcome.err, { "a.png\" has no partner of its whole name", "b.nrrd", "b.mha", "b.tif" });
}

TEST_F(Folders, CaseNamesStayText)
{
  SaveCase("=1+1,x.nrrd", "=1+1,x.nrrd");
  ExpectParts(Call("compare truth guess --format csv").out, { "\n\"'=1+1,x\",1,," });
}

TEST_F(Folders, WithoutAnyPairThereIsOneError)
{
  std::filesystem::create_directory("truth/a");
  ExpectError(1, "compare truth guess", { "no NRRD", "\"truth\"", "sub-folders" });
  SaveCase("a.nrrd", "a_pred.nrrd");
  ExpectError(1, "compare truth guess", { "no files", "a.nrrd", "a_pred.nrrd" });
  ExpectError(1, "compare truth absent", { "\"absent\"", "no such folder" });
  ExpectError(1, "compare absent absent", { "\"absent\"", "no such file or folder" });
  ExpectError(2, "compare truth/a.nrrd guess", { "\"guess\" is a folder", "two files, or two folders" });
}

TEST_F(Folders, ProgressAndWarningsComeInOrderOnTheCallingThread)
{
  struct Recorder
  {
    void
    Note(const std::string & event)
    {
      EXPECT_EQ(std::this_thread::get_id(), thread);
      if (events.empty() || events.back() != event)
        events.push_back(event);
    }

    std::thread::id thread = std::this_thread::get_id();
    Words events;
    Numbers shares;
  } recorder;
  app::Reporter reporter;
  reporter.onWarning = [&](const std::string & line)
  { recorder.Note(line.find("spacing") != std::string::npos ? "warning" : line); };
  reporter.onProgress = [&](const std::string & step, std::optional<double> done)
  {
    recorder.Note(step);
    recorder.shares.push_back(done.value_or(-1));
  };
  SaveCase("a.nrrd", "a.nrrd");
  SaveCase("b.nrrd", "b.nrrd");
  SaveBytes("NRRD0004\ntype: uint8\ndimension: 2\nsizes: 2 1\nspacings: nan 1\nencoding: text\n\n1 0\n",
            "guess/b.nrrd");
  const app::CaseListener listener{ [&](const app::ScoredCase & scored, std::size_t, std::size_t)
                                    { recorder.Note(scored.files.name); },
                                    [&](const app::FailedCase & failure) { recorder.Note(failure.cause); } };
  app::RunComparison({ "truth", "guess", {} }, reporter, listener);
  EXPECT_EQ(recorder.events, (Words{ "case 1 of 2", "a", "case 2 of 2", "warning", "case 2 of 2", "b" }));
  EXPECT_TRUE(std::is_sorted(recorder.shares.begin(), recorder.shares.end()));
  EXPECT_EQ(recorder.shares.front(), 0);
  EXPECT_EQ(recorder.shares.back(), 1);
}
} // namespace gpudistance::cli_test
