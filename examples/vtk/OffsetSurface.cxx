// Writes the smooth surface that lies 5 mm outside a segmentation: OffsetSurface SEGMENTATION MESH.ply
#include "vtkGPUDistanceMap.h"

#include "vtkFlyingEdges3D.h"
#include "vtkImageConstantPad.h"
#include "vtkImageData.h"
#include "vtkMetaImageReader.h"
#include "vtkNIFTIImageReader.h"
#include "vtkNew.h"
#include "vtkNrrdReader.h"
#include "vtkPLYWriter.h"
#include "vtkPolyData.h"
#include "vtkWindowedSincPolyDataFilter.h"

#include <cmath>
#include <iostream>

namespace
{
constexpr double Offset = 5;

/** Returns null if none of the readers can read the file. */
vtkSmartPointer<vtkImageData>
Read(const char * path)
{
  const vtkNew<vtkNrrdReader> nrrd;
  const vtkNew<vtkNIFTIImageReader> nifti;
  const vtkNew<vtkMetaImageReader> meta;
  for (vtkImageReader2 * reader : std::initializer_list<vtkImageReader2 *>{ nrrd, nifti, meta })
  {
    if (reader->CanReadFile(path) == 0)
      continue;
    reader->SetFileName(path);
    reader->Update();
    if (reader->GetErrorCode() == 0)
      return reader->GetOutput();
  }
  return nullptr;
}

int
Fail(const char * problem, const char * path)
{
  std::cerr << problem << ' ' << path << '\n';
  return 1;
}
} // namespace

int
main(int argc, char * argv[])
{
  if (argc != 3)
  {
    std::cerr << "usage: " << argv[0] << " SEGMENTATION MESH.ply\n";
    return 2;
  }
  const vtkSmartPointer<vtkImageData> segmentation = Read(argv[1]);
  if (segmentation == nullptr)
    return Fail("there is no readable NRRD, NIfTI or MetaImage file at", argv[1]);

  // Pad the image, so that the surface can close where the object is near the image's edge.
  int extent[6];
  segmentation->GetExtent(extent);
  for (int side = 0; side < 6; ++side)
  {
    const double room = Offset / std::abs(segmentation->GetSpacing()[side / 2]) + 2;
    if (!(room < 1000))
      return Fail("the spacing is too fine to be in millimetres in", argv[1]);
    extent[side] += static_cast<int>(side % 2 == 0 ? -room : room);
  }
  const vtkNew<vtkImageConstantPad> padded;
  padded->SetInputData(segmentation);
  padded->SetOutputWholeExtent(extent);

  // Flying edges turns its triangles toward the lower values, so those must be outside.
  const vtkNew<vtkGPUDistanceMap> distance;
  distance->SetInputConnection(padded->GetOutputPort());
  distance->SetOutputModeToSignedDistance();
  distance->InsideIsPositiveOn();

  const vtkNew<vtkFlyingEdges3D> surface;
  surface->SetInputConnection(distance->GetOutputPort());
  surface->SetValue(0, -Offset);
  surface->ComputeNormalsOff();
  surface->ComputeScalarsOff();
  surface->Update();
  if (distance->GetErrorCode() != 0)
    return Fail("no distance map could be made of", argv[1]);
  if (surface->GetOutput()->GetNumberOfPolys() == 0)
    return Fail("there is no foreground in", argv[1]);

  // Smooth away the ripples that the voxels leave, without shrinking the surface.
  const vtkNew<vtkWindowedSincPolyDataFilter> smooth;
  smooth->SetInputConnection(surface->GetOutputPort());
  smooth->SetNumberOfIterations(20);
  smooth->SetPassBand(0.05);
  smooth->NormalizeCoordinatesOn();

  const vtkNew<vtkPLYWriter> writer;
  writer->SetInputConnection(smooth->GetOutputPort());
  writer->SetFileName(argv[2]);
  if (writer->Write() == 0 || writer->GetErrorCode() != 0)
    return Fail("cannot write", argv[2]);
  std::cout << "Wrote " << smooth->GetOutput()->GetNumberOfPolys() << " triangles to " << argv[2] << '\n';
}
