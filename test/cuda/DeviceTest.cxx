// What only the CUDA back end has: streams, devices and their memory.
#include "support/Route.h"

#include <cuda_runtime_api.h>

#include <algorithm>
#include <future>

namespace gpudistance::test
{
namespace
{
class Device : public testing::Test
{
protected:
  void
  SetUp() override
  {
    GPUDISTANCE_SKIP_WITHOUT_GPU();
  }

  Engine engine{ CudaOnDevice };
  TestImage input = Line({ 1, 0, 0 });
  TestImage output{ PixelType::Float32, { 3 } };
};

TEST_F(Device, ACallQueuesOnTheCallersStreamAndDoesNotWait)
{
  // Loading a kernel for the first time may wait for the device.
  EXPECT_EQ(engine.Map(Line({ 0, 0, 1 })), (Values{ 2, 1, 0 }));
  cudaStream_t stream = nullptr;
  ASSERT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
  engine.context.stream = stream;
  {
    const Placed from(input, Memory::Device), to(output, Memory::Device);
    // The stream stands still until the call has returned, and then changes the input before the kernels read it.
    std::promise<void> returned;
    std::future<void> gate = returned.get_future();
    const auto wait = [](void * future)
    { static_cast<std::future<void> *>(future)->wait_for(std::chrono::seconds(20)); };
    ASSERT_EQ(cudaLaunchHostFunc(stream, wait, &gate), cudaSuccess);
    ASSERT_EQ(cudaMemsetAsync(from.view.data, 1, 2, stream), cudaSuccess);
    Distance(from.view, to.view, {}, engine.context);
    EXPECT_EQ(cudaStreamQuery(stream), cudaErrorNotReady);
    returned.set_value();
    EXPECT_EQ(cudaStreamSynchronize(stream), cudaSuccess);
  }
  EXPECT_EQ(output.All(), (Values{ 0, 0, 1 }));
  EXPECT_EQ(cudaStreamDestroy(stream), cudaSuccess);
}

TEST_F(Device, AutoLeavesDeviceDataOnItsGpu)
{
  engine.context.backend = Backend::Auto;
  EXPECT_EQ(engine.Run(input, output).backend, Backend::CUDA);
  EXPECT_EQ(output.All(), (Values{ 0, 1, 2 }));
}

TEST_F(Device, AnotherGpuLeavesTheCurrentOneAlone)
{
  if (QueryCuda().gpus.size() < 2)
    GTEST_SKIP() << "this needs two GPUs";
  Engine second(CudaOnHost);
  second.context.device = 1;
  EXPECT_EQ(second.Map(input), (Values{ 0, 1, 2 }));
  int current = -1;
  EXPECT_EQ(cudaGetDevice(&current), cudaSuccess);
  EXPECT_EQ(current, 0);
}

TEST_F(Device, AWrongDeviceOrPointerIsRefused)
{
  const View claimed = output.ViewAt(output.bytes.data(), Memory::Device);
  ExpectError<InvalidArgument>([&] { Distance(input.HostView(), claimed, {}, engine.context); },
                               "not to a GPU's memory");
  engine.context.device = 1000;
  ExpectError<InvalidArgument>([&] { engine.Run(input, output); }, "there is no GPU 1000");
}

TEST_F(Device, AutoTakesTheCpuForAGpuThatIsNotThere)
{
  const Extents size{ 128, 128, 128 };
  TestImage large(PixelType::UInt8, size), result(PixelType::Float32, size);
  Engine automatic({ "Auto", Backend::Auto, Memory::Host, Memory::Host });
  automatic.context.threads = 1;
  ASSERT_EQ(automatic.Run(large, result).backend, Backend::CUDA);
  automatic.context.device = 1000;
  EXPECT_EQ(automatic.Run(large, result).backend, Backend::CPU);
}

TEST_F(Device, TooLittleMemoryIsAnErrorAfterWhichAllWorks)
{
  // Four terabytes of results, which strides of 0 fold onto one pixel.
  Placed from(input, Memory::Device), to(output, Memory::Device);
  from.view.size = to.view.size = { 10000, 10000, 10000 };
  from.view.stride = to.view.stride = { 0, 0, 0 };
  ExpectError<OutOfMemory>([&] { Distance(from.view, to.view, {}, engine.context); }, "has too little memory");
  EXPECT_EQ(engine.Map(input), (Values{ 0, 1, 2 }));
}

TEST_F(Device, AGpuThatIsNearlyFullStreamsByItself)
{
  const Extents size{ 400, 400, 400 };
  TestImage large(PixelType::UInt8, size), result(PixelType::Float32, size);
  std::fill(large.bytes.begin() + 1, large.bytes.end(), 0);
  Engine automatic({ "Auto", Backend::Auto, Memory::Host, Memory::Host });
  automatic.context.threads = 2;
  ASSERT_EQ(automatic.Run(large, result).backend, Backend::CUDA);

  ReleaseCachedMemory();
  void * ballast = nullptr;
  ASSERT_EQ(cudaMalloc(&ballast, FreeDeviceBytes() - result.bytes.size() / 2), cudaSuccess);
  const auto whole = result.bytes;
  for (const Engine & way : { automatic, Engine(CudaOnHost) })
  {
    std::fill(result.bytes.begin(), result.bytes.end(), 1);
    const Report report = way.Run(large, result);
    EXPECT_EQ(report.backend, Backend::CUDA);
    EXPECT_LT(report.scratchBytes, result.bytes.size() / 2);
    EXPECT_EQ(result.Get(399), 399);
    EXPECT_TRUE(result.bytes == whole);
  }
  EXPECT_EQ(cudaFree(ballast), cudaSuccess);
}

TEST_F(Device, CachedMemoryCanBeReleased)
{
  const Extents size{ 400, 400, 400 };
  TestImage large(PixelType::UInt8, size), result(PixelType::Float32, size);
  Engine(CudaOnHost).Run(large, result);
  const std::size_t withCache = FreeDeviceBytes();
  ReleaseCachedMemory();
  EXPECT_GE(FreeDeviceBytes(), withCache + result.bytes.size());
  EXPECT_EQ(Engine(CudaOnHost).Map(input), (Values{ 0, 1, 2 }));
}
} // namespace
} // namespace gpudistance::test
