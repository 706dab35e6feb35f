// The filters beside ITK's Maurer filter, and on real files beside figures from SciPy.
#include "itk/Images.h"
#include "itkImageFileReader.h"
#include "itkNiftiImageIO.h"
#include "itkNrrdImageIO.h"
#include "itkSignedMaurerDistanceMapImageFilter.h"
#include "itkTIFFImageIO.h"
#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

namespace gpudistance::test
{
namespace
{
using Signed = itk::GPUSignedDistanceMapImageFilter<Labels3D>;
using Maurer = itk::SignedMaurerDistanceMapImageFilter<Labels3D, Floats3D>;

/** ITK's own error reaches 1e-4. */
void
ExpectNearMaurer(const Values & ours, const Values & theirs)
{
  ASSERT_EQ(ours.size(), theirs.size());
  for (std::size_t voxel = 0; voxel < ours.size(); ++voxel)
    ASSERT_NEAR(ours[voxel], theirs[voxel], 1e-4 * std::max(1.0, std::abs(theirs[voxel]))) << "voxel " << voxel;
}

using MaurerPeer = FilterRouteTest;

TEST_P(MaurerPeer, AgreesUnderEverySharedSetting)
{
  Random random(3);
  for (int settings = 0; settings < 16; ++settings)
  {
    const auto side = [&] { return static_cast<itk::SizeValueType>(Between(random, 20, 70)); };
    auto image = MakeImage<Labels3D>({ side(), side(), side() });
    const double spacing[] = { 0.6, 0.9, 2.5 };
    image->SetSpacing(spacing);
    for (int box = 0; box < 6; ++box)
    {
      Labels3D::RegionType region({ Between(random, -5, 15), Between(random, -5, 15), Between(random, -5, 15) },
                                  { side() / 3, side() / 3, side() / 3 });
      region.Crop(image->GetLargestPossibleRegion());
      for (itk::ImageRegionIterator<Labels3D> voxel(image, region); !voxel.IsAtEnd(); ++voxel)
        voxel.Set(static_cast<short>(1 + box / 5));
    }
    const auto configured = [&](const auto & filter)
    {
      filter->SetInput(image);
      filter->SetUseImageSpacing((settings & 1) != 0);
      filter->SetSquaredDistance((settings & 2) != 0);
      filter->SetInsideIsPositive((settings & 4) != 0);
      filter->SetBackgroundValue((settings & 8) != 0 ? 2 : 0);
      return Result(filter);
    };
    SCOPED_TRACE(settings);
    ExpectNearMaurer(configured(Make<Signed>(image)), configured(Maurer::New()));
  }
}

GPUDISTANCE_ON_ROUTES(MaurerPeer, Cpu, CudaOnHost);

class RealFiles : public FilterRouteTest
{
protected:
  /** The largest (for a signed map the least) distance, and the mean. */
  struct Figures
  {
    double extreme;
    double mean;
  };

  template <typename TImageIO>
  void
  Check(const std::string & name, Figures toForeground, Figures toBackground, Figures toContour)
  {
    const char * folder = std::getenv("GPUDISTANCE_TEST_DATA");
    const std::string path = (folder != nullptr ? folder : GPUDISTANCE_TEST_DATA_DEFAULT) + ('/' + name);
    if (!itksys::SystemTools::FileExists(path))
      GTEST_SKIP() << path << " is missing; GPUDISTANCE_TEST_DATA names the folder";
    auto reader = itk::ImageFileReader<Labels3D>::New();
    reader->SetImageIO(TImageIO::New());
    reader->SetFileName(path);

    auto distance = Make<itk::GPUDistanceMapImageFilter<Labels3D>>(reader->GetOutput());
    Expect(Result(distance), toForeground);
    distance->SetDistanceTo(Target::Background);
    Expect(Result(distance), toBackground);
    const Values ours = Result(Make<Signed>(reader->GetOutput()));
    Expect(ours, toContour);

    auto maurer = Maurer::New();
    maurer->SetInput(reader->GetOutput());
    ExpectNearMaurer(ours, Result(maurer));
  }

private:
  static void
  Expect(const Values & values, Figures figures)
  {
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    // The contract's error, and the figures' own rounding.
    EXPECT_NEAR(figures.extreme < 0 ? *least : *most, figures.extreme, 1e-6 * std::abs(figures.extreme) + 5e-7);
    EXPECT_NEAR(mean, figures.mean, 1e-6 * figures.mean + 5e-7);
  }
};

TEST_P(RealFiles, BrainAtlas)
{
  Check<itk::NrrdImageIO>(
    "brain_atlas.nrrd", { 148.344194, 40.957298 }, { 14.899664, 0.321255 }, { -13.490738, 40.770396 });
}

TEST_P(RealFiles, KneeAtlas)
{
  Check<itk::NrrdImageIO>(
    "knee_atlas.nrrd", { 82.959157, 15.005094 }, { 19.722495, 1.015754 }, { -19.007537, 14.146287 });
}

TEST_P(RealFiles, Spine)
{
  Check<itk::NiftiImageIO>(
    "spine_ref.nii.gz", { 166.901908, 49.512454 }, { 19.369010, 0.462395 }, { -18.386935, 49.210720 });
}

TEST_P(RealFiles, Nuclei)
{
  Check<itk::TIFFImageIO>("nuclei_2d.tif", { 54.341513, 10.323795 }, { 13.152946, 0.818353 }, { -12.041595, 9.746129 });
}

GPUDISTANCE_ON_ROUTES(RealFiles, Cpu, CudaOnHost);
} // namespace
} // namespace gpudistance::test
