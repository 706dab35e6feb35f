#include "Program.h"

#include "itkConfigure.h"
#include "itk_zlib.h"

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
  Replace("in.nrrd", "sizes: 8 8 8", "sizes: 40000 40000 625000");
  ExpectError(1, "distance in.nrrd out.nrrd", { "40000 x 40000 x 625000", "4.9 PiB of memory" }); // 5.5 bytes a voxel
  ExpectError(1, "nearest in.nrrd out.nrrd", { "12.9 PiB of memory" });                           // 14.5
  ExpectError(1, "nearest in.nrrd out.nrrd --output index", { "22.6 PiB of memory" });            // 25.5
  Replace("in.nrrd", "40000 40000 625000", "100000 100000 100000");
  ExpectError(1, "distance in.nrrd out.nrrd", { "12.0 PiB of memory" }); // 13.5, as squares in a slice pass 2^32
  Replace("in.nrrd", "100000 100000 100000", "10000000 1 10000000");
  ExpectError(1, "nearest in.nrrd out.nrrd", { "591.2 TiB of memory" }); // 6.5
  Replace("in.nrrd", "10000000 1 10000000", "2 10000000 10000000");
  ExpectError(1, "distance in.nrrd out.nrrd --type float64", { "3.0 PiB of memory" }); // 17, with 16 for each row

  Save(image, "in.mha");
  Replace("in.mha", "DimSize = 8 8 8", "DimSize = 16777216 16777216 16777216");
  ExpectError(1, "distance in.mha out.nrrd", { "in.mha", "of memory" });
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

TEST_F(BadFile, WhatAnEditorLeavesInAFileIsNamed)
{
  const std::string mark = "\xEF\xBB\xBF";
  const std::string meta = "NDims = 2\nDimSize = 2 2\nElementType = MET_UCHAR\nBinaryData = False\n"
                           "ElementDataFile = LOCAL\n";
  const std::vector<std::array<std::string, 3>> cases{
    { "in.mha", meta + "1 0 0 0", "line end" },
    { "in.mha", meta + "1 0 x 0\n", "no number" },
    { "in.mha", mark + meta + "1 0 0 0\n", "byte order mark" },
    { "in.mha", mark + "BinaryDataByteOrderMSB = True\n" + meta + "1 0 0 0\n", "byte order mark" },
    { "in.nrrd", mark + "NRRD0004\ntype: uchar\ndimension: 2\nsizes: 2 2\nencoding: ascii\n\n1 0 0 0\n", "order mark" }
  };
  for (const auto & [name, bytes, cause] : cases)
  {
    SaveBytes(bytes, name);
    ExpectError(1, "distance " + name + " out.nrrd", { name, cause });
  }

  SaveBytes(mark + "ObjectType = Image\n" + meta + "1 0 0 0\n", "in.mha");
  ExpectQuiet("distance --squared in.mha out.nrrd");
  EXPECT_EQ(Load("out.nrrd").Values(), (Numbers{ 0, 1, 1, 2 }));
}

TEST_F(BadFile, AHeadersLastLineIsNotLostForWantOfALineEnd)
{
  const std::string start = "NRRD0004\ntype: uchar\ndimension: 2\nsizes: 2 2\nencoding: raw\n";
  SaveBytes({ 1, 0, 0, 0 }, "data");
  for (const std::string end : { "spacings: 2 5\ndata file: data", "data file: data\nspacings: 2 5" })
  {
    for (const char * harmless : { "", "\n", "\r\n", "\r", "\n ", "\n\x1a", "\n# A comment: no field" })
    {
      SaveBytes(start + end + harmless, "in.nhdr");
      ExpectQuiet("distance --squared in.nhdr out.nrrd");
      EXPECT_EQ(Load("out.nrrd").Values(), (Numbers{ 0, 4, 25, 29 }));
    }
  }
}

