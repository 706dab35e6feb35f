#include "Program.h"

#include "itk_zlib.h"

#include <optional>

namespace gpudistance::cli_test
{
namespace
{
struct Stored
{
  const char * name;
  /** The file that holds the voxels. */
  const char * data;
  bool compressed;
};

/** Changes the bytes of a file from `offset` on. */
void
Patch(const std::string & path, std::size_t offset, const std::string & bytes)
{
  SaveBytes(LoadBytes(path).replace(offset, bytes.size(), bytes), path);
}

void
Replace(const std::string & path, const std::string & from, const std::string & to)
{
  std::string bytes = LoadBytes(path);
  SaveBytes(bytes.replace(bytes.find(from), from.size(), to), path);
}

struct Page
{
  std::optional<std::size_t> subfileType{};
  std::size_t side = 4;
};

/** Writes in.tif, with square pages whose first pixel is 1. */
void
SaveTiff(const std::vector<Page> & pages, const std::string & description = "plain")
{
  std::string bytes("II*\0", 4);
  const auto append = [&](std::size_t value, unsigned int length)
  {
    for (unsigned int byte = 0; byte < length; ++byte)
      bytes += static_cast<char>(value >> 8 * byte);
  };
  constexpr std::size_t descriptionAt = 8;
  for (const Page & page : pages)
  {
    const std::string text = &page == &pages.front() ? description + '\0' : "";
    const std::size_t pixelsAt = bytes.size() + 4 + text.size();
    const std::size_t count = page.side * page.side;
    append(pixelsAt + count, 4);
    bytes += text + '\1' + std::string(count - 1, '\0');

    std::map<std::size_t, std::size_t> tags{ { 256, page.side },     { 257, page.side }, { 258, 8 },    { 262, 1 },
                                             { 270, descriptionAt }, { 273, pixelsAt },  { 279, count } };
    if (page.subfileType)
      tags[254] = *page.subfileType;
    append(tags.size(), 2);
    for (const auto & [tag, value] : tags)
    {
      append(tag, 2);
      append(tag == 270 ? 2 : 4, 2); // text, or 32 bits
      append(tag == 270 ? description.size() + 1 : 1, 4);
      append(value, 4);
    }
  }
  append(0, 4);
  SaveBytes(bytes, "in.tif");
}

std::string
Ome(const std::string & attributes)
{
  return "<?xml version='1.0'?><OME xmlns=''><Image><Pixels SizeX='4' SizeY='4' " + attributes + "/></Image></OME>";
}
} // namespace

class StoredFile
  : public Program
  , public testing::WithParamInterface<Stored>
{
protected:
  void
  SetUp() override
  {
    Program::SetUp();
    const bool flat = GetParam().name == std::string("in.png");
    Save(
      flat ? ScatteredLabels({ 120, 100 }) : ScatteredLabels({ 40, 30, 10 }), GetParam().name, GetParam().compressed);
    SaveBytes("an earlier result", "out.nrrd");
  }

  static std::string
  Line()
  {
    return std::string("distance ") + GetParam().name + " out.nrrd";
  }
};
INSTANTIATE_TEST_SUITE_P(Each,
                         StoredFile,
                         testing::Values(Stored{ "in.nrrd", "in.nrrd", false },
                                         Stored{ "in.nrrd", "in.nrrd", true },
                                         Stored{ "in.nhdr", "in.raw", false },
                                         Stored{ "in.nhdr", "in.raw.gz", true },
                                         Stored{ "in.nii", "in.nii", false },
                                         Stored{ "in.nii.gz", "in.nii.gz", true },
                                         Stored{ "in.hdr", "in.img", false },
                                         Stored{ "in.mha", "in.mha", false },
                                         Stored{ "in.mha", "in.mha", true },
                                         Stored{ "in.mhd", "in.raw", false },
                                         Stored{ "in.mhd", "in.zraw", true },
                                         Stored{ "in.tif", "in.tif", false },
                                         Stored{ "in.tif", "in.tif", true },
                                         Stored{ "in.png", "in.png", true }),
                         [](const auto & stored)
                         { return AsTestName(stored.param.name + 3) + (stored.param.compressed ? "Compressed" : ""); });

TEST_P(StoredFile, IsRefusedWhereverItIsCutOff)
{
  const std::string whole = LoadBytes(GetParam().data);
  for (const std::size_t length :
       { whole.size() - 1, whole.size() - 12, whole.size() / 2, std::size_t{ 100 }, std::size_t{ 20 } })
  {
    SCOPED_TRACE(length);
    SaveBytes(whole.substr(0, length), GetParam().data);
    ExpectError(1, Line(), { "cannot read", GetParam().name, "cut off" });
  }
  SaveBytes(whole, GetParam().data);
  ExpectQuiet(Line());
}

TEST_P(StoredFile, IsRefusedWhenItsDataAreMissing)
{
  std::filesystem::remove(GetParam().data);
  ExpectError(1, Line(), { "cannot read", GetParam().name, GetParam().data });
}

TEST_P(StoredFile, IsRefusedWhenItHoldsSomethingElse)
{
  SaveBytes("<html>" + std::string(500, '.') + "</html>\n", GetParam().name);
  ExpectError(1, Line(), { "cannot read", GetParam().name });
}

using BadFile = Program;

TEST_F(BadFile, MissingEmptyFolderAndUnknownFormatAreNamed)
{
  std::filesystem::create_directory("folder");
  SaveBytes("", "empty.nrrd");
  SaveBytes("text", "notes.txt");
  ExpectError(1, "distance absent.nrrd out.nrrd", { "absent.nrrd", "no such file" });
  ExpectError(1, "distance folder out.nrrd", { "\"folder\"", "is a folder" });
  ExpectError(1, "distance empty.nrrd out.nrrd", { "empty.nrrd", "is empty" });
  ExpectError(1, "distance notes.txt out.nrrd", { "notes.txt", "no known format", ".nii.gz" });
}

TEST_F(BadFile, AnUnreadableOneIsNamed)
{
  Save(MakeImage({ 1, 0 }), "in.nrrd");
  std::filesystem::permissions("in.nrrd", std::filesystem::perms::none);
  if (!LoadBytes("in.nrrd").empty())
  {
    GTEST_SKIP() << "this user may read any file";
  }
  ExpectError(1, "distance in.nrrd out.nrrd", { "in.nrrd", "denied" });
}

TEST_F(BadFile, DamagedCompressedDataAreRefused)
{
  for (const std::string name : { "in.nrrd", "in.nii.gz", "in.mha", "in.png" })
  {
    Save(ScatteredLabels({ 200, 200 }), name, true);
    const std::string whole = LoadBytes(name);
    for (std::size_t at = whole.size() / 2; at < whole.size() / 2 + 20; ++at)
    {
      SaveBytes(whole, name);
      Patch(name, at, { static_cast<char>(~whole[at]) });
      ExpectError(1, "distance " + name + " out.nrrd", { "cannot read", name });
    }
  }
}

TEST_F(BadFile, AHeaderThatClaimsMoreThanTheFileHoldsIsRefused)
{
  const TestImage image = ScatteredLabels({ 8, 8, 8 });
  for (const bool compress : { false, true })
  {
    Save(image, "in.nrrd", compress);
    Replace("in.nrrd", "sizes: 8 8 8", "sizes: 8 8 1000000");
    ExpectError(1, "distance in.nrrd out.nrrd", { "promises 64000000 bytes", "there are 512" });
    Save(image, "in.mha", compress);
    Replace("in.mha", "DimSize = 8 8 8", "DimSize = 8 8 1000000");
    ExpectError(1, "distance in.mha out.nrrd", { "promises 64000000 bytes", "there are 512" });
  }
}

TEST_F(BadFile, APictureThatClaimsMorePixelsThanItHoldsIsRefused)
{
  Save(ScatteredLabels({ 8, 8 }), "in.png");
  Patch("in.png", 16, std::string("\0\0\x10\0\0\0\x10\0", 8));
  const uLong sum = crc32(0, reinterpret_cast<const Bytef *>(LoadBytes("in.png").data() + 12), 17);
  for (unsigned int byte = 0; byte < 4; ++byte)
    Patch("in.png", 29 + byte, { static_cast<char>(sum >> (24 - 8 * byte)) });
  ExpectError(1, "distance in.png out.nrrd", { "too short for 4096 x 4096" });

  // The width's entry, in a little-endian file: tag 256, one 16-bit value.
  const std::string width("\0\1\3\0\1\0\0\0", 8);
  Save(ScatteredLabels({ 8, 8 }), "in.tif");
  Replace("in.tif", width + std::string("\x08\0", 2), width + std::string("\0\x10", 2));
  ExpectError(1, "distance in.tif out.nrrd", { "too short for 4096 x 8" });
}

TEST_F(BadFile, AHeaderThatClaimsMoreThanTheMemoryHoldsIsRefused)
{
  const TestImage image = ScatteredLabels({ 8, 8, 8 });
  Save(image, "in.nrrd");
  Replace("in.nrrd", "sizes: 8 8 8", "sizes: 100000 100000 100000");
  ExpectError(1, "distance in.nrrd out.nrrd", { "100000 x 100000 x 100000", "4.9 PiB of memory" }); // 5.5 bytes a voxel
  ExpectError(1, "nearest in.nrrd out.nrrd", { "12.9 PiB of memory" });                             // 14.5
  ExpectError(1, "nearest in.nrrd out.nrrd --output index", { "23.5 PiB of memory" });              // 26.5
  Replace("in.nrrd", "100000 100000 100000", "10000000 1 10000000");
  ExpectError(1, "nearest in.nrrd out.nrrd", { "591.2 TiB of memory" }); // 6.5

  Save(image, "in.mha");
  Replace("in.mha", "DimSize = 8 8 8", "DimSize = 16777216 16777216 16777216");
  ExpectError(1, "distance in.mha out.nrrd", { "of memory" });
  Replace("in.mha", "16777216", "16777217");
  ExpectError(1, "distance in.mha out.nrrd", { "16777217 voxels along x" });

  constexpr std::size_t sides = 42;
  Save(image, "in.nii");
  Patch("in.nii", sides, std::string(6, '\x7f'));
  ExpectError(1, "distance in.nii out.nrrd", { "32639 x 32639 x 32639", "of memory" });
}

TEST_F(BadFile, TextAndSliceFilesMustBeWholeToo)
{
  const std::string meta = "NDims = 2\nDimSize = 2 2\nElementType = MET_UCHAR\n";
  const std::string nrrd = "NRRD0004\ntype: uchar\ndimension: 2\nsizes: 2 2\n";
  SaveBytes(meta + "BinaryData = False\nElementDataFile = LOCAL\n1 0 0\n", "text.mha");
  SaveBytes(nrrd + "encoding: ascii\n\n1 0 0\n", "text.nrrd");
  SaveBytes(meta + "BinaryData = True\nElementDataFile = LIST\nrow0\nrow1\n", "list.mhd");
  SaveBytes(nrrd + "encoding: raw\ndata file: LIST\nrow0\nrow1\n", "list.nhdr");
  SaveBytes(nrrd + "encoding: raw\ndata file: row%d 0 1 1\n", "series.nhdr");
  SaveBytes({ 1, 0 }, "row0");
  SaveBytes(std::string(1, 0), "row1");
  const Words names{ "text.mha", "text.nrrd", "list.mhd", "list.nhdr", "series.nhdr" };
  for (const std::string & name : names)
    ExpectError(1, "distance " + name + " out.nrrd", { "cannot read", name });

  Replace("text.mha", "1 0 0", "1 0 0 0");
  Replace("text.nrrd", "1 0 0", "1 0 0 0");
  SaveBytes(std::string(2, 0), "row1");
  for (const std::string & name : names)
  {
    ExpectQuiet("distance --squared " + name + " out.nrrd");
    EXPECT_EQ(Load("out.nrrd").Values(), (Numbers{ 0, 1, 1, 2 })) << name;
  }
  Replace("list.mhd", "row1\n", "");
  ExpectError(1, "distance list.mhd out.nrrd", { "lists 1 of 2 data files" });
}

TEST_F(BadFile, ACompressedNiftiIsNotReadFromItsPlainNamesake)
{
  Save(MakeImage({ 1, 0, 0 }), "in.nii.gz");
  Save(MakeImage({ 0, 0, 1 }), "in.nii");
  ExpectError(1, "distance in.nii.gz out.nrrd", { "\"in.nii\"", "rename" });
}

TEST_F(BadFile, AThumbnailOrMaskMayOnlyFollowTheLastPage)
{
  for (const Page & extra : { Page{ 1, 2 }, Page{ 1 }, Page{ 4 } })
    for (const Page & page : { Page{}, Page{ 0 }, Page{ 2 } })
    {
      for (const auto & pages : { std::vector{ extra, page }, { extra, page, page }, { page, extra, page, extra } })
      {
        SaveTiff(pages);
        ExpectError(1, "distance in.tif out.nrrd", { "in.tif", "thumbnail or mask" });
      }
      for (const auto & pages : { std::vector{ page, extra }, { page, page, extra, extra } })
      {
        SaveTiff(pages);
        ExpectQuiet("nearest in.tif out.nrrd");
        EXPECT_EQ(Load("out.nrrd").Values(), Numbers(16 * pages.size() / 2, 1));
      }
    }
}

TEST_F(BadFile, ATiffWhosePagesItkMiscountsIsRefused)
{
  SaveTiff({ { 0 }, {}, {} });
  ExpectError(1, "distance in.tif out.nrrd", { "1 of its 3 pages", "SubfileType" });
  SaveTiff({ { 2 }, { 0 }, { 0 } });
  ExpectError(1, "distance in.tif out.nrrd", { "2 of its 3 pages", "SubfileType" });
}

TEST_F(BadFile, ATiffThatIsNotOneStackIsRefused)
{
  const std::vector<Page> pages(4);
  for (const std::string & stack : Words{ "ImageJ=1\nimages=4\nslices=4\n",
                                          Ome("SizeC='1' SizeZ='1' SizeT='4'"),
                                          R"({"shape": [1, 4, 4, 4, 1]})",
                                          R"({"shape": [4, 4]})" })
  {
    SaveTiff(pages, stack);
    ExpectQuiet("distance in.tif out.nrrd");
  }
  for (const std::string & more : Words{ "ImageJ=1\nimages=4\nslices=2\nframes=2\n",
                                         Ome(R"(SizeZ="2" SizeT="2")"),
                                         Ome("SizeC='2'\nSizeZ='2'"),
                                         R"({"shape": [2, 2, 4, 4]})",
                                         R"({"axes": "TCZYX", "shape":[2,1,2,4,4]})" })
  {
    SaveTiff(pages, more);
    ExpectError(1, "distance in.tif out.nrrd", { "hyperstack" });
  }
  SaveTiff(pages, Ome("SizeZ='2'"));
  ExpectError(1, "distance in.tif out.nrrd", { "4 pages for a stack of 2" });
  SaveTiff(pages, "ImageJ=1\nimages=9\nslices=9\n");
  ExpectError(1, "distance in.tif out.nrrd", { "9 slices", "pages for 4" });
}

TEST_F(BadFile, AVoxelSizeInATiffsDescriptionGetsAWarning)
{
  for (const std::string & sized :
       Words{ "ImageJ=1\nspacing=2.5\n", "ImageJ=1\nunit=um\n", Ome("PhysicalSizeX='0.2'") })
  {
    SaveTiff({ {}, {} }, sized);
    ExpectWarning("distance in.tif out.nrrd", { "in.tif", "voxel size", "not read", "--sampling" });
    ExpectQuiet("distance in.tif out.nrrd --sampling 1,1,2");
  }
  SaveTiff({ {}, {} }, "ImageJ=1\nunit=pixel\n");
  ExpectQuiet("distance in.tif out.nrrd");
}

TEST_F(BadFile, ColoursAndAFourthAxisAreRefused)
{
  TestImage colours = MakeImage({ 1, 2, 3, 0, 0, 0 }, { 2, 1 });
  colours.components = 3;
  for (const std::string name : { "in.png", "in.tif", "in.nrrd", "in.nii", "in.mha" })
  {
    Save(colours, name);
    ExpectError(1, "distance " + name + " out.nrrd", { name, "3 values a voxel" });
  }
  for (const std::string name : { "in.nrrd", "in.nii", "in.mha" })
  {
    Save(ScatteredLabels({ 3, 3, 3, 2 }), name);
    ExpectError(1, "distance " + name + " out.nrrd", { name, "4 dimensions" });
  }
}

TEST_F(BadFile, AShearedNiftiWithoutAQformIsRefused)
{
  constexpr std::size_t qformCode = 252;
  Save(ScatteredLabels({ 8, 8, 8 }), "in.nii");
  Patch("in.nii", qformCode, std::string(2, '\0'));
  // The y and z of the sform's third axis.
  for (const auto & [offset, value] : { std::pair{ 304U, 0.6F }, { 320U, 0.8F } })
    Patch("in.nii", offset, std::string(reinterpret_cast<const char *>(&value), sizeof(value)));
  ExpectError(1, "distance in.nii out.nrrd", { "in.nii", "sheared", "resample" });
}

TEST_F(BadFile, APngWithATransparentValueIsRefused)
{
  const auto chunk = [](const std::string & content)
  {
    const uLong sum = crc32(0, reinterpret_cast<const Bytef *>(content.data()), static_cast<uInt>(content.size()));
    std::string bytes = std::string(3, '\0') + static_cast<char>(content.size() - 4) + content;
    for (int shift = 24; shift >= 0; shift -= 8)
      bytes += static_cast<char>(sum >> shift);
    return bytes;
  };
  Save(MakeImage({ 1, 0 }), "in.png");
  const std::string file = LoadBytes("in.png");
  const std::string grey = chunk(file.substr(12, 17));
  const std::string palette = chunk(file.substr(12, 17).replace(13, 1, "\3")) + chunk("PLTErgbRGB");
  for (const std::string & start : { grey, palette })
  {
    SaveBytes(file.substr(0, 8) + start + file.substr(33), "in.png");
    ExpectQuiet("distance in.png out.nrrd");
    SaveBytes(file.substr(0, 8) + start + chunk("tRNS" + std::string(2, '\0')) + file.substr(33), "in.png");
    ExpectError(1, "distance in.png out.nrrd", { "in.png", "without transparency" });
  }
}
} // namespace gpudistance::cli_test
