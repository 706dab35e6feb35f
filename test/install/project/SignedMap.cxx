// SignedMap IN OUT: the program of scripts/test-install.sh.
#include "itkGPUSignedDistanceMapImageFilter.h"
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"

int
main(int argc, char ** argv)
{
  if (argc != 3)
    return 2;
  using Labels = itk::Image<short, 3>;
  auto filter = itk::GPUSignedDistanceMapImageFilter<Labels>::New();
  filter->SetInput(itk::ReadImage<Labels>(argv[1]));
  itk::WriteImage(filter->GetOutput(), argv[2]);
}
