// One test body for every way through the engine.
#ifndef gpudistance_test_Route_h
#define gpudistance_test_Route_h

#include "gpudistance/Distance.h"
#include "gpudistance/Runtime.h"
#include "support/TestImage.h"

#include <gtest/gtest.h>

namespace gpudistance::test
{
constexpr double Infinity = std::numeric_limits<double>::infinity();

struct Route
{
  const char * name;
  Backend backend;
  Memory input;
  Memory output;
};

constexpr Route Cpu{ "Cpu", Backend::CPU, Memory::Host, Memory::Host };
constexpr Route CudaOnHost{ "CudaOnHost", Backend::CUDA, Memory::Host, Memory::Host };
constexpr Route CudaOnDevice{ "CudaOnDevice", Backend::CUDA, Memory::Device, Memory::Device };
constexpr Route CudaUpwards{ "CudaUpwards", Backend::CUDA, Memory::Host, Memory::Device };
constexpr Route CudaDownwards{ "CudaDownwards", Backend::CUDA, Memory::Device, Memory::Host };
constexpr Route CpuOnDevice{ "CpuOnDevice", Backend::CPU, Memory::Device, Memory::Device };

std::ostream &
operator<<(std::ostream & stream, const Route & route);

#define GPUDISTANCE_ON_ROUTES(suite, ...) \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::Values(__VA_ARGS__), testing::PrintToStringParamName())

#define GPUDISTANCE_ON_MAIN_ROUTES(suite) GPUDISTANCE_ON_ROUTES(suite, Cpu, CudaOnHost, CudaOnDevice)

#define GPUDISTANCE_SKIP_WITHOUT_GPU()                                   \
  if (const std::string problem = QueryCuda().problem; !problem.empty()) \
  GTEST_SKIP() << "no GPU: " << problem

/** An image in host or device memory. A device copy is written back when this ends. */
class Placed
{
public:
  Placed(TestImage & image, Memory memory);
  ~Placed();
  Placed(const Placed &) = delete;
  Placed &
  operator=(const Placed &) = delete;

  View view;

private:
  TestImage & m_Image;
  void * m_Copy = nullptr;
};

/** The free memory of the current GPU, once it is idle. */
std::size_t
FreeDeviceBytes();

/** The outputs of a feature transform. Unset ones are not asked for. */
struct FeatureImages
{
  std::optional<TestImage> distance, label, index, offset;
  Extents startIndex;
};

/** Calls the engine along a route. */
struct Engine
{
  explicit Engine(const Route & way)
    : route(way)
  {
    context.backend = way.backend;
  }

  Report
  Run(TestImage & input, TestImage & output, const DistanceOptions & options = {}) const;
  Report
  Run(TestImage & input, TestImage & output, const SignedDistanceOptions & options) const;
  Report
  Run(TestImage & input, FeatureImages & outputs, const DistanceOptions & options = {}) const;

  /** The float32 map of an image. */
  template <typename TOptions = DistanceOptions>
  [[nodiscard]] Values
  Map(TestImage input, const TOptions & options = {}) const
  {
    TestImage output(PixelType::Float32, input.HostView().size);
    Run(input, output, options);
    return output.All();
  }

  Route route;
  Context context;
};

/** A row of bytes. */
TestImage
Line(const Values & values);

/** Skips on a route that needs a GPU, where there is none. */
class RouteTest : public testing::TestWithParam<Route>
{
protected:
  void
  SetUp() override;

  Engine engine{ GetParam() };
};

/** The message of the TError that `call` throws holds `part`. */
template <typename TError, typename TCall>
void
ExpectError(const TCall & call, const std::string & part)
{
  try
  {
    call();
    ADD_FAILURE() << "nothing was thrown; expected: " << part;
  }
  catch (const TError & error)
  {
    EXPECT_NE(std::string(error.what()).find(part), std::string::npos) << error.what();
  }
}
} // namespace gpudistance::test

#endif
