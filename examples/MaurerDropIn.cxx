// Registers the factory, after which every Maurer filter that the program creates runs on the GPUDistance engine.
#include "itkGPUSignedMaurerDistanceMapImageFilterFactory.h"
#include "itkSignedMaurerDistanceMapImageFilter.h"

#include <iostream>

int
main()
{
  itk::GPUSignedMaurerDistanceMapImageFilterFactory::RegisterOneFactory();

  using Mask = itk::Image<unsigned char, 2>;
  auto mask = Mask::New();
  mask->SetRegions(Mask::SizeType::Filled(5));
  mask->Allocate(true);
  mask->SetPixel({ { 0, 0 } }, 1);

  auto filter = itk::SignedMaurerDistanceMapImageFilter<Mask, itk::Image<float, 2>>::New();
  filter->SetInput(mask);
  filter->Update();
  std::cout << filter->GetNameOfClass() << " gives " << filter->GetOutput()->GetPixel({ { 3, 4 } }) << '\n';
}
