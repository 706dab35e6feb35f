// Runs examples/vtk/OffsetSurface.cxx on a phantom, and measures the mesh that it writes.
#include "vtkCellArray.h"
#include "vtkIdList.h"
#include "vtkImageData.h"
#include "vtkMath.h"
#include "vtkMetaImageWriter.h"
#include "vtkNIFTIImageWriter.h"
#include "vtkNew.h"
#include "vtkPLYReader.h"
#include "vtkPolyData.h"

#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>

namespace
{
using Point = std::array<double, 3>;

/** A ball of radius 6 mm that the image's edge cuts, so that its offset surface passes that edge. */
class VtkExample : public testing::Test
{
protected:
  void
  SetUp() override
  {
    std::filesystem::remove_all(folder);
    std::filesystem::create_directories(folder);
    image->SetDimensions(30, 24, 14);
    image->SetSpacing(0.6, 0.8, 1.2);
    image->AllocateScalars(VTK_UNSIGNED_CHAR, 1);
    const Point centre{ 4, 9, 8 };
    for (vtkIdType voxel = 0; voxel < image->GetNumberOfPoints(); ++voxel)
    {
      Point at{};
      image->GetPoint(voxel, at.data());
      const bool isInside = vtkMath::Distance2BetweenPoints(at.data(), centre.data()) <= 36;
      Voxels()[voxel] = isInside ? 3 : 0;
      if (isInside)
        foreground.push_back(at);
    }
  }

  void
  TearDown() override
  {
    std::filesystem::remove_all(folder);
  }

  char *
  Voxels()
  {
    return static_cast<char *>(image->GetScalarPointer());
  }

  std::string
  WriteNrrd()
  {
    std::string path = folder + "/ball.nrrd";
    std::ofstream file(path, std::ios::binary);
    file << "NRRD0004\ntype: uchar\ndimension: 3\nsizes: 30 24 14\nspacings: 0.6 0.8 1.2\nencoding: raw\n\n";
    file.write(Voxels(), image->GetNumberOfPoints());
    return path;
  }

  template <typename TWriter>
  std::string
  Write(const char * name)
  {
    std::string path = folder + "/" + name;
    const vtkNew<TWriter> writer;
    writer->SetInputData(image);
    writer->SetFileName(path.c_str());
    writer->Write();
    return path;
  }

  [[nodiscard]] bool
  Succeeds(const std::string & input) const
  {
    std::string command = "\"" GPUDISTANCE_TEST_EXAMPLE "\" \"" + input + "\" \"" + mesh + "\"";
#ifdef _WIN32
    command = '"' + command + '"'; // cmd.exe takes off the outermost quotes.
#endif
    return std::system(command.c_str()) == 0; // NOLINT(bugprone-command-processor)
  }

  void
  ExpectOffsetSurface(const std::string & input)
  {
    ASSERT_TRUE(Succeeds(input));
    const vtkNew<vtkPLYReader> reader;
    reader->SetFileName(mesh.c_str());
    reader->Update();
    ASSERT_GT(reader->GetOutput()->GetNumberOfPolys(), 1000);
    ExpectFiveMillimetresAway(*reader->GetOutput());
    ExpectClosedAndFacingOutward(*reader->GetOutput());
  }

  void
  ExpectFiveMillimetresAway(vtkPolyData & surface) const
  {
    for (vtkIdType vertex = 0; vertex < surface.GetNumberOfPoints(); ++vertex)
    {
      const double * const at = surface.GetPoint(vertex);
      double nearest = VTK_DOUBLE_MAX;
      for (const Point & voxel : foreground)
        nearest = std::min(nearest, vtkMath::Distance2BetweenPoints(at, voxel.data()));
      ASSERT_NEAR(std::sqrt(nearest), 5, 0.25) << "at vertex " << vertex;
    }
  }

  static void
  ExpectClosedAndFacingOutward(vtkPolyData & surface)
  {
    std::set<std::pair<vtkIdType, vtkIdType>> edges;
    double volume = 0;
    const vtkNew<vtkIdList> corners;
    for (vtkIdType triangle = 0; triangle < surface.GetNumberOfPolys(); ++triangle)
    {
      surface.GetPolys()->GetCellAtId(triangle, corners);
      ASSERT_EQ(corners->GetNumberOfIds(), 3);
      double at[3][3];
      for (int corner = 0; corner < 3; ++corner)
      {
        surface.GetPoint(corners->GetId(corner), at[corner]);
        ASSERT_TRUE(edges.emplace(corners->GetId(corner), corners->GetId((corner + 1) % 3)).second);
      }
      volume += vtkMath::Determinant3x3(at) / 6;
    }
    for (const auto & [from, to] : edges)
      ASSERT_EQ(edges.count({ to, from }), 1U) << "the surface is open at vertex " << from;
    EXPECT_GT(volume, 0);
  }

  const std::string folder =
    std::string("offset surface ") + testing::UnitTest::GetInstance()->current_test_info()->name();
  const std::string mesh = folder + "/surface.ply";
  vtkNew<vtkImageData> image;
  std::vector<Point> foreground;
};

TEST_F(VtkExample, ANrrdFileGivesAClosedSurfaceFiveMillimetresOut)
{
  ExpectOffsetSurface(WriteNrrd());
}

TEST_F(VtkExample, NiftiAndMetaImageFilesGiveItToo)
{
  ExpectOffsetSurface(Write<vtkNIFTIImageWriter>("ball.nii.gz"));
  std::filesystem::remove(mesh);
  ExpectOffsetSurface(Write<vtkMetaImageWriter>("ball.mha"));
}

TEST_F(VtkExample, AMissingOrEmptySegmentationGivesNoMesh)
{
  EXPECT_FALSE(Succeeds(folder + "/missing.nrrd"));
  std::fill_n(Voxels(), image->GetNumberOfPoints(), 0);
  EXPECT_FALSE(Succeeds(WriteNrrd()));
  EXPECT_FALSE(std::filesystem::exists(mesh));
}
} // namespace
