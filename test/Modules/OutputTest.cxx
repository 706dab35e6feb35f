#include "Program.h"

#include "IO/Staging.h"

#include <csignal>
#include <fstream>

#ifndef _WIN32
#  include <sys/resource.h>
#endif
#ifdef __SANITIZE_ADDRESS__
#  include <sanitizer/lsan_interface.h>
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
  ExpectError(1, "distance in.nhdr in.nhdr", { "in.nhdr", "destroy the input" });
  ExpectError(1, "distance in.png out.nrrd --preview in.png", { "destroy the input" });
}

TEST_F(Output, ReplacesEarlierFilesAndLeavesNoOthers)
{
  std::filesystem::create_directory("maps");
  Save(MakeImage({ 1, 0, 0 }), "in.nrrd");
  Save(MakeImage({ 7 }), "maps/out.mhd");
  SaveBytes("earlier", "look.png");
  ExpectQuiet("distance in.nrrd maps/out.mhd --preview look.png");
  Words names;
  for (const auto & file : Snapshot())
    names.push_back(file.first);
  EXPECT_EQ(names, (Words{ "in.nrrd", "look.png", "maps", "maps/out.mhd", "maps/out.raw" }));
  EXPECT_EQ(Load("maps/out.mhd").Values(), (Numbers{ 0, 1, 2 }));
  EXPECT_EQ(Load("look.png").components, 3U);
}

TEST_F(Output, AFileThatIsProtectedFromWritingStays)
{
  Save(MakeImage({ 1, 0 }), "in.nrrd");
  SaveBytes("earlier", "out.nrrd");
  std::filesystem::permissions("out.nrrd", std::filesystem::perms::owner_read);
  if (std::ofstream("out.nrrd", std::ios::app))
    GTEST_SKIP() << "this user may write to any file";
  ExpectError(1, "distance in.nrrd out.nrrd", { "cannot write \"out.nrrd\"" });
}

TEST_F(Output, EitherAllFilesArriveOrNone)
{
  SaveBytes("earlier", "replaced");
  const auto before = Snapshot();
  {
    app::Staging staging;
    for (const char * name : { "replaced", "new", "blocked" })
      SaveBytes("later", staging.Add({ name }).string());
    std::filesystem::create_directory("blocked");
    EXPECT_THROW(staging.Commit(), std::runtime_error);
  }
  std::filesystem::remove("blocked");
  EXPECT_EQ(Snapshot(), before);
}

TEST_F(Output, ANameThatItsHeaderCannotHoldIsRefusedBeforeReading)
{
  std::filesystem::create_directory("5%");
  for (const std::string name :
       { "50%d.nhdr", "a%03d.nhdr", "LIST.nhdr", "LISTS.mhd", "a%20b.mhd", "%s.mhd", "~a.mhd", "5%/a.mhd" })
    ExpectError(2, "distance absent.nrrd " + name, { name, "special meaning" });
  Save(MakeImage({ 1, 0 }), "in.nrrd");
  for (const std::string name : { "50%d.nrrd", "LIST.mha", "50%d.hdr", "50%.nhdr", "5%/a.nhdr", "aLIST.mhd" })
    ExpectQuiet("distance in.nrrd " + name);
}

TEST_F(Output, ACompressedNiftiBesideItsPlainNamesakeGetsAWarning)
{
  Save(MakeImage({ 1, 0 }), "in.nrrd");
  ExpectQuiet("distance in.nrrd a.nii");
  ExpectWarning("distance in.nrrd a.nii.gz", { "older \"a.nii\"", "rename" });
  SaveBytes("earlier", "b.img");
  ExpectWarning("distance in.nrrd b.hdr.gz", { "older \"b.img\"" });
}

#ifndef _WIN32
TEST_F(Output, IsWrittenThroughSymbolicLinks)
{
  using std::filesystem::create_symlink;
  std::filesystem::create_directory("store");
  Save(MakeImage({ 1, 0, 0 }), "in.nrrd");
  SaveBytes("earlier", "store/old");
  create_symlink("old", "store/step");
  create_symlink("store/step", "out.nrrd");
  for (const std::string name : { "new.png", "pair.mhd", "pair.raw" })
    create_symlink("store/" + name, name);
  ExpectQuiet("distance in.nrrd out.nrrd --preview new.png");
  ExpectQuiet("distance in.nrrd pair.mhd");
  for (const char * name : { "out.nrrd", "store/step", "new.png", "pair.mhd", "pair.raw" })
    EXPECT_TRUE(std::filesystem::is_symlink(name)) << name;
  for (const char * name : { "out.nrrd", "pair.mhd", "store/pair.mhd" })
    EXPECT_EQ(Load(name).Values(), (Numbers{ 0, 1, 2 })) << name;
  EXPECT_EQ(Load("store/new.png").components, 3U);
}

TEST_F(Output, ALinkThatWouldDoHarmIsRefused)
{
  using std::filesystem::create_symlink;
  Save(MakeImage({ 1, 0 }), "in.nrrd");
  create_symlink("in.nrrd", "input.nrrd");
  ExpectError(1, "distance in.nrrd input.nrrd", { "destroy the input" });
  create_symlink("other.mhd", "half.mhd");
  ExpectError(1, "distance in.nrrd half.mhd", { "half.mhd", "part its two files" });
  create_symlink("out.png", "look.png");
  ExpectError(2, "nearest in.nrrd out.png --preview look.png", { "are both" });
  create_symlink("loop.nrrd", "loop.nrrd");
  EXPECT_EQ(Call("distance in.nrrd loop.nrrd").status, 1);
}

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
#  ifdef __SANITIZE_ADDRESS__
  const __lsan::ScopedDisabler leaks; // ITK's writers of NRRD and PNG leak when they fail.
#  endif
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
      Outcome outcome;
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
