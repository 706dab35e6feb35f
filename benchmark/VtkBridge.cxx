// Our VTK filter and VTK's own, as a C function for the benchmark's Python.
#include "Guarded.h"
#include "vtkGPUDistanceMap.h"

#include "vtkImageData.h"
#include "vtkImageEuclideanDistance.h"
#include "vtkNew.h"
#include "vtkPointData.h"
#include "vtkUnsignedCharArray.h"

#include <algorithm>
#include <chrono>
#include <stdexcept>

namespace
{
/** Makes what VTK's filter makes: squared distances to the zeros, in double. */
vtkSmartPointer<vtkImageAlgorithm>
MakeFilter(const std::string & who, int threads)
{
  if (who == "stock")
    return vtkSmartPointer<vtkImageEuclideanDistance>::New();
  const auto filter = vtkSmartPointer<vtkGPUDistanceMap>::New();
  filter->SetBackend(gpudistance::ParseBackend(who));
  filter->SetNumberOfThreads(threads);
  filter->SetDistanceToBackground();
  filter->SquaredDistanceOn();
  filter->SetOutputScalarTypeToDouble();
  return filter;
}
} // namespace

/** Times Update() on a new filter. `who` is `stock`, or one of our back ends. `result` may be null. Returns null, or an
 * error's text. */
extern "C" const char *
VtkUpdate(std::uint8_t * mask,
          const std::int64_t * size,
          const double * spacing,
          const char * who,
          int threads,
          double * result,
          double * seconds)
{
  return Guarded(
    [&]
    {
      const vtkIdType count = size[0] * size[1] * size[2];
      const vtkNew<vtkUnsignedCharArray> voxels;
      voxels->SetArray(mask, count, 1);
      const vtkNew<vtkImageData> image;
      image->SetDimensions(static_cast<int>(size[0]), static_cast<int>(size[1]), static_cast<int>(size[2]));
      image->SetSpacing(spacing);
      image->GetPointData()->SetScalars(voxels);

      const auto filter = MakeFilter(who, threads);
      filter->SetInputData(image);
      const auto start = std::chrono::steady_clock::now();
      filter->Update();
      *seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
      if (filter->GetOutput()->GetNumberOfPoints() != count)
        throw std::runtime_error(std::string(filter->GetClassName()) + " failed");
      if (result != nullptr)
        std::copy_n(static_cast<const double *>(filter->GetOutput()->GetScalarPointer()), count, result);
    });
}
