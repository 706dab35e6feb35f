// A program that knows nothing but ITK. It prints a Maurer filter's class and map, or else Hausdorff distances.
#include "itkHausdorffDistanceImageFilter.h"
#include "itkSignedMaurerDistanceMapImageFilter.h"

#include <iomanip>
#include <iostream>
#include <string_view>

namespace
{
using Mask = itk::Image<unsigned char, 3>;

/** With this spacing ITK's arithmetic is exact, so the same result means the same digits. */
Mask::Pointer
Box(const Mask::RegionType & box)
{
  auto mask = Mask::New();
  mask->SetRegions(Mask::SizeType{ { 12, 10, 8 } });
  mask->SetSpacing(0.5);
  mask->Allocate(true);
  for (itk::ImageRegionIterator<Mask> voxel(mask, box); !voxel.IsAtEnd(); ++voxel)
    voxel.Set(1);
  return mask;
}

void
PrintMap(const Mask * mask)
{
  using Map = itk::Image<float, 3>;
  auto filter = itk::SignedMaurerDistanceMapImageFilter<Mask, Map>::New();
  filter->SetInput(mask);
  filter->Update();
  std::cout << filter->GetNameOfClass() << '\n';
  for (itk::ImageRegionIterator<Map> voxel(filter->GetOutput(), mask->GetBufferedRegion()); !voxel.IsAtEnd(); ++voxel)
    std::cout << voxel.Get() << ' ';
}

void
PrintHausdorff(const Mask * first, const Mask * second)
{
  auto filter = itk::HausdorffDistanceImageFilter<Mask, Mask>::New();
  filter->SetInput1(first);
  filter->SetInput2(second);
  filter->Update();
  std::cout << filter->GetHausdorffDistance() << ' ' << filter->GetAverageHausdorffDistance();
}
} // namespace

int
main(int count, char * arguments[])
{
  try
  {
    std::cout << std::setprecision(10);
    const auto first = Box({ { { 1, 1, 1 } }, { { 5, 5, 5 } } });
    if (count > 1 && std::string_view(arguments[1]) == "hausdorff")
      PrintHausdorff(first, Box({ { { 4, 5, 1 } }, { { 5, 5, 5 } } }));
    else
      PrintMap(first);
    return 0;
  }
  catch (const itk::ExceptionObject & error)
  {
    std::cout << error.GetLocation() << ": " << error.GetDescription();
    return 1;
  }
}
