// Every setting and type of the ITK filters, with the defaults that the manual gives.
#include "interface/Settings.h"
#include "itk/Images.h"
#include "itkGPUBinaryMathImageFilter.h"
#include "itkGPUClearanceImageFilter.h"
#include "itkGPUClosingImageFilter.h"
#include "itkGPULabelDistanceMapImageFilter.h"
#include "itkGPULocalThicknessImageFilter.h"
#include "itkGPUMarginImageFilter.h"
#include "itkGPUOpeningImageFilter.h"
#include "itkGPUScanImageFilter.h"
#include "itkGPUSurfaceDistanceImageFilter.h"
#include "itkGPUUnaryMathImageFilter.h"

namespace gpudistance::test
{
namespace
{
using Enums = itk::GPUDistanceEnums;

TEST(FilterInterface, TheClearance)
{
  using Filter = itk::GPUClearanceImageFilter<Labels2D>;
  static_assert(std::is_same_v<Filter::ClearanceType, ClearanceRow> && std::is_same_v<Filter::LabelType, std::int64_t>);
  const auto filter = Filter::New();
  EXPECT_SETTING(filter, Label, 1, 7);
  EXPECT_SETTING(filter, OtherLabels, Filter::OtherLabelsType(), Filter::OtherLabelsType(1, 300));
  EXPECT_SETTING(filter, Margin, std::nullopt, 5.0);
  EXPECT_SETTING(filter, Quantiles, Filter::QuantilesType({ 0.05, 0.5, 0.95 }), Filter::QuantilesType(1, 0.25));
  EXPECT_SWITCH(filter, Inside, false);
  EXPECT_SWITCH(filter, IgnoreGeometry, false);
  const auto first = MakeImage({ { 1, 1 } }), second = MakeImage({ { 1, 1 } });
  EXPECT_SETTING(filter, Input1, nullptr, first.GetPointer());
  EXPECT_SETTING(filter, Input2, nullptr, second.GetPointer());
  filter->ClearMargin();
  EXPECT_TRUE(!filter->GetMargin() && filter->GetClearances().empty());
}

TEST(FilterInterface, TheDistanceMapAndItsBases)
{
  using Filter = itk::GPUDistanceMapImageFilter<Labels2D>;
  static_assert(std::is_same_v<Filter::OutputImageType, Floats2D>);
  static_assert(std::is_same_v<Filter::InputPixelType, short> && std::is_same_v<Filter::OutputPixelType, float>);
  const auto filter = Filter::New();
  const Filter::BackendEnum other = DefaultBackend() == Backend::CPU ? Enums::Backend::Auto : Enums::Backend::CPU;
  EXPECT_SETTING(filter, Backend, DefaultBackend(), other);
  EXPECT_EQ(filter->GetBackendUsed(), Enums::Backend::Auto);
  EXPECT_SETTING(filter, Device, -1, 1);
  EXPECT_SETTING(filter, GPUMemory, 0U, 4096U);
  EXPECT_SETTING(filter, Stream, nullptr, Filter::StreamType(filter.GetPointer()));
  EXPECT_SETTING(filter, BackgroundValue, 0, 3);
  EXPECT_SETTING(filter, Labels, Filter::LabelsType(), Filter::LabelsType({ 17, 53 }));
  EXPECT_SWITCH(filter, UseImageSpacing, true);
  EXPECT_SETTING(filter, Sampling, std::nullopt, Filter::SpacingType(0.5));
  EXPECT_SWITCH(filter, SquaredDistance, false);
  EXPECT_SETTING(filter, MaximumDistance, Infinity, 5);
  EXPECT_SETTING(filter, EmptyValue, std::nullopt, -1.0);
  EXPECT_SETTING(filter, DistanceTo, Enums::Target::Foreground, Filter::TargetEnum::Background);
  filter->ClearSampling();
  filter->ClearEmptyValue();
  EXPECT_FALSE(filter->GetSampling() || filter->GetEmptyValue());
}

TEST(FilterInterface, TheOtherMaps)
{
  using Signed = itk::GPUSignedDistanceMapImageFilter<Labels2D>;
  const auto withSign = Signed::New();
  EXPECT_SETTING(withSign, Boundary, Enums::Boundary::Contour, Signed::BoundaryEnum::Between);
  EXPECT_SWITCH(withSign, InsideIsPositive, false);
  EXPECT_SETTING(withSign, Level, std::nullopt, 0.5);
  withSign->ClearLevel();
  EXPECT_FALSE(withSign->GetLevel());

  const auto perLabel = itk::GPULabelDistanceMapImageFilter<Labels2D>::New();
  EXPECT_SWITCH(perLabel, BlackBorder, false);

  using Nearest = itk::GPUFeatureTransformImageFilter<Labels2D>;
  static_assert(std::is_same_v<Nearest::DistanceImageType, Floats2D>);
  static_assert(std::is_same_v<Nearest::IndexImageType::PixelType, itk::Index<2>>);
  static_assert(std::is_same_v<Nearest::OffsetImageType::PixelType, itk::Offset<2>>);
  const auto nearest = Nearest::New();
  EXPECT_SETTING(nearest, DistanceTo, Enums::Target::Foreground, Nearest::TargetEnum::Background);
  EXPECT_SWITCH(nearest, ComputeDistance, false);
  EXPECT_SWITCH(nearest, ComputeIndex, false);
  EXPECT_SWITCH(nearest, ComputeOffset, false);
}

TEST(FilterInterface, MarginsAndMetrics)
{
  using Grow = itk::GPUMarginImageFilter<Labels2D>;
  const auto grow = Grow::New();
  EXPECT_SETTING(grow, Margins, Grow::MarginsType{ 0.0 }, Grow::MarginsType({ 1.0, 2.0 }));
  EXPECT_SETTING(grow, Boundary, Enums::Boundary::Between, Grow::BoundaryEnum::Surface);
  EXPECT_SWITCH(grow, Overwrite, false);
  EXPECT_SWITCH(grow, Shell, false);
  EXPECT_SWITCH(grow, AllAxesAreSpatial, false);
  const Grow::LabelMarginsType byLabel{ { 2, 0.5 } };
  EXPECT_SETTING(grow, LabelMargins, Grow::LabelMarginsType(), byLabel);

  using Compare = itk::GPUSurfaceDistanceImageFilter<Labels2D>;
  static_assert(std::is_same_v<Compare::MetricsType, SurfaceMetrics>);
  static_assert(std::is_same_v<Compare::LabelType, std::int64_t>);
  const auto compare = Compare::New();
  const Compare::PairsType pairs{ { 2, 7 } };
  const Compare::LabelTolerancesType tolerances{ { 2, 0.5 } };
  EXPECT_SETTING(compare, Pairs, Compare::PairsType(), pairs);
  EXPECT_SETTING(compare, LabelTolerances, Compare::LabelTolerancesType(), tolerances);
  EXPECT_SETTING(compare, Tolerance, 1, 2);
  const Compare::RegionsType regions{ { "whole", { 1, 2 } } };
  const Compare::RegionTolerancesType regionTolerances{ { "whole", 2 } };
  EXPECT_SETTING(compare, Regions, Compare::RegionsType(), regions);
  EXPECT_SETTING(compare, RegionTolerances, Compare::RegionTolerancesType(), regionTolerances);
  EXPECT_SETTING(compare, FurtherTolerances, Compare::TolerancesType(), Compare::TolerancesType(2, 0.5));
  EXPECT_SETTING(compare, IgnoredLabel, std::nullopt, 4);
  compare->ClearIgnoredLabel();
  EXPECT_FALSE(compare->GetIgnoredLabel());
  EXPECT_THROW(compare->GetMetricsOfRegion("whole"), itk::ExceptionObject);
  EXPECT_SETTING(compare, Weighting, Enums::Weighting::Voxels, Compare::WeightingEnum::Area);
  EXPECT_SWITCH(compare, ListPoints, false);
  EXPECT_SWITCH(compare, IgnoreGeometry, false);
  EXPECT_SWITCH(compare, AllAxesAreSpatial, false);
  EXPECT_SETTING(compare, Percentile, 95, 50);
  EXPECT_SETTING(compare, Combine, Enums::Combine::Max, Compare::CombineEnum::Mean);
  const auto first = MakeImage({ { 1, 1 } }), second = MakeImage({ { 1, 1 } });
  EXPECT_SETTING(compare, Input1, nullptr, first.GetPointer());
  EXPECT_SETTING(compare, Input2, nullptr, second.GetPointer());
}

TEST(FilterInterface, OpeningClosingAndThickness)
{
  using Open = itk::GPUOpeningImageFilter<Labels2D>;
  using Close = itk::GPUClosingImageFilter<Labels2D>;
  static_assert(std::is_same_v<Open::OutputImageType, Labels2D>);
  static_assert(std::is_same_v<Close::OutputImageType, Labels2D>);
  static_assert(std::is_base_of_v<itk::GPUMorphologyImageFilterBase<Labels2D, Labels2D>, Open>);
  const auto open = Open::New();
  EXPECT_SETTING(open, Radii, Open::RadiiType{ 0.0 }, Open::RadiiType({ 1.0, 2.0 }));
  const auto close = Close::New();
  close->SetRadius(3);
  EXPECT_EQ(close->GetRadii(), Close::RadiiType{ 3.0 });

  using Thickness = itk::GPULocalThicknessImageFilter<Labels2D>;
  static_assert(std::is_same_v<Thickness::OutputImageType, Floats2D>);
  const auto thickness = Thickness::New();
  EXPECT_SETTING(thickness, ThicknessOf, Enums::Target::Foreground, Thickness::TargetEnum::Background);
  EXPECT_SWITCH(thickness, PerLabel, true);
}

TEST(FilterInterface, MathCastsAndScans)
{
  using Unary = itk::GPUUnaryMathImageFilter<Floats2D>;
  const auto unary = Unary::New();
  EXPECT_SETTING(unary, Function, Enums::UnaryFunction::Abs, Unary::FunctionEnum::Exp);
  EXPECT_SWITCH(unary, FastMath, false);

  using Binary = itk::GPUBinaryMathImageFilter<Floats2D>;
  const auto binary = Binary::New();
  EXPECT_SETTING(binary, Function, Enums::BinaryFunction::Add, Binary::FunctionEnum::Pow);
  EXPECT_SWITCH(binary, FastMath, false);
  binary->SetConstant1(2);
  binary->SetConstant(0.5);
  EXPECT_TRUE(binary->GetConstant1()->IsSameAs(2) && binary->GetConstant2()->IsSameAs(0.5));

  const auto convert = itk::GPUConvertImageFilter<Floats2D, Labels2D>::New();
  EXPECT_SWITCH(convert, RoundToNearest, false);

  using Sum = itk::GPUScanImageFilter<Floats2D>;
  const auto sum = Sum::New();
  EXPECT_SETTING(sum, Mode, Enums::ScanMode::Axis, Sum::ModeEnum::AllAxes);
  EXPECT_SETTING(sum, Axis, 0U, 1U);
  EXPECT_SWITCH(sum, Exclusive, false);
}

TEST(FilterInterface, TheDeviceImage)
{
  static_assert(std::is_same_v<DeviceFloats2D::RebindImageType<short>, DeviceLabels2D>);
  static_assert(std::is_same_v<DeviceFloats2D::ValueType, DeviceFloats2D::InternalPixelType>);
  const auto image = DeviceFloats2D::New();
  image->SetRegions(DeviceFloats2D::SizeType{ { 3, 2 } });
  image->AllocateFor(Engine(Cpu).context, true);
  const DeviceFloats2D::BufferPointer buffer = image->GetBuffer();
  EXPECT_EQ(buffer->Bytes(), 24U);
  EXPECT_EQ(image->GetDevicePointer(), nullptr);
  EXPECT_EQ(Pixels(image.GetPointer()), Values(6, 0));
}
} // namespace
} // namespace gpudistance::test