TEST_F(BadFile, AFieldAfterTheEndOfAHeaderGetsAWarning)
{
  const std::string nrrd = "NRRD0004\ntype: uchar\ndimension: 2\nsizes: 4 1\nencoding: raw\n";
  const std::string meta = "NDims = 2\nDimSize = 4 1\nElementType = MET_UCHAR\nBinaryData = True\nElementDataFile = ";
  SaveBytes({ 1, 0, 0, 0 }, "data");
  SaveBytes(nrrd + "data file: data\n\nspacings: 2 5\n", "in.nhdr");
  ExpectWarning("distance in.nhdr out.nrrd", { "in.nhdr", "spacings", "an empty line" });
  SaveBytes("NRRD0004\rtype: uchar\rdimension: 2\rsizes: 4 1\rencoding: raw\rdata file: data\r\ra-b:=1\r", "in.nhdr");
  ExpectWarning("distance in.nhdr out.nrrd", { "in.nhdr", "a-b", "an empty line" });
  SaveBytes(meta + "data\r\n\r\nElementSpacing = 2 5", "in.mhd");
  ExpectWarning("distance in.mhd out.nrrd", { "in.mhd", "ElementSpacing", "ElementDataFile" });

  // Comments are no fields, and neither are voxels that look like one.
  SaveBytes(nrrd + "data file: data\n\n# spacings: 2 5\nSee http://example.org\n", "in.nhdr");
  SaveBytes(nrrd + "\nab: ", "in.nrrd");
  SaveBytes(meta + "LOCAL\nab =", "in.mha");
  ExpectQuiet("distance in.nhdr out.nrrd");
  ExpectQuiet("distance in.nrrd out.nrrd --background 32");
  ExpectQuiet("distance in.mha out.nrrd --background 32");
}

TEST_F(BadFile, TheRestOfAHeaderIsNotTakenForVoxels)
{
  SaveBytes({ 1, 0, 0, 0 }, "data");
  for (const std::string rest : { "data file: data\n", "spacings: 2 5\ndatafile: data\n" })
  {
    SaveBytes("NRRD0004\ntype: uchar\ndimension: 2\nsizes: 2 2\nencoding: raw\n\n" + rest, "in.nhdr");
    ExpectError(1, "distance in.nhdr out.nrrd", { "in.nhdr", "an empty line" });
  }
}

TEST_F(BadFile, ALineThatWouldSwallowAMetaImagesFieldIsRefused)
{
  const auto save = [](const std::string & first, const std::string & before)
  {
    SaveBytes(first + "ObjectType = Image\nNDims = 2\nDimSize = 2 2\nElementType = MET_UCHAR\nBinaryData = True\n" +
                before + "ElementSpacing = 2 5\nElementDataFile = data\n",
              "in.mhd");
  };
  SaveBytes({ 1, 0, 0, 0 }, "data");
  for (const char * before : { "# in mm\n", "Origin 3 4\n" })
  {
    save("", before);
    ExpectError(1, "distance in.mhd out.nrrd", { "in.mhd", "pass over" });
  }
  save("", "Offset = 3\n");
  ExpectError(1, "distance in.mhd out.nrrd", { "cannot read", "in.mhd" });
  if constexpr (ITK_VERSION_MAJOR > 5 || ITK_VERSION_MINOR >= 4) // ITK 5.2 refuses this one itself, in other words.
  {
    ExpectError(1, "distance in.mhd out.nrrd", { "pass over" });
  }
  for (const char * before : { "\n", "# unit: mm\n", "Own = field\n", "TransformMatrix = 1 0\n0 1\n" })
  {
    save("# A mask\n", before);
    ExpectQuiet("distance --squared in.mhd out.nrrd");
    EXPECT_EQ(Load("out.nrrd").Values(), (Numbers{ 0, 4, 25, 29 })) << before;
  }
}

TEST_F(BadFile, OnlyCompressedDataBehindAHeaderNeedTheirSize)
{
  for (const std::string name : { "in.mhd", "in.mha" })
  {
    Save(MakeImage({ 1, 0, 0, 0 }, { 2, 2 }), name, true);
    Replace(name, "CompressedDataSize", "Comment");
  }
  ExpectError(1, "distance in.mha out.nrrd", { "lacks the CompressedDataSize" });
  ExpectQuiet("distance --squared in.mhd out.nrrd");
  EXPECT_EQ(Load("out.nrrd").Values(), (Numbers{ 0, 1, 1, 2 }));
}

TEST_F(BadFile, ColoursAndAFourthAxisAreRefused)
{
  TestImage colours = MakeImage({ 1, 2, 3, 3, 2, 1 }, { 2, 1 });
  colours.components = 3;
  for (const std::string name : { "in.png", "in.tif", "in.nrrd", "in.nii", "in.mha" })
  {
    Save(colours, name);
    ExpectError(1,
                "distance " + name + " out.nrrd",
                { name, name == "in.png" || name == "in.tif" ? "3 colours" : "3 values a voxel" });
  }
  for (const std::string name : { "in.nrrd", "in.nii", "in.mha" })
  {
    Save(ScatteredLabels({ 3, 3, 3, 2 }), name);
    ExpectError(1, "distance " + name + " out.nrrd", { name, "2 values a voxel" });
  }
}
} // namespace gpudistance::cli_test
