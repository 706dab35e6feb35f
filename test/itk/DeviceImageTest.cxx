// Device images, and pipelines of them. On the CPU back end they are in the host's memory, and all must work alike.
#include "BoundaryWeights.h"
#include "itk/Images.h"
#include "itkCommand.h"

#include <cmath>

namespace gpudistance::test
{
namespace
{
static_assert(!std::is_convertible_v<DeviceFloats2D *, Floats2D *>, "a stock filter must not take a device image");

using DeviceImages = FilterRouteTest;

TEST_P(DeviceImages, ARoundTripKeepsThePixelsAndTheGeometry)
{
  const auto image = MakeImage({ 3, 2 }, { 1, -2, 3, 4, 5, 6 });
  image->SetRegions({ { 5, -7 }, { 3, 2 } });
  image->SetSpacing(Labels2D::SpacingType(0.5));
  image->SetOrigin(Labels2D::PointType(9));
  image->SetDirection(image->GetDirection() * -1.0);
  const auto copy = Upload(image);
  EXPECT_EQ(copy->GetDevicePointer() != nullptr, GetParam().backend == Backend::CUDA);

  const auto download = Make<itk::DeviceImageToImageFilter<DeviceLabels2D>>(copy);
  EXPECT_EQ(Result(download), (Values{ 1, -2, 3, 4, 5, 6 }));
  const Labels2D & back = *download->GetOutput();
  EXPECT_EQ(back.GetBufferedRegion(), image->GetBufferedRegion());
  EXPECT_EQ(back.GetSpacing(), image->GetSpacing());
  EXPECT_EQ(back.GetOrigin(), image->GetOrigin());
  EXPECT_EQ(back.GetDirection(), image->GetDirection());
}

TEST_P(DeviceImages, TheDistanceFiltersTakeAndMakeThem)
{
  const auto labels = Upload(MakeImage({ 6, 1 }, { 7, 7, 0, 0, 0, 9 }));
  EXPECT_EQ(Result(Make<itk::GPUDistanceMapImageFilter<DeviceLabels2D>>(labels)), (Values{ 0, 0, 1, 2, 1, 0 }));
  EXPECT_EQ(Result(Make<itk::GPUSignedDistanceMapImageFilter<DeviceLabels2D>>(labels)), (Values{ -1, 0, 1, 2, 1, 0 }));

  using Nearest = itk::GPUFeatureTransformImageFilter<DeviceLabels2D>;
  const auto nearest = Make<Nearest>(labels);
  nearest->ComputeOffsetOn();
  EXPECT_EQ(Result(nearest), (Values{ 7, 7, 7, 7, 9, 9 }));
  const auto offsets = Make<itk::DeviceImageToImageFilter<Nearest::OffsetImageType>>(nearest->GetOffsetMap());
  offsets->Update();
  EXPECT_EQ(offsets->GetOutput()->GetPixel({ 3, 0 }), (itk::Offset<2>{ -2, 0 }));
}

TEST_P(DeviceImages, AGraftSharesTheBufferAndInitializeLetsGoOfIt)
{
  const auto image = Upload(MakeImage({ 2, 1 }, { 3, 4 }));
  const auto graft = DeviceLabels2D::New();
  static_cast<itk::DataObject &>(*graft).Graft(image);
  EXPECT_EQ(graft->GetBuffer(), image->GetBuffer());
  image->Initialize();
  EXPECT_EQ(image->GetBuffer(), nullptr);
  EXPECT_EQ(Pixels(graft.GetPointer()), (Values{ 3, 4 }));
  ExpectError<itk::ExceptionObject>([&] { static_cast<itk::DataObject &>(*graft).Graft(Labels2D::New()); },
                                    "only a DeviceImage");
}

TEST_P(DeviceImages, AllocateCanFillWithZerosAndIsNotForgotten)
{
  const auto image = Upload(MakeImage({ 2, 1 }, { 3, 4 }));
  image->Allocate(true);
  EXPECT_EQ(Pixels(image.GetPointer()), (Values{ 0, 0 }));
  image->SetRegions(DeviceLabels2D::SizeType{ 2, 2 });
  ExpectError<itk::ExceptionObject>([&] { Pixels(image.GetPointer()); }, "does not hold all its pixels");
  image->SetRegions(DeviceLabels2D::SizeType::Filled(std::uint32_t{ 1 } << 31) * DeviceLabels2D::SizeType::Filled(2));
  EXPECT_THROW(image->Allocate(), itk::MemoryAllocationError);
}

GPUDISTANCE_ON_ROUTES(DeviceImages, Cpu, CudaOnHost);

class Weights : public FilterRouteTest
{
protected:
  Weights()
  {
    Prepare(*weights.distance, 'd');
    Prepare(*weights.square, 's');
    Prepare(*weights.divide, '/');
    Prepare(*weights.exp, 'e');
    Prepare(*weights.multiply, '*');
    Prepare(*weights.add, '+');
  }

