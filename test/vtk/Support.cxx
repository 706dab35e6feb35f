#include "vtk/Support.h"

#include "vtkCommand.h"
#include "vtkDataArray.h"
#include "vtkErrorCode.h"
#include "vtkExecutive.h"
#include "vtkPointData.h"

#include <cmath>
#include <utility>

namespace gpudistance::test
{
Image
MakeImage(Box extent, const Values & values, int type)
{
  auto image = Image::New();
  image->SetExtent(extent.data());
  image->AllocateScalars(type, 1);
  for (vtkIdType point = 0; point < image->GetNumberOfPoints(); ++point)
    image->GetPointData()->GetScalars()->SetComponent(point, 0, values.at(point));
  return image;
}

Image
MakeRow(const Values & values, int type)
{
  return MakeImage({ 0, static_cast<int>(values.size()) - 1, 0, 0, 0, 0 }, values, type);
}

Image
MakeScattered()
{
  const Extents size{ 35, 12, 9 };
  Random random(1);
  Values values;
  for (std::int64_t index = 0; index < Count(size); ++index)
  {
    const Extents at = Position(index, size);
    const bool inBlock = at[0] > 20 && at[0] < 30 && at[1] > 2 && at[2] > 1 && at[2] < 8;
    values.push_back(inBlock ? 5 : Chance(random, 0.004) ? static_cast<double>(Between(random, 1, 4)) : 0);
  }
  Image image = MakeImage({ -7, 27, 3, 14, 100, 108 }, values, VTK_SHORT);
  image->SetSpacing(0.7, 1.1, 2.3);
  return image;
}

Box
ExtentOf(vtkImageData * image)
{
  Box extent{};
  image->GetExtent(extent.data());
  return extent;
}

Values
ValuesOf(vtkImageData * image)
{
  vtkDataArray * const scalars = image->GetPointData()->GetScalars();
  Values values;
  for (vtkIdType point = 0; scalars != nullptr && point < scalars->GetNumberOfTuples(); ++point)
    values.push_back(scalars->GetComponent(point, 0));
  return values;
}

Values
ValuesIn(vtkImageData * image, const Box & part)
{
  Values values;
  for (int z = part[4]; z <= part[5]; ++z)
    for (int y = part[2]; y <= part[3]; ++y)
      for (int x = part[0]; x <= part[1]; ++x)
        values.push_back(image->GetScalarComponentAsDouble(x, y, z, 0));
  return values;
}

Space
SpaceOf(vtkImageData * image)
{
  Space space;
  for (int axis = 0; axis < 3; ++axis)
  {
    space.size.push_back(image->GetDimensions()[axis]);
    space.weight.push_back(image->GetSpacing()[axis]);
  }
  return space;
}

Mask
NonZero(vtkImageData * image)
{
  Mask mask;
  for (const double value : ValuesOf(image))
    mask.push_back(value != 0);
  return mask;
}

Image
DistancesTo(const Mask & sites, vtkImageData * image)
{
  const Space space = SpaceOf(image);
  Values distances;
  for (const std::int64_t site : NearestSites(space, sites))
    distances.push_back(
      static_cast<double>(std::sqrt(space.Squared(static_cast<std::int64_t>(distances.size()), site))));
  return MakeImage(ExtentOf(image), distances, VTK_DOUBLE);
}

void
ExpectClose(const Values & found, const Values & expected, double relativeError)
{
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t point = 0; point < found.size(); ++point)
    ASSERT_NEAR(found[point], expected[point], std::abs(expected[point]) * relativeError) << "at point " << point;
}

void
FilterTest::SetUp()
{
  RouteTest::SetUp();
  filter->SetBackend(GetParam().backend);
  for (const auto event : { vtkCommand::ErrorEvent, vtkCommand::WarningEvent, vtkCommand::ProgressEvent })
    filter->AddObserver(event, this, &FilterTest::Record);
  filter->GetExecutive()->AddObserver(vtkCommand::ErrorEvent, this, &FilterTest::Record);
}

void
FilterTest::TearDown()
{
  EXPECT_EQ(TakeMessages(), "");
}

Values
FilterTest::Map(vtkImageData * input)
{
  if (input != nullptr)
    filter->SetInputData(input);
  filter->Update();
  return ValuesOf(filter->GetOutput());
}

void
FilterTest::ExpectFailure(const std::string & part)
{
  EXPECT_EQ(Map(), Values{});
  EXPECT_EQ(filter->GetOutput()->GetNumberOfPoints(), 0);
  EXPECT_EQ(filter->GetErrorCode(), vtkErrorCode::UserError);
  EXPECT_EQ(filter->GetBackendUsed(), Backend::Auto);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, part, TakeMessages());
}

std::string
FilterTest::TakeMessages()
{
  return std::exchange(m_Messages, {});
}

void
FilterTest::Record(vtkObject * /*source*/, unsigned long event, void * data)
{
  if (event != vtkCommand::ProgressEvent)
  {
    m_Messages += static_cast<const char *>(data);
    return;
  }
  // The executive reports 0 and 1 around every request that it passes on. What lies between is the engine's.
  const double done = *static_cast<const double *>(data);
  const bool isMidway = done > 0 && done < 1;
  if (isMidway && (progress.empty() || progress.back() == 0))
    ++computations;
  progress.push_back(done);
  if (isMidway && midway)
    midway();
}
} // namespace gpudistance::test
