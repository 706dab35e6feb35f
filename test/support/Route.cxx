#include "support/Route.h"

#include <list>

#ifdef GPUDISTANCE_TEST_CUDA
#  include <cuda_runtime_api.h>
#  define EXPECT_CUDA(call) EXPECT_EQ(call, cudaSuccess)
#else
#  define EXPECT_CUDA(call) ADD_FAILURE() << "this build has no CUDA"
#endif

namespace gpudistance::test
{
std::ostream &
operator<<(std::ostream & stream, const Route & route)
{
  return stream << route.name;
}

Placed::Placed(TestImage & image, Memory memory)
  : view(image.HostView())
  , m_Image(image)
{
  if (memory == Memory::Host)
    return;
  EXPECT_CUDA(cudaMalloc(&m_Copy, image.bytes.size()));
  EXPECT_CUDA(cudaMemcpy(m_Copy, image.bytes.data(), image.bytes.size(), cudaMemcpyHostToDevice));
  EXPECT_CUDA(cudaDeviceSynchronize());
  view = m_Image.ViewAt(m_Copy, memory);
}

Placed::~Placed()
{
  if (m_Copy == nullptr)
    return;
  EXPECT_CUDA(cudaMemcpy(m_Image.bytes.data(), m_Copy, m_Image.bytes.size(), cudaMemcpyDeviceToHost));
  EXPECT_CUDA(cudaFree(m_Copy));
}

std::size_t
FreeDeviceBytes()
{
  std::size_t freeAndTotal[2] = {};
  EXPECT_CUDA(cudaDeviceSynchronize());
  EXPECT_CUDA(cudaMemGetInfo(&freeAndTotal[0], &freeAndTotal[1]));
  return freeAndTotal[0];
}

Report
Engine::Run(TestImage & input, TestImage & output, const DistanceOptions & options) const
{
  return Distance(Placed(input, route.input).view, Placed(output, route.output).view, options, context);
}

Report
Engine::Run(TestImage & input, TestImage & output, const SignedDistanceOptions & options) const
{
  return SignedDistance(Placed(input, route.input).view, Placed(output, route.output).view, options, context);
}

Report
Engine::Run(TestImage & input, FeatureImages & outputs, const DistanceOptions & options) const
{
  std::list<Placed> placed;
  const auto place = [&](std::optional<TestImage> & image)
  { return image ? std::make_optional(placed.emplace_back(*image, route.output).view) : std::nullopt; };
  const Features features{
    place(outputs.distance), place(outputs.label), place(outputs.index), place(outputs.offset), outputs.startIndex
  };
  return FeatureTransform(Placed(input, route.input).view, features, options, context);
}

TestImage
Line(const Values & values)
{
  return { PixelType::UInt8, { static_cast<std::int64_t>(values.size()) }, values };
}

void
RouteTest::SetUp()
{
  if (GetParam().backend == Backend::CUDA || GetParam().input == Memory::Device)
  {
    GPUDISTANCE_SKIP_WITHOUT_GPU();
  }
}
} // namespace gpudistance::test
