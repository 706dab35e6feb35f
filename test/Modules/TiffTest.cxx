// TIFF files that no library writes on demand, put together by hand. python/test_picture_files.py has the usual ones.
#include "Program.h"

#include <optional>

namespace gpudistance::cli_test
{
namespace
{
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

using Tiff = Program;

TEST_F(Tiff, AThumbnailOrMaskIsNoSlice)
{
  for (const Page & extra : { Page{ 1, 2 }, Page{ 1 }, Page{ 4 } })
    for (const Page & page : { Page{}, Page{ 0 }, Page{ 2 } })
      for (const auto & pages : { std::vector{ extra, page }, { page, extra }, { page, extra, page, extra } })
      {
        SaveTiff(pages);
        ExpectQuiet("nearest in.tif out.nrrd");
        EXPECT_EQ(Load("out.nrrd").Values(), Numbers(16 * pages.size() / 2, 1));
      }
}

TEST_F(Tiff, EveryPageCountsWhateverItsSubfileType)
{
  for (const auto & pages : { std::vector<Page>{ { 0 }, {}, {} }, { { 2 }, { 0 }, { 0 } } })
  {
    SaveTiff(pages);
    ExpectQuiet("nearest in.tif out.nrrd");
    EXPECT_EQ(Load("out.nrrd").Values(), Numbers(48, 1));
  }
}

TEST_F(Tiff, WhatIsNotOneStackIsRefused)
{
  const std::vector<Page> pages(4);
  for (const std::string & stack : Words{ "ImageJ=1\nimages=4\nslices=4\n",
                                          Ome("SizeC='1' SizeZ='4' SizeT='1'"),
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
  ExpectError(1, "distance in.tif out.nrrd", { "4 pages several images" });
  SaveTiff(pages, "ImageJ=1\nimages=9\nslices=9\n");
  ExpectError(1, "distance in.tif out.nrrd", { "9 slices", "pages for 4" });
}

TEST_F(Tiff, APartOfAVoxelSizeIsUsed)
{
  SaveTiff({ {}, {} }, "ImageJ=1\nspacing=2.5\n");
  ExpectQuiet("distance in.tif out.nrrd");
  EXPECT_EQ(Load("out.nrrd").spacing, (Numbers{ 1, 1, 2.5 }));
  SaveTiff({ {}, {} }, "ImageJ=1\nunit=pixel\n");
  ExpectQuiet("distance in.tif out.nrrd");
  EXPECT_EQ(Load("out.nrrd").spacing, (Numbers{ 1, 1, 1 }));

  SaveTiff({ {}, {} }, Ome("SizeZ='2' PhysicalSizeX='200' PhysicalSizeY='500'"));
  ExpectWarning("distance in.tif out.nrrd", { "in.tif", "no voxel size along z", "--sampling" });
  ExpectClose(Load("out.nrrd").spacing, { 200, 500, 1 }, 1e-9);
  ExpectQuiet("distance in.tif out.nrrd --sampling 1,1,2");
}
} // namespace gpudistance::cli_test
