// The math, cast and scan filters: that each setting reaches the engine, whose own tests check the values in depth.
#include "itk/Images.h"
#include "itkGPUBinaryMathImageFilter.h"
#include "itkGPUScanImageFilter.h"
#include "itkGPUUnaryMathImageFilter.h"
#include "itkImageAdaptor.h"
#include "itkStreamingImageFilter.h"

#include <cmath>

namespace gpudistance::test
{
namespace
{
using MathFilters = FilterRouteTest;
using Unary = itk::GPUUnaryMathImageFilter<Floats2D>;
using Binary = itk::GPUBinaryMathImageFilter<Labels2D, DeviceFloats2D, Floats2D>;
using Scanner = itk::GPUScanImageFilter<Labels2D, Floats2D>;

TEST_P(MathFilters, ModfHasASecondOutputAndNoOtherFunctionHas)
{
  const auto filter = Make<Unary>(MakeImage<Floats2D>({ 2, 1 }, { -2.25, 7.5 }));
  EXPECT_EQ(Result(filter), (Values{ 2.25, 7.5 }));
  ExpectError<itk::ExceptionObject>([&] { filter->GetIntegralPart(); }, "call SetFunction(Modf) first");
  filter->SetFunction(UnaryFunction::Modf);
  EXPECT_EQ(Result(filter), (Values{ -0.25, 0.5 }));
  EXPECT_EQ(Pixels(filter->GetIntegralPart()), (Values{ -2, 7 }));
}

TEST_P(MathFilters, FastMathReachesTheGpu)
{
  // The approximate division gives 0 for a divisor this large.
  const auto divide = Make<Binary>(MakeImage({ 1, 1 }, { 1024 }));
  divide->SetFunction(BinaryFunction::Divide);
  divide->SetConstant2(0x1p127);
  EXPECT_EQ(Result(divide), Values{ 0x1p-117 });
  divide->FastMathOn();
  EXPECT_EQ(Result(divide)[0] == 0, GetParam().backend == Backend::CUDA);

  // The approximate sine has an absolute error, which is all there is to a value this small.
  const auto sine = Make<Unary>(MakeImage<Floats2D>({ 1, 1 }, { 0x1p-30 }));
  sine->SetFunction(UnaryFunction::Sin);
  EXPECT_EQ(Result(sine), Values{ 0x1p-30 });
  sine->FastMathOn();
  EXPECT_EQ(Result(sine)[0] != 0x1p-30, GetParam().backend == Backend::CUDA);
}

TEST_P(MathFilters, AnImageAndAConstantReplaceEachOther)
{
  const auto filter = Make<Binary>(MakeImage({ 2, 1 }, { 10, 20 }));
  const auto second = MakeImage<Floats2D>({ 2, 1 }, { 1, 2 });
  filter->SetFunction(BinaryFunction::Copysign);
  filter->SetConstant2(0.0);
  EXPECT_EQ(Result(filter), (Values{ 10, 20 }));
  filter->SetConstant2(-0.0);
  EXPECT_EQ(Result(filter), (Values{ -10, -20 }));
  filter->SetFunction(BinaryFunction::Subtract);
  filter->SetInput2(Upload(second));
  EXPECT_EQ(Result(filter), (Values{ 9, 18 }));

  second->SetOrigin(Floats2D::PointType(4));
  filter->SetInput2(Upload(second));
  filter->SetConstant1(0.5);
  EXPECT_EQ(Result(filter), (Values{ -0.5, -1.5 }));
  EXPECT_EQ(filter->GetOutput()->GetOrigin(), second->GetOrigin());
  EXPECT_TRUE(filter->GetConstant1()->IsSameAs(0.5));
  EXPECT_FALSE(filter->GetConstant2());
  filter->SetConstant(std::nan(""));
  const auto time = filter->GetMTime();
  filter->SetConstant2(*filter->GetConstant2());
  EXPECT_EQ(filter->GetMTime(), time);
  ExpectError<itk::ExceptionObject>([&] { filter->Update(); }, "both operands are constants");
}

TEST_P(MathFilters, AReleasedImageThatIsNeededTwiceIsMadeAgain)
{
  const auto x = Make<Unary>(MakeImage<Floats2D>({ 1, 1 }, { -3 })), square = Make<Unary>(x->GetOutput());
  x->ReleaseDataFlagOn();
  square->SetFunction(UnaryFunction::Square);
  const auto sum = Make<itk::GPUBinaryMathImageFilter<Floats2D>>(x->GetOutput());
  sum->SetInput2(square->GetOutput());
  EXPECT_EQ(Result(sum), Values{ 12 });
}

TEST_P(MathFilters, OperandsOnDifferentGridsAreRefused)
{
  const auto filter = Make<Binary>(MakeImage({ 2, 1 }));
  const auto refuses = [&](const Floats2D::Pointer & second, const char * text)
  {
    filter->SetInput2(Upload(second));
    ExpectError<itk::ExceptionObject>([&] { filter->Update(); }, text);
  };
  refuses(MakeImage<Floats2D>({ 1, 2 }), "the first has size [2, 1] from index [0, 0], and the second size [1, 2]");
  const auto second = MakeImage<Floats2D>({ 2, 1 });
  second->SetRegions({ { 1, 0 }, { 2, 1 } });
  refuses(second, "from index [1, 0]");
  second->SetRegions({ { 0, 0 }, { 2, 1 } });
  second->SetSpacing(Floats2D::SpacingType(2));
  refuses(second, "Spacing");
}

TEST_P(MathFilters, CastsReachHalvesAndComplexPixelsAndCanRound)
{
  using Halves = itk::DeviceImage<Half, 2>;
  const auto halves =
    Make<itk::GPUConvertImageFilter<Floats2D, Halves>>(MakeImage<Floats2D>({ 3, 1 }, { 2.75, 2049, 1e5 }));
  EXPECT_EQ(Result(halves), (Values{ 2.75, 2048, Infinity }));
  const auto integers = Make<itk::GPUConvertImageFilter<Halves, Labels2D>>(halves->GetOutput());
  EXPECT_EQ(Result(integers), (Values{ 2, 2048, 32767 }));
  integers->RoundToNearestOn();
  EXPECT_EQ(Result(integers), (Values{ 3, 2048, 32767 }));
  const auto complex =
    Make<itk::GPUConvertImageFilter<Halves, itk::Image<std::complex<double>, 2>>>(halves->GetOutput());
  complex->Update();
  EXPECT_EQ(complex->GetOutput()->GetPixel({ 0, 0 }), std::complex(2.75, 0.0));
}

TEST_P(MathFilters, AScanHasItsTotalsAsASecondOutput)
{
  const auto image = MakeImage({ 3, 2 }, { 1, 2, 3, 4, 5, 6 });
  image->SetRegions({ { 5, -7 }, { 3, 2 } });
  const auto filter = Make<Scanner>(image);
  const auto streamer = itk::StreamingImageFilter<Floats2D, Floats2D>::New();
  streamer->SetInput(filter->GetTotals());
  EXPECT_EQ(Result(streamer), (Values{ 6, 15 }));
  EXPECT_EQ(filter->GetTotals()->GetBufferedRegion(), Floats2D::RegionType({ 5, -7 }, { 1, 2 }));
  EXPECT_EQ(Result(filter), (Values{ 1, 3, 6, 4, 9, 15 }));

  filter->SetAxis(1);
  filter->ExclusiveOn();
  EXPECT_EQ(Result(filter), (Values{ 0, 0, 0, 1, 2, 3 }));
  EXPECT_EQ(Pixels(filter->GetTotals()), (Values{ 5, 7, 9 }));
  filter->SetMode(ScanMode::Flattened);
  EXPECT_EQ(Result(filter), (Values{ 0, 1, 3, 6, 10, 15 }));
  EXPECT_EQ(Pixels(filter->GetTotals()), Values{ 21 });
}

struct Doubled
{
  using InternalType = short;
  using ExternalType = short;

