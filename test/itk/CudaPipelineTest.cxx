// What pipelines have only on a GPU: the caller's memory and streams, and too little memory.
#include "itk/Images.h"
#include "itkGPUBinaryMathImageFilter.h"

#include <cuda_runtime_api.h>

#include <algorithm>
#include <array>
#include <future>

namespace gpudistance::test
{
namespace
{
using Math = itk::GPUBinaryMathImageFilter<DeviceFloats2D>;

class CudaPipeline : public FilterRouteTest
{
protected:
  /** Adds 1 to an image. */
  static Math::Pointer
  Increment(const DeviceFloats2D * image)
  {
    const auto filter = Make<Math>(image);
    filter->SetConstant2(1);
    return filter;
  }

  static std::shared_ptr<void>
  DeviceMemory(std::size_t bytes)
  {
    void * memory = nullptr;
    EXPECT_EQ(cudaMalloc(&memory, bytes), cudaSuccess);
    return { memory, cudaFree };
  }

  static std::shared_ptr<CUstream_st>
  NewStream()
  {
    cudaStream_t stream = nullptr;
    EXPECT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
    return { stream, cudaStreamDestroy };
  }

  /** 256 MB of ones. */
  static DeviceFloats2D::Pointer
  LargeImage()
  {
    const auto zeros = DeviceFloats2D::New();
    zeros->SetRegions(DeviceFloats2D::SizeType{ 8192, 8192 });
    zeros->Allocate(true);
    const auto ones = Increment(zeros);
    ones->Update();
    return ones->GetOutput();
  }

