// vtkGPUDistanceMap among VTK's own filters: streaming, updates, progress and abort.
#include "vtk/Support.h"

#include "vtkDataArray.h"
#include "vtkErrorCode.h"
#include "vtkExecutive.h"
#include "vtkImageCast.h"
#include "vtkImageClip.h"
#include "vtkImageDataStreamer.h"
#include "vtkInformation.h"
#include "vtkInformationVector.h"
#include "vtkPointData.h"
#include "vtkStreamingDemandDrivenPipeline.h"

#include <algorithm>

namespace gpudistance::test
{
namespace
{
using Pipeline = vtkStreamingDemandDrivenPipeline;

/** The filter's source makes only the part that it is asked for. */
class VtkPipeline : public FilterTest
{
protected:
  VtkPipeline()
  {
    source->SetInputData(image);
    filter->SetInputConnection(source->GetOutputPort());
  }

  void
  ExpectRightValues(vtkImageData * part)
  {
    ExpectClose(ValuesOf(part), ValuesIn(expected, ExtentOf(part)));
  }

  Image image = MakeScattered();
  Image expected = DistancesTo(NonZero(image), image);
  vtkNew<vtkImageCast> source;
};
GPUDISTANCE_ON_ROUTES(VtkPipeline, Cpu, CudaOnHost);

TEST_P(VtkPipeline, AStreamerGetsRightValuesFromOneComputation)
{
  const vtkNew<vtkImageDataStreamer> streamer;
  streamer->SetInputConnection(filter->GetOutputPort());
  streamer->SetNumberOfStreamDivisions(7);
  streamer->Update();
  EXPECT_EQ(ExtentOf(streamer->GetOutput()), ExtentOf(image));
  ExpectRightValues(streamer->GetOutput());
  EXPECT_EQ(computations, 1);
}

TEST_P(VtkPipeline, NumberedPiecesShareOneComputationAndNoCell)
{
  vtkIdType cells = 0;
  for (int piece = 0; piece < 5; ++piece)
  {
    filter->UpdatePiece(piece, 5, 0);
    ExpectRightValues(filter->GetOutput());
    cells += filter->GetOutput()->GetNumberOfCells();
  }
  EXPECT_EQ(cells, image->GetNumberOfCells());
  EXPECT_EQ(computations, 1);
  EXPECT_EQ(filter->GetBackendUsed(), GetParam().backend);
}

TEST_P(VtkPipeline, ExactExtentsShareOneComputation)
{
  for (int z = 100; z <= 108; ++z)
  {
    const Box slice{ -7, 27, 3, 14, z, z };
    const vtkNew<vtkInformation> request;
    request->Set(Pipeline::UPDATE_EXTENT(), slice.data(), 6);
    request->Set(Pipeline::EXACT_EXTENT(), 1);
    filter->Update(request);
    EXPECT_EQ(ExtentOf(filter->GetOutput()), slice);
    ExpectRightValues(filter->GetOutput());
  }
  EXPECT_EQ(computations, 1);
}

TEST_P(VtkPipeline, AChangeBetweenPiecesIsSeen)
{
  filter->UpdatePiece(0, 3, 0);
  image->SetScalarComponentFromDouble(0, 8, 104, 0, 9);
  image->Modified();
  expected = DistancesTo(NonZero(image), image);
  filter->UpdatePiece(0, 3, 0);
  ExpectRightValues(filter->GetOutput());

  Mask background = NonZero(image);
  background.flip();
  expected = DistancesTo(background, image);
  filter->SetDistanceToBackground();
  filter->UpdatePiece(2, 3, 0);
  ExpectRightValues(filter->GetOutput());
  EXPECT_EQ(computations, 3);
}

TEST_P(VtkPipeline, DataBeyondTheWholeExtentIsLeftOut)
{
  Box part{ 0, 20, 4, 12, 101, 106 };
  const vtkNew<vtkImageClip> clip;
  clip->SetInputData(image);
  clip->SetOutputWholeExtent(part.data());
  filter->SetInputConnection(clip->GetOutputPort());

  const Image clipped = MakeImage(part, ValuesIn(image, part));
  clipped->SetSpacing(image->GetSpacing());
  ExpectClose(Map(), ValuesOf(DistancesTo(NonZero(clipped), clipped)));
  EXPECT_EQ(ExtentOf(filter->GetOutput()), part);
}

TEST_P(VtkPipeline, TheOutputTypeIsAnnouncedBeforeAnyWork)
{
  const auto announced = [&]
  {
    filter->UpdateInformation();
    return vtkImageData::GetScalarType(filter->GetOutputInformation(0));
  };
  source->SetOutputScalarTypeToInt();
  EXPECT_EQ(announced(), VTK_FLOAT);
  filter->SetOutputModeToNearestLabel();
  EXPECT_EQ(announced(), VTK_INT);
  EXPECT_EQ(computations, 0);
}

TEST_P(VtkPipeline, ANamedArrayIsStreamedInItsOwnType)
{
  const Image row = MakeRow({ 1, 1, 1, 1 }), labels = MakeRow({ 700, 0, 0, 900 }, VTK_INT);
  labels->GetPointData()->GetScalars()->SetName("organs");
  row->GetPointData()->AddArray(labels->GetPointData()->GetScalars());
  filter->SetInputData(row);
  filter->SetInputArrayToProcess(0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS, "organs");
  filter->SetOutputModeToNearestLabel();

  const vtkNew<vtkImageDataStreamer> streamer;
  streamer->SetInputConnection(filter->GetOutputPort());
  streamer->SetNumberOfStreamDivisions(2);
  streamer->Update();
  EXPECT_EQ(ValuesOf(streamer->GetOutput()), (Values{ 700, 700, 900, 900 }));
}

TEST_P(VtkPipeline, OnlyAChangeComputesAgain)
{
  const auto setAndMap = [&](double label)
  {
    filter->SetBackend(GetParam().backend);
    filter->SetLabels({ label });
    filter->SetSampling(1, 2, 3);
    filter->SetEmptyValue(std::numeric_limits<double>::quiet_NaN());
    return Map();
  };
  const Values first = setAndMap(5);
  setAndMap(5);
  EXPECT_EQ(computations, 1);
  EXPECT_NE(setAndMap(2), first);
  EXPECT_EQ(computations, 2);
}

TEST_P(VtkPipeline, ProgressRisesFromZeroToOne)
{
  Map();
  ASSERT_GT(progress.size(), 2U);
  EXPECT_TRUE(std::is_sorted(progress.begin(), progress.end()));
  EXPECT_EQ(progress.front(), 0);
  EXPECT_EQ(progress.back(), 1);
  EXPECT_EQ(computations, 1);
}

TEST_P(VtkPipeline, AnAbortLeavesNoOutputAndTheNextUpdateWorks)
{
  const vtkNew<vtkImageCast> consumer;
  consumer->SetInputConnection(filter->GetOutputPort());
  int calls = 0;
  midway = [&]
  {
    ++calls;
    filter->AbortExecuteOn();
  };
  consumer->Update();
  EXPECT_EQ(calls, 1);
  EXPECT_EQ(filter->GetOutput()->GetNumberOfPoints(), 0);
  EXPECT_EQ(consumer->GetOutput()->GetNumberOfPoints(), 0);
  EXPECT_EQ(filter->GetErrorCode(), vtkErrorCode::NoError);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "returned failure", TakeMessages()); // from the executive