  static short
  Get(short pixel)
  {
    return static_cast<short>(2 * pixel);
  }
};

TEST_P(MathFilters, EachReadsAnAdaptorThroughItsAccessor)
{
  using Adaptor = itk::ImageAdaptor<Labels2D, Doubled>;
  const auto adaptor = Adaptor::New();
  adaptor->SetImage(MakeImage({ 2, 1 }, { -1, 3 }));
  EXPECT_EQ(Result(Make<itk::ImageToDeviceImageFilter<Adaptor>>(adaptor)), (Values{ -2, 6 }));
  EXPECT_EQ(Result(Make<itk::GPUConvertImageFilter<Adaptor, Floats2D>>(adaptor)), (Values{ -2, 6 }));
  EXPECT_EQ(Result(Make<itk::GPUUnaryMathImageFilter<Adaptor>>(adaptor)), (Values{ 2, 6 }));
  EXPECT_EQ(Result(Make<itk::GPUScanImageFilter<Adaptor>>(adaptor)), (Values{ -2, 4 }));
  const auto sum = Make<itk::GPUBinaryMathImageFilter<Adaptor>>(adaptor);
  sum->SetInput2(adaptor);
  EXPECT_EQ(Result(sum), (Values{ -4, 12 }));
}

GPUDISTANCE_ON_ROUTES(MathFilters, Cpu, CudaOnHost);
} // namespace
} // namespace gpudistance::test