  static constexpr std::size_t LargeBytes = std::size_t{ 8192 } * 8192 * sizeof(float);
};

TEST_P(CudaPipeline, TheCallersMemoryIsReadAndWrittenInPlace)
{
  std::vector<float> pixels{ 1, 2, 3, 0, 0, 0 };
  auto memory = DeviceMemory(sizeof(float) * pixels.size());
  auto * const data = static_cast<float *>(memory.get());
  ASSERT_EQ(cudaMemcpy(data, pixels.data(), sizeof(float) * pixels.size(), cudaMemcpyDefault), cudaSuccess);
  {
    const auto input = DeviceFloats2D::New(), output = DeviceFloats2D::New();
    ExpectError<itk::ExceptionObject>([&] { input->WrapDevicePointer(data); }, "call SetRegions()");
    input->SetRegions(DeviceFloats2D::SizeType{ 3, 1 });
    ExpectError<itk::ExceptionObject>([&] { input->WrapDevicePointer(pixels.data()); }, "not to a GPU's memory");
    input->WrapDevicePointer(data, nullptr, memory);
    output->SetRegions(input->GetBufferedRegion());
    output->WrapDevicePointer(data + 3);
    EXPECT_EQ(memory.use_count(), 2);

    const auto filter = Increment(input);
    filter->GraftOutput(output);
    const Transfers before = CountTransfers();
    filter->Update();
    EXPECT_EQ(CountTransfers().uploads + CountTransfers().downloads, before.uploads + before.downloads);
    EXPECT_EQ(filter->GetOutput()->GetDevicePointer(), data + 3);
    filter->SetInput(Upload(MakeImage<Floats2D>({ 4, 1 })));
    ExpectError<itk::ExceptionObject>([&] { filter->Update(); }, "the wrapped memory has 12 bytes");
  }
  EXPECT_EQ(memory.use_count(), 1);
  ASSERT_EQ(cudaMemcpy(pixels.data(), data, sizeof(float) * pixels.size(), cudaMemcpyDefault), cudaSuccess);
  EXPECT_EQ(pixels, (std::vector<float>{ 1, 2, 3, 2, 3, 4 }));
}

TEST_P(CudaPipeline, FiltersQueueOnTheirOwnStreamsInTheRightOrder)
{
  const auto image = Upload(MakeImage<Floats2D>({ 2, 1 }, { 5, 5 }));
  // Loading a kernel for the first time may wait for the device.
  EXPECT_EQ(Result(Increment(image)), (Values{ 6, 6 }));
  auto streams = std::array{ NewStream(), NewStream() };
  const auto first = Increment(image), second = Increment(first->GetOutput());
  first->SetStream(streams[0].get());
  first->ReleaseDataFlagOn();
  second->SetStream(streams[1].get());

  // The first stream stands still until Update() has returned, and then changes the input before the kernel reads it.
  std::promise<void> returned;
  std::future<void> gate = returned.get_future();
  const auto wait = [](void * future) { static_cast<std::future<void> *>(future)->wait_for(std::chrono::seconds(20)); };
  ASSERT_EQ(cudaLaunchHostFunc(streams[0].get(), wait, &gate), cudaSuccess);
  ASSERT_EQ(cudaMemsetAsync(image->GetDevicePointer(), 0, sizeof(float), streams[0].get()), cudaSuccess);
  second->Update();
  EXPECT_EQ(cudaStreamQuery(streams[1].get()), cudaErrorNotReady);
  returned.set_value();
  EXPECT_EQ(Pixels(second->GetOutput()), (Values{ 2, 7 }));
  // The images outlive the streams.
  streams = {};
}

TEST_P(CudaPipeline, WorkOnTheDefaultStreamIsWaitedForWithoutBeingAnnounced)
{
  const auto image = Upload(MakeImage<Floats2D>({ 1, 1 }));
  std::atomic<bool> done{ false };
  const auto work = [](void * flag)
  {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    *static_cast<std::atomic<bool> *>(flag) = true;
  };
  ASSERT_EQ(cudaLaunchHostFunc(nullptr, work, &done), cudaSuccess);
  image->GetBuffer()->Wait();
  EXPECT_TRUE(done);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
}

TEST_P(CudaPipeline, ACpuFilterInTheMiddleCopiesDownAndItsSuccessorUp)
{
  const auto first = Increment(Upload(MakeImage<Floats2D>({ 2, 1 }, { 1, 2 }))), second = Increment(first->GetOutput());
  EXPECT_EQ(Result(second), (Values{ 3, 4 }));
  first->SetBackend(Backend::CPU);
  second->SetBackend(Backend::Auto);
  EXPECT_EQ(Result(second), (Values{ 3, 4 }));
  EXPECT_EQ(first->GetBackendUsed(), Backend::CPU);
  EXPECT_EQ(first->GetOutput()->GetDevicePointer(), nullptr);
  EXPECT_EQ(second->GetBackendUsed(), Backend::CUDA);
}

TEST_P(CudaPipeline, ACpuFilterCopiesItsInputDownOnce)
{
  const auto nearest =
    Make<itk::GPUFeatureTransformImageFilter<DeviceLabels2D, Labels2D>>(Upload(MakeImage({ 3, 1 }, { 7, 0, 9 })));
  nearest->SetBackend(Backend::CPU);
  const Transfers before = CountTransfers();
  EXPECT_EQ(Result(nearest), (Values{ 7, 7, 9 }));
  EXPECT_EQ(CountTransfers().downloads, before.downloads + 1);
}

TEST_P(CudaPipeline, ReleaseDataFlagFreesDeviceMemory)
{
  const auto first = Increment(LargeImage()), second = Increment(first->GetOutput());
  second->Update();
  ReleaseCachedMemory();
  const std::size_t before = FreeDeviceBytes();
  first->ReleaseDataFlagOn();
  second->Modified();
  second->Update();
  ReleaseCachedMemory();
  // The pool takes and returns memory in larger pieces.
  EXPECT_GE(FreeDeviceBytes(), before + LargeBytes * 3 / 4);
}

TEST_P(CudaPipeline, TooLittleMemoryIsAnExceptionAfterWhichThePipelineWorks)
{
  const auto first = Increment(LargeImage()), second = Increment(first->GetOutput());
  ReleaseCachedMemory();
  {
    const auto ballast = DeviceMemory(FreeDeviceBytes() - LargeBytes / 2);
    ExpectError<itk::MemoryAllocationError>([&] { second->Update(); }, "has too little memory");
  }
  const Values result = Result(second);
  EXPECT_EQ(std::count(result.begin(), result.end(), 3), 8192 * 8192);
}

TEST_P(CudaPipeline, AGpuThatIsNotThereIsRefused)
{
  const auto filter = Increment(Upload(MakeImage<Floats2D>({ 1, 1 })));
  filter->SetDevice(1000);
  ExpectError<itk::ExceptionObject>([&] { filter->Update(); }, "there is no GPU 1000");
  filter->SetDevice(0);
  EXPECT_EQ(Result(filter), Values{ 1 });
}

TEST_P(CudaPipeline, OperandsOnDifferentGpusAreRefusedByName)
{
  if (QueryCuda().gpus.size() < 2)
    GTEST_SKIP() << "this needs two GPUs";
  const auto upload = Make<itk::ImageToDeviceImageFilter<Floats2D>>(MakeImage<Floats2D>({ 1, 1 }));
  upload->SetDevice(1);
  const auto filter = Increment(upload->GetOutput());
  EXPECT_EQ(Result(filter), Values{ 1 });
  filter->SetInput2(Upload(MakeImage<Floats2D>({ 1, 1 })));
  ExpectError<itk::ExceptionObject>([&] { filter->Update(); },
                                    "the second operand is on GPU 0, and the first operand on GPU 1");
}

GPUDISTANCE_ON_ROUTES(CudaPipeline, CudaOnHost);
} // namespace
} // namespace gpudistance::test
