#include "support/EnvironmentScope.h"
#include "support/Route.h"

#include <algorithm>

namespace gpudistance::test
{
namespace
{
constexpr const char * Default = "GPUDISTANCE_BACKEND";

Backend
RunLine(const Context & context)
{
  TestImage input = Line({ 1, 0, 0 }), output(PixelType::Float32, { 3 });
  const Backend used = Distance(input.HostView(), output.HostView(), {}, context).backend;
  EXPECT_EQ(output.All(), (Values{ 0, 1, 2 }));
  return used;
}

TEST(BackendChoice, TheEnvironmentNamesTheDefault)
{
  EXPECT_EQ((EnvironmentScope(Default, ""), DefaultBackend()), Backend::Auto);
  EXPECT_EQ((EnvironmentScope(Default, "CUDA"), DefaultBackend()), Backend::CUDA);
  const EnvironmentScope wrong(Default, "opencl");
  ExpectError<InvalidArgument>([] { RunLine({}); }, "GPUDISTANCE_BACKEND: 'opencl' is not a back end");
  EXPECT_EQ(RunLine(Engine(Cpu).context), Backend::CPU);
}

TEST(BackendChoice, AutoKeepsASmallImageOnTheCpu)
{
  GPUDISTANCE_SKIP_WITHOUT_GPU();
  const EnvironmentScope unset(Default, "");
  EXPECT_EQ(RunLine({}), Backend::CPU);
}

/** The back end that Auto has come to use after enough work to repay starting CUDA. */
Backend
RunRepeatedly()
{
  const Extents size{ 256, 256, 256 };
  TestImage input(PixelType::UInt8, size), output(PixelType::Float32, size);
  std::fill(input.bytes.begin() + 1, input.bytes.end(), 0);
  Engine engine({ "Auto", Backend::Auto, Memory::Host, Memory::Host });
  engine.context.threads = 1;
  Backend used = Backend::Auto;
  for (int call = 0; call < 12 && used != Backend::CUDA; ++call)
    used = engine.Run(input, output).backend;
  EXPECT_EQ(output.Get(255), 255);
  return used;
}

TEST(BackendChoice, AutoTakesTheGpuForRepeatedWork)
{
  const Backend used = RunRepeatedly(); // This comes first, because looking for a GPU starts CUDA.
  GPUDISTANCE_SKIP_WITHOUT_GPU();
  EXPECT_EQ(used, Backend::CUDA);
}

TEST(BackendChoice, AutoFallsBackToTheCpuWithoutAGpu)
{
  if (QueryCuda().problem.empty())
    GTEST_SKIP() << "this machine has a GPU";
  EXPECT_EQ(RunRepeatedly(), Backend::CPU);
}

TEST(BackendChoice, CudaNeverFallsBack)
{
  const std::string problem = QueryCuda().problem;
  if (problem.empty())
    EXPECT_EQ(RunLine(Engine(CudaOnHost).context), Backend::CUDA);
  else
    ExpectError<BackendError>([] { RunLine(Engine(CudaOnHost).context); }, problem);
}
} // namespace
} // namespace gpudistance::test
