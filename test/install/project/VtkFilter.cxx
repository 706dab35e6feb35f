// Uses the installed VTK filter: the far corner of a 4 x 5 image is 5 away from the first pixel.
#include "vtkGPUDistanceMap.h"
#include "vtkImageData.h"
#include "vtkNew.h"

#include <algorithm>

int
main()
{
  const vtkNew<vtkImageData> image;
  image->SetDimensions(4, 5, 1);
  image->AllocateScalars(VTK_UNSIGNED_CHAR, 1);
  auto * const pixels = static_cast<unsigned char *>(image->GetScalarPointer());
  std::fill_n(pixels, 20, 0);
  pixels[0] = 1;

  const vtkNew<vtkGPUDistanceMap> filter;
  filter->SetInputData(image);
  filter->Update();
  return filter->GetOutput()->GetScalarComponentAsDouble(3, 4, 0, 0) == 5 ? 0 : 1;
}
