#include "Program.h"

#include "Commands/Shared/Console.h"

#include "gpudistance/Runtime.h"
#include "itksys/SystemTools.hxx"

#ifndef _WIN32
#  include <fcntl.h>
#  include <unistd.h>
#endif

namespace gpudistance::cli_test
{
using Command = Program;

TEST_F(Command, HelpAndVersionGoToTheStandardOutput)
{
  EXPECT_EQ(Call("--version").out, "gpudistance " + Version() + '\n');
  for (const auto & [line, word] : { std::pair{ "--help", "nearest" }, { "distance --help", "--inside-positive" } })
  {
    const Outcome outcome = Call(line);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_NE(outcome.out.find(word), std::string::npos) << outcome.out;
  }
}

TEST_F(Command, InfoNamesTheGpusOrWhyCudaIsUnusable)
{
  const Outcome outcome = Call("info");
  const CudaInfo cuda = QueryCuda();
  EXPECT_EQ(outcome.status, 0);
  for (const std::string & part :
       { Version(), QueryCpu().instructionSet, cuda.problem.empty() ? cuda.gpus.at(0).name : cuda.problem })
    EXPECT_NE(outcome.out.find(part), std::string::npos) << outcome.out;
  // These are from the table of drivers in CUDA's release notes.
  const std::map<std::string, std::string> drivers{ { "11", "450" }, { "12", "525" }, { "13", "580" } };
  const std::string needs = "NVIDIA driver " + (cuda.built ? drivers.at(cuda.version.substr(0, 2)) : "") + " or later";
  EXPECT_EQ(outcome.out.find(needs) != std::string::npos, cuda.built) << outcome.out;
}

TEST_F(Command, DemoWritesAPhantomItsMapAndAPreview)
{
  const Outcome outcome = Call("demo");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  for (const char * part : { "back end in", "phantom.nrrd", "signed-distance.nrrd", "preview.png" })
    EXPECT_NE(outcome.out.find(part), std::string::npos) << outcome.out;
  EXPECT_EQ(Load("gpudistance-demo/preview.png").components, 3U);

  const auto labels = Load("gpudistance-demo/phantom.nrrd").Pixels<std::uint8_t>();
  const auto distances = Load("gpudistance-demo/signed-distance.nrrd").Pixels<float>();
  ASSERT_EQ(labels.size(), distances.size());
  std::size_t wrongSigns = 0;
  for (std::size_t voxel = 0; voxel < labels.size(); ++voxel)
    wrongSigns += (labels[voxel] == 0) != (distances[voxel] > 0) ? 1 : 0;
  EXPECT_EQ(wrongSigns, 0U);
}

TEST_F(Command, DemoTakesTheGpuUnlessABackEndIsNamed)
{
  using itksys::SystemTools;
  std::string earlier;
  SystemTools::GetEnv("GPUDISTANCE_BACKEND", earlier);
  const auto expectBackend = [](const std::string & variable, const std::string & line, const std::string & backend)
  {
    SystemTools::PutEnv("GPUDISTANCE_BACKEND=" + variable);
    EXPECT_NE(Call(line).out.find(backend + " back end"), std::string::npos) << variable << ' ' << line;
  };
  expectBackend("", "demo", QueryCuda().problem.empty() ? "cuda" : "cpu");
  expectBackend("", "demo --backend cpu", "cpu");
  expectBackend("cpu", "demo", "cpu");
  SystemTools::PutEnv("GPUDISTANCE_BACKEND=" + earlier);
}

TEST_F(Command, DemoNeedsAFolder)
{
  SaveBytes("text", "file");
  ExpectError(1, "demo file", { "cannot make the folder \"file\"" });
}

TEST_F(Command, WrongUsageHasItsOwnStatus)
{
  ExpectError(2, "", { "name a command" });
  ExpectError(2, "measure", { "measure", "--help" });
  ExpectError(2, "distance in.nrrd", { "OUT", "gpudistance distance --help" });
  ExpectError(2, "nearest in.nrrd out.nrrd --signed", { "--signed" });
  ExpectError(2, "nearest in.nrrd out.nrrd --output colour", { "colour", "label|index|offset" });
}

TEST_F(Command, BadAndContradictoryOptionsAreRefusedBeforeReading)
{
  const std::vector<std::pair<std::string, Words>> cases{
    { "--signed --to background", { "--signed", "--to" } },
    { "--boundary between", { "--boundary", "--signed" } },
    { "--inside-positive", { "--inside-positive", "--signed" } },
    { "--device -1", { "--device", "gpudistance info" } },
    { "--device first", { "--device", "gpudistance info" } },
    { "--sampling 1,0,1", { "along y is 0", "positive" } },
    { "--sampling -2,1", { "along x is -2" } },
    { "--sampling 1,1,inf", { "along z is inf" } },
    { "--sampling nan,1", { "along x is nan" } },
    { "--sampling 0", { "--sampling is 0" } },
    { "--sampling 0,5,0,5", { "X,Y or X,Y,Z" } },
    { "--sampling 1mm,1", { "\"1mm\" is not a number" } },
    { "--label 1,,2", { "--label", "not a number" } },
    { "--label +-1", { "--label", "not a number" } },
    { "--label nan", { "--label is nan" } },
    { "--max-distance -1", { "--max-distance is -1" } },
    { "--max-distance nan", { "--max-distance is nan" } },
    { "--empty-value 1e300", { "1e+300", "--type float64" } },
    { "--threads 0", { "--threads is 0" } },
    { "--threads 1.5", { "--threads is 1.5" } },
    { "--gpu-memory 0", { "--gpu-memory is \"0\"", "2GB" } },
    { "--gpu-memory -1GB", { "\"-1GB\"" } },
    { "--gpu-memory 1,5GB", { "\"1,5GB\"" } },
    { "--gpu-memory GB", { "\"GB\"" } },
    { "--gpu-memory 2iB", { "\"2iB\"" } },
    { "--gpu-memory 50%", { "\"50%\"" } },
    { "--type int16", { "float32|float64" } },
    { "--backend gpu", { "auto|cuda|cpu" } },
    { "--preview look.jpg", { "look.jpg", ".png" } },
  };
  for (const auto & [options, parts] : cases)
    ExpectError(2, "distance absent.nrrd out.nrrd " + options, parts);
  ExpectError(2, "distance absent.nrrd out.nii --compress", { "--compress", ".nii.gz" });
  ExpectError(2, "nearest absent.nrrd out.png --preview ./out.png", { "both" });
}

TEST_F(Command, SamplingNeedsOneNumberAnAxis)
{
  Save(ScatteredLabels({ 5, 5, 5 }), "solid.nrrd");
  Save(ScatteredLabels({ 5, 5 }), "flat.nrrd");
  ExpectError(2, "distance solid.nrrd out.nrrd --sampling 1,1", { "2 numbers", "3-D" });
  ExpectError(2, "distance flat.nrrd out.nrrd --sampling 1,1,1", { "3 numbers", "2-D" });
}

TEST_F(Command, AGpuMemoryLimitTakesUnitsAndMustHoldOnePiece)
{
  Save(ScatteredLabels({ 70, 5, 5 }), "in.nrrd");
  const std::vector<std::pair<std::string, std::string>> sizes{
    { "100", "100" },    { "1e3", "1000" },        { "2kB", "2000" },      { "1.5KiB", "1536" },
    { ".002M", "2000" }, { "0.000001gb", "1000" }, { "0.001MiB", "1049" },
  };
  for (const auto & [typed, bytes] : sizes)
    ExpectError(
      1, "distance in.nrrd out.nrrd --backend auto --gpu-memory " + typed, { "limit of " + bytes + " bytes" });
  for (const std::string job :
       { "nearest in.nrrd out.nrrd", "margin in.nrrd out.nrrd --mm 2", "compare in.nrrd in.nrrd" })
    ExpectError(1, job + " --backend auto --gpu-memory 100", { "the least that works is" });
  EXPECT_EQ(Call("distance in.nrrd out.nrrd --gpu-memory", { "2 GB" }).status, 0);
}

TEST_F(Command, ALabelThatIsNotInTheImageGetsThoseThatAre)
{
  Save(MakeImage({ 0, 9, 9, 2 }), "in.nrrd");
  ExpectError(1, "distance in.nrrd out.nrrd --label 2,5", { "label 5 is not in the image", "0, 2, 9\n" });
  Save(MakeImage({ 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1 }), "in.nrrd");
  ExpectError(1, "nearest in.nrrd out.nrrd --label 0", { "holds 1, 2, 3", "11, 12 and more\n" });
}

TEST_F(Command, AValueThatThePixelsCannotHoldIsRefused)
{
  Save(MakeImage({ 0, 1, 255 }), "byte.nrrd");
  for (const std::string value : { "256", "-1", "1.5", "inf" })
  {
    ExpectError(1, "distance byte.nrrd out.nrrd --label " + value, { "label " + value, "uint8", "0 to 255" });
    ExpectError(1, "distance byte.nrrd out.nrrd --background " + value, { "--background " + value, "uint8" });
  }
  Save(MakeImage<std::int64_t>({ 0, 9007199254740992 }), "long.nrrd");
  ExpectError(1, "distance long.nrrd out.nrrd --label 9223372036854775808", { "int64" });
  ExpectError(1, "distance long.nrrd out.nrrd --label 9007199254740993.0", { "int64" });
  Save(MakeImage<float>({ 0, 1 }), "float.nrrd");
  ExpectError(1, "distance float.nrrd out.nrrd --background 1e39", { "float32" });
  ExpectError(1, "distance float.nrrd out.nrrd --label 1e-60", { "float32" });
}

TEST_F(Command, AnImageWithoutASiteGetsAWarning)
{
  Save(MakeImage({ 0, 0 }), "zeros.nrrd");
  Save(MakeImage({ 1, 2 }), "full.nrrd");
  ExpectWarning("distance zeros.nrrd out.nrrd", { "zeros.nrrd", "no foreground", "infinite" });
  ExpectWarning("distance zeros.nrrd out.nrrd --signed --empty-value 5", { "no foreground", "is 5" });
  ExpectWarning("nearest zeros.nrrd out.nrrd --output index", { "no foreground", "-1" });
  ExpectWarning("distance full.nrrd out.nrrd --signed", { "no background" });
  ExpectWarning("distance full.nrrd out.nrrd --to background --label 1,2", { "no background" });
  ExpectQuiet("distance full.nrrd out.nrrd");
  ExpectQuiet("distance zeros.nrrd out.nrrd --to background");
}

TEST_F(Command, CudaWhereThereIsNoneIsRefusedBeforeReading)
{
  const std::string problem = QueryCuda().problem;
  if (problem.empty())
  {
    GTEST_SKIP() << "CUDA can be used here";
  }
  ExpectError(1, "distance absent.nrrd out.nrrd --backend cuda", { problem, "--backend cpu" });
  ExpectError(1, "demo --backend cuda", { problem });
}

#ifndef _WIN32
TEST(Console, ShowsProgressOnATerminalAndRubsItOut)
{
  const int master = posix_openpt(O_RDWR | O_NOCTTY);
  const app::File screen(master < 0 ? nullptr : fdopen(master, "r"));
  if (!screen || grantpt(master) != 0 || unlockpt(master) != 0)
  {
    GTEST_SKIP() << "there are no pseudo-terminals here";
  }
  const auto readUpTo = [&](char last)
  {
    std::string text;
    for (int next = 0; next != last && (next = std::fgetc(screen.get())) != EOF;)
      text += static_cast<char>(next);
    return text;
  };
  const int terminal = open(ptsname(master), O_WRONLY | O_NOCTTY);
  ASSERT_FALSE(terminal < 0);
  app::Console console(app::File(fdopen(terminal, "w")), {});
  console.onProgress("measuring", 0.5);
  const std::string shown = readUpTo('\r');
  EXPECT_NE(shown.find("measuring [###############...............] 50%"), std::string::npos) << shown;

  console.Say("done");
  const std::string rubbedOut = std::string(shown.size() - 1, ' ') + "\rgpudistance: done";
  EXPECT_NE(readUpTo('\n').find(rubbedOut), std::string::npos);
}
#endif
} // namespace gpudistance::cli_test
