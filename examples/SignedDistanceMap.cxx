// Draws a ball, and prints its signed distance along a line through its centre.
#include "itkGPUSignedDistanceMapImageFilter.h"
#include "itkImageRegionIteratorWithIndex.h"

#include <iostream>

int
main()
{
  using Mask = itk::Image<unsigned char, 3>;
  auto mask = Mask::New();
  mask->SetRegions(Mask::SizeType::Filled(65));
  mask->SetSpacing(Mask::SpacingType(0.5));
  mask->Allocate();
  for (itk::ImageRegionIteratorWithIndex<Mask> voxel(mask, mask->GetBufferedRegion()); !voxel.IsAtEnd(); ++voxel)
  {
    const auto offset = voxel.GetIndex() - Mask::IndexType::Filled(32);
    voxel.Set(offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2] <= 16 * 16 ? 1 : 0);
  }

  auto filter = itk::GPUSignedDistanceMapImageFilter<Mask>::New();
  filter->SetInput(mask);
  try
  {
    filter->Update();
  }
  catch (const itk::ExceptionObject & error)
  {
    std::cerr << error.GetDescription() << '\n';
    return 1;
  }

  std::cout << "The " << filter->GetBackendUsed() << " back end measured:\n";
  for (itk::IndexValueType x = 0; x <= 32; x += 8)
    std::cout << filter->GetOutput()->GetPixel({ { x, 32, 32 } }) << " mm at x = " << x << '\n';
}
