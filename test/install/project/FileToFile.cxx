// Maps one file into another, without registering a format itself.
#include "itkGPUDistanceMapImageFilter.h"
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"

#include <iostream>

int
main()
{
  using Image = itk::Image<float, 2>;
  auto mask = Image::New();
  mask->SetRegions(Image::SizeType::Filled(5));
  mask->Allocate(true);
  mask->SetPixel({ { 0, 0 } }, 1);
  itk::WriteImage(mask, "mask.nrrd");

  auto filter = itk::GPUDistanceMapImageFilter<Image>::New();
  filter->SetInput(itk::ReadImage<Image>("mask.nrrd"));
  itk::WriteImage(filter->GetOutput(), "distance.mha");

  const float distance = itk::ReadImage<Image>("distance.mha")->GetPixel({ { 3, 4 } });
  std::cout << "The distance from (0, 0) to (3, 4) is " << distance << '\n';
  return distance == 5 ? 0 : 1;
}