  midway = nullptr;
  filter->AbortExecuteOff();
  consumer->Update();
  EXPECT_EQ(ExtentOf(consumer->GetOutput()), ExtentOf(image));
  ExpectRightValues(consumer->GetOutput());
}

TEST_P(VtkPipeline, AGpuMemoryLimitReachesTheEngine)
{
  filter->SetBackendToAuto();
  filter->SetGPUMemory(100);
  filter->Update();
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "limit of 100 bytes", TakeMessages());
  filter->SetGPUMemory(0);
  filter->Update();
  ExpectRightValues(filter->GetOutput());
}

TEST_P(VtkPipeline, TheGpusNumberReachesTheEngine)
{
  GPUDISTANCE_SKIP_WITHOUT_GPU();
  filter->SetBackendToCUDA();
  filter->SetDevice(1000);
  filter->Update();
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "there is no GPU 1000", TakeMessages());
  filter->SetDevice(0);
  filter->Update();
  ExpectRightValues(filter->GetOutput());
}

TEST_P(VtkPipeline, AFailureStopsTheConsumer)
{
  const vtkNew<vtkImageCast> consumer;
  consumer->SetInputConnection(filter->GetOutputPort());
  filter->SetMaximumDistance(-1);
  EXPECT_EQ(consumer->GetExecutive()->Update(), 0);
  EXPECT_EQ(consumer->GetOutput()->GetNumberOfPoints(), 0);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "maximum distance", TakeMessages());
}
} // namespace
} // namespace gpudistance::test
