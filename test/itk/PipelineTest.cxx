// The filters as members of an ITK pipeline.
#include "itk/Images.h"
#include "itkCommand.h"
#include "itkPlatformMultiThreader.h"
#include "itkStreamingImageFilter.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::test
{
namespace
{
using Filter = itk::GPUDistanceMapImageFilter<Labels3D>;

class Pipeline : public FilterRouteTest
{
protected:
  Pipeline()
  {
    filter->AddObserver(itk::StartEvent(), [this](const itk::EventObject &) { ++runs; });
    for (int z = 0; z < 60; ++z)
      for (int y = 0; y < 70; ++y)
        for (int x = 0; x < 80; ++x)
          expected.push_back(std::sqrt(static_cast<float>(x * x + y * y + z * z)));
  }

  Labels3D::Pointer image = MakeImage<Labels3D>({ 80, 70, 60 }, { 1 });
  Filter::Pointer filter = Make<Filter>(image);
  Values expected;
  int runs = 0;
};

TEST_P(Pipeline, NothingRunsUntilAskedOrAgainUntilChanged)
{
  filter->UpdateOutputInformation();
  EXPECT_EQ(runs, 0);
  EXPECT_EQ(filter->GetOutput()->GetBufferPointer(), nullptr);

  const auto setAll = [&]
  {
    filter->SetBackend(GetParam().backend);
    filter->SetLabels({ 1 });
    filter->SetSampling(Filter::SpacingType(1.0));
    filter->SetEmptyValue(std::nan(""));
    filter->SetMaximumDistance(1000);
  };
  setAll();
  EXPECT_EQ(Result(filter), expected);
  setAll();
  filter->Update();
  EXPECT_EQ(runs, 1);

  filter->SquaredDistanceOn();
  EXPECT_EQ(Result(filter)[3], 9);
  image->SetPixel({ 3, 0, 0 }, 1);
  image->Modified();
  EXPECT_EQ(Result(filter)[3], 0);
  EXPECT_EQ(runs, 3);
}

TEST_P(Pipeline, AStreamingConsumerGetsRightValuesFromOneRun)
{
  auto streamer = itk::StreamingImageFilter<Floats3D, Floats3D>::New();
  streamer->SetInput(filter->GetOutput());
  streamer->SetNumberOfStreamDivisions(7);
  EXPECT_EQ(Result(streamer), expected);
  EXPECT_EQ(runs, 1);
}

TEST_P(Pipeline, StreamingASecondOutputRunsOnceToo)
{
  auto nearest = Make<itk::GPUFeatureTransformImageFilter<Labels3D>>(image);
  nearest->AddObserver(itk::StartEvent(), [this](const itk::EventObject &) { ++runs; });
  nearest->ComputeDistanceOn();
  auto streamer = itk::StreamingImageFilter<Floats3D, Floats3D>::New();
  streamer->SetInput(nearest->GetDistanceMap());
  streamer->SetNumberOfStreamDivisions(7);
  EXPECT_EQ(Result(streamer), expected);
  EXPECT_EQ(Result(nearest), Values(expected.size(), 1));
  EXPECT_EQ(runs, 1);
}

TEST_P(Pipeline, ADisconnectedOutputIsReplacedByOneOfItsOwnType)
{
  auto nearest = Make<itk::GPUFeatureTransformImageFilter<Labels3D>>(image);
  nearest->ComputeIndexOn();
  nearest->Update();
  const itk::SmartPointer kept(nearest->GetIndexMap());
  kept->DisconnectPipeline();
  nearest->SetInput(MakeImage<Labels3D>({ 80, 70, 60 }, { 0, 1 }));
  nearest->Update();
  EXPECT_EQ(kept->GetPixel({ 79, 69, 59 }), (itk::Index<3>{ 0, 0, 0 }));
  EXPECT_EQ(nearest->GetIndexMap()->GetPixel({ 79, 69, 59 }), (itk::Index<3>{ 1, 0, 0 }));
}

TEST_P(Pipeline, ASecondOutputCanBeGraftedAndRefusesItsConsumerOnceOff)
{
  auto nearest = Make<itk::GPUFeatureTransformImageFilter<Labels3D>>(image);
  nearest->ComputeDistanceOn();
  const auto own = MakeImage<Floats3D>({ 80, 70, 60 });
  nearest->GraftNthOutput(1, own);
  nearest->Update();
  EXPECT_EQ(Pixels(own.GetPointer()), expected);

  auto streamer = itk::StreamingImageFilter<Floats3D, Floats3D>::New();
  streamer->SetInput(nearest->GetDistanceMap());
  nearest->ComputeDistanceOff();
  ExpectError<itk::ExceptionObject>([&] { streamer->Update(); }, "call ComputeDistanceOn() first");
}

TEST_P(Pipeline, ProgressRisesToOne)
{
  Values reports;
  filter->AddObserver(itk::ProgressEvent(),
                      [&](const itk::EventObject &) { reports.push_back(filter->GetProgress()); });
  filter->Update();
  ASSERT_GE(reports.size(), 4);
  EXPECT_TRUE(std::is_sorted(reports.begin(), reports.end()));
  EXPECT_EQ(reports.back(), 1);
}

TEST_P(Pipeline, AnAbortedFilterRunsAgain)
{
  const auto observer = filter->AddObserver(itk::ProgressEvent(),
                                            [&](const itk::EventObject &)
                                            {
                                              if (filter->GetProgress() > 0.2)
                                                filter->AbortGenerateDataOn();
                                            });
  EXPECT_THROW(filter->Update(), itk::ProcessAborted);
  filter->RemoveObserver(observer);
  EXPECT_EQ(Result(filter), expected);
}

TEST_P(Pipeline, AnAbortedRunForOneOutputLeavesNoOtherSpoilt)
{
  auto nearest = Make<itk::GPUFeatureTransformImageFilter<Labels3D>>(image);
  nearest->ComputeDistanceOn();
  nearest->Update();
  nearest->GetOutput()->ReleaseData();
  Floats3D * const distances = nearest->GetDistanceMap();
  const auto spoil = [&](const itk::EventObject &)
  {
    distances->FillBuffer(-1); // As the passes do, which keep their squares there.
    nearest->AbortGenerateDataOn();
  };
  const auto observer = nearest->AddObserver(itk::ProgressEvent(), spoil);
  EXPECT_THROW(nearest->GetOutput()->Update(), itk::ProcessAborted);
  nearest->RemoveObserver(observer);
  distances->Update();
  EXPECT_EQ(Pixels(distances), expected);
}

TEST_P(Pipeline, AnEmptyValueOfMinusZeroIsAChangeFromZero)
{
  filter->SetLabels({ 7 });
  filter->SetEmptyValue(0.0);
  EXPECT_FALSE(std::signbit(Result(filter).at(0)));
  filter->SetEmptyValue(-0.0);
  EXPECT_TRUE(std::signbit(Result(filter).at(0)));
}

TEST_P(Pipeline, AnErrorIsITKsOwnAndLeavesTheFilterUsable)
{
  Filter::SpacingType sampling(1.0);
  sampling[1] = 0;
  filter->SetSampling(sampling);
  ExpectError<itk::ExceptionObject>([&] { filter->Update(); }, "spacing along y is 0");
  filter->ClearSampling();
  EXPECT_EQ(Result(filter), expected);
}

TEST_P(Pipeline, AnInputWithoutItsPixelsIsRefused)
{
  auto bare = Labels3D::New();
  bare->CopyInformation(image);
  filter->SetInput(bare);
  ExpectError<itk::ExceptionObject>([&] { filter->Update(); }, "does not hold all its pixels");
  // The regions are set, but Allocate() is forgotten.
  bare->SetRegions(image->GetLargestPossibleRegion());
  ExpectError<itk::ExceptionObject>([&] { filter->Update(); }, "does not hold all its pixels");
}

GPUDISTANCE_ON_ROUTES(Pipeline, Cpu, CudaOnHost);

/** Shows what a filter tells the engine. */
class Spy : public Filter
{
public:
  using Pointer = itk::SmartPointer<Spy>;
  itkFactorylessNewMacro(Spy);

  unsigned int threads = 0;

protected:
  Report
  RunEngine(itk::gpudistance_detail::EngineCall & call) override
  {
    threads = call.GetContext().threads;
    return Filter::RunEngine(call);
  }
};

TEST(PipelineThreads, ITKsLimitsReachTheEngine)
{
  auto spy = Spy::New();
  spy->SetInput(MakeImage<Labels3D>({ 2, 2, 2 }));
  spy->SetBackend(Backend::CPU);
  spy->SetNumberOfWorkUnits(1);
  spy->Update();
  EXPECT_EQ(spy->threads, 1);

  // ITK's pool never shrinks, and so forgets a lower maximum. This threader keeps it.
  spy->SetMultiThreader(itk::PlatformMultiThreader::New());
  spy->SetNumberOfWorkUnits(64);
  spy->GetMultiThreader()->SetMaximumNumberOfThreads(5);
  spy->Update();
  EXPECT_EQ(spy->threads, 5);

  const auto globalMaximum = itk::MultiThreaderBase::GetGlobalMaximumNumberOfThreads();
  const auto globalDefault = itk::MultiThreaderBase::GetGlobalDefaultNumberOfThreads();
  itk::MultiThreaderBase::SetGlobalMaximumNumberOfThreads(3);
  spy->Modified();
  spy->Update();
  EXPECT_EQ(spy->threads, 3);
  itk::MultiThreaderBase::SetGlobalMaximumNumberOfThreads(globalMaximum);
  itk::MultiThreaderBase::SetGlobalDefaultNumberOfThreads(globalDefault);
}
} // namespace
} // namespace gpudistance::test