  template <typename TFilter>
  void
  Prepare(TFilter & filter, char letter)
  {
    filter.SetBackend(GetParam().backend);
    filter.ReleaseDataFlagOff();
    filter.AddObserver(itk::StartEvent(), [this, letter](const itk::EventObject &) { ran += letter; });
  }

  /** Updates, and checks the values, which filters ran, and how many images went up and down. */
  void
  Check(double height, double width, const std::string & filters, std::uint64_t uploads, std::uint64_t downloads)
  {
    ran.clear();
    const Transfers before = CountTransfers();
    const Values result = Result(weights.add);
    const Transfers after = CountTransfers();
    EXPECT_EQ(ran, filters);
    EXPECT_EQ(after.uploads - before.uploads, GetParam().backend == Backend::CUDA ? uploads : 0);
    EXPECT_EQ(after.downloads - before.downloads, GetParam().backend == Backend::CUDA ? downloads : 0);
    for (int voxel = 0; voxel < 100 * 90; ++voxel)
    {
      const int x = voxel % 100, y = voxel / 100;
      ASSERT_NEAR(result[voxel], 1 + height * std::exp(-(x * x + y * y) / width), 1e-5);
    }
  }

  BoundaryWeights<Labels2D> weights{ MakeImage({ 100, 90 }, { 1 }) };
  std::string ran;
};

TEST_P(Weights, OneUploadAndOneDownloadAndAChangeRerunsOnlyWhatFollowsIt)
{
  Check(10, 50, "ds/e*+", 1, 1);
  weights.divide->SetConstant2(-50);
  Check(10, 50, "", 0, 0);
  weights.multiply->SetConstant1(5);
  Check(5, 50, "*+", 0, 1);
  weights.divide->SetConstant2(-8);
  Check(5, 8, "/e*+", 0, 1);
}

TEST_P(Weights, ReleaseDataFlagLetsGoOfTheBuffer)
{
  weights.exp->ReleaseDataFlagOn();
  weights.exp->Update();
  const std::weak_ptr<Buffer> buffer = weights.exp->GetOutput()->GetBuffer();
  EXPECT_FALSE(buffer.expired());
  Check(10, 50, "*+", 0, 1);
  EXPECT_TRUE(buffer.expired());
  weights.multiply->SetConstant1(5);
  Check(5, 50, "e*+", 0, 1);
}

TEST_P(Weights, AnErrorOrAnAbortUpstreamLeavesThePipelineUsable)
{
  weights.distance->SetMaximumDistance(-1);
  ExpectError<itk::ExceptionObject>([&] { weights.add->Update(); }, "the maximum distance is -1");
  weights.distance->SetMaximumDistance(1000);
  weights.divide->SetInput2(nullptr);
  ExpectError<itk::ExceptionObject>([&] { weights.add->Update(); }, "call SetInput2() or SetConstant2()");
  weights.divide->SetConstant2(-50);

  const auto observer = weights.exp->AddObserver(itk::ProgressEvent(),
                                                 [&](const itk::EventObject &) { weights.exp->AbortGenerateDataOn(); });
  EXPECT_THROW(weights.add->Update(), itk::ProcessAborted);
  weights.exp->RemoveObserver(observer);
  Check(10, 50, "e*+", 0, 1);
}

GPUDISTANCE_ON_ROUTES(Weights, Cpu, CudaOnHost);
} // namespace
} // namespace gpudistance::test
