#include "Program.h"

#include "Files/Staging.h"

#include <csignal>

#ifndef _WIN32
#  include <sys/resource.h>
#endif

namespace gpudistance::cli_test
{
using Output = Program;

TEST_F(Output, AFormatThatCannotHoldTheResultIsRefusedBeforeTheVoxelsAreRead)
{
  const auto saveHeader = [](const std::string & name, const std::string & fields)
  { SaveBytes("NRRD0004\nencoding: raw\nendian: little\n" + fields + "\n\n", name); };
  saveHeader("flat.nrrd", "type: uchar\ndimension: 2\nsizes: 4 4");
  saveHeader("solid.nrrd", "type: uchar\ndimension: 3\nsizes: 4 4 3");
  saveHeader("wide.nrrd", "type: int\ndimension: 2\nsizes: 40000 2");
  ExpectError(1, "distance flat.nrrd out.png", { "out.png", "PNG cannot hold float32", ".nrrd" });
  ExpectError(1, "distance flat.nrrd out.tif --type float64", { "TIFF cannot hold float64" });
  ExpectError(1, "nearest solid.nrrd out.png", { "PNG cannot hold 3 slices" });
  ExpectError(1, "nearest flat.nrrd out.tif --output index", { "TIFF cannot hold a vector" });
  ExpectError(1, "nearest wide.nrrd out.png", { "PNG cannot hold int32" });
  ExpectError(1, "distance wide.nrrd out.nii", { "NIfTI cannot hold a side of 40000" });
  ExpectError(1, "distance flat.nrrd out.jpg", { "out.jpg", "no known format" });
}

TEST_F(Output, APlaceThatCannotBeWrittenIsRefusedBeforeReading)
{
  std::filesystem::create_directory("folder.nrrd");
  ExpectError(1, "distance absent.nrrd nowhere/out.nrrd", { "no folder \"nowhere\"" });
  ExpectError(1, "distance absent.nrrd out.nrrd --preview nowhere/look.png", { "no folder \"nowhere\"" });
  ExpectError(1, "distance absent.nrrd folder.nrrd", { "cannot write \"folder.nrrd\"" });
}

TEST_F(Output, NeverOverwritesTheInputOrItsDataFile)
{
  for (const char * name : { "in.nrrd", "in.nhdr", "in.png" })
    Save(MakeImage({ 1, 0 }), name);
  ExpectError(1, "distance in.nrrd ./in.nrrd", { "destroy the input" });
  ExpectError(1, "distance in.nhdr in.mhd", { "in.raw", "destroy the input" });
  ExpectError(1, "distance in.png out.nrrd --preview in.png", { "destroy the input" });
}

TEST_F(Output, ReplacesEarlierFilesAndLeavesNoOthers)
{
  std::filesystem::create_directory("maps");
  Save(MakeImage({ 1, 0, 0 }), "in.nrrd");
  for (const char * name : { "maps/out.mhd", "maps/out.raw", "look.png" })
    SaveBytes("earlier", name);
  ExpectQuiet("distance in.nrrd maps/out.mhd --preview look.png");
  Words names;
  for (const auto & file : Snapshot())
    names.push_back(file.first);
  EXPECT_EQ(names, (Words{ "in.nrrd", "look.png", "maps", "maps/out.mhd", "maps/out.raw" }));
  EXPECT_EQ(Load("maps/out.mhd").Values(), (Numbers{ 0, 1, 2 }));
  EXPECT_EQ(Load("look.png").components, 3U);
}

#ifndef _WIN32
namespace
{
/** While it lives, writing fails beyond a file's first bytes, as on a disk that has filled up. */
class FullDisk
{
public:
  explicit FullDisk(std::size_t bytes)
  {
    getrlimit(RLIMIT_FSIZE, &m_EarlierLimit);
    const rlimit limit{ bytes, m_EarlierLimit.rlim_max };
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FullDisk(const FullDisk &) = delete;
  FullDisk &
  operator=(const FullDisk &) = delete;

  ~FullDisk()
  {
    setrlimit(RLIMIT_FSIZE, &m_EarlierLimit);
    std::signal(SIGXFSZ, m_EarlierHandler);
  }

private:
  rlimit m_EarlierLimit{};
  void (*m_EarlierHandler)(int) = std::signal(SIGXFSZ, SIG_IGN);
};
} // namespace

TEST_F(Output, AFullDiskLeavesEarlierFilesAsTheyWere)
{
  Save(ScatteredLabels({ 200, 200 }), "in.nrrd");
  for (const std::string output : { "a.nrrd",
                                    "b.nrrd --compress",
                                    "c.nhdr",
                                    "d.nii",
                                    "e.nii.gz",
                                    "f.hdr",
                                    "g.mha",
                                    "h.mha --compress",
                                    "i.mhd",
                                    "j.tif",
                                    "k.tif --compress",
                                    "l.png" })
  {
    ExpectQuiet("nearest --backend cpu in.nrrd " + output);
    std::size_t longest = 0;
    for (const auto & [name, bytes] : Snapshot())
      if (name[0] == output[0] && name[1] == '.')
        longest = std::max(longest, bytes.size());
    for (const std::size_t room : { longest / 2, longest - 1 })
    {
      SCOPED_TRACE(room);
      const auto before = Snapshot();
      Outcome    outcome;
      {
        const FullDisk full(room);
        outcome = Call("nearest --backend cpu in.nrrd " + output);
      }
      EXPECT_EQ(outcome.status, 1) << output;
      EXPECT_NE(outcome.err.find("free some space"), std::string::npos) << outcome.err;
      EXPECT_TRUE(Snapshot() == before) << output;
    }
  }
}

using OutputDeathTest = Program;

TEST_F(OutputDeathTest, ASignalDuringWritingLeavesEarlierFilesAndNoOthers)
{
  SaveBytes("earlier", "out.nrrd");
  const auto before = Snapshot();
  const auto interruptedWriter = []
  {
    std::signal(SIGINT, SIG_DFL);
    app::Staging staging;
    SaveBytes("half", staging.Add({ "out.nrrd" }).string());
    std::raise(SIGINT);
    std::this_thread::sleep_for(std::chrono::minutes(1));
    std::_Exit(0);
  };
  EXPECT_EXIT(interruptedWriter(), testing::KilledBySignal(SIGINT), "");
  EXPECT_EQ(Snapshot(), before);
}
#endif
} // namespace gpudistance::cli_test
