// VTK's images and arrays, as the engine takes them. Each function throws InvalidArgument for what it cannot translate.
#ifndef gpudistance_vtk_Views_h
#define gpudistance_vtk_Views_h

#include "gpudistance/Grid.h"
#include "gpudistance/View.h"
#include "vtkDataArray.h"
#include "vtkImageData.h"
#include "vtkSmartPointer.h"

namespace gpudistance::vtk
{
/** The number of points along each axis. */
Extents
SizeOf(const int extent[6]);

bool
IsEmpty(const int extent[6]);

/** `role` names the type in the error. */
PixelType
ToPixelType(int scalarType, const char * role);

/** The type of DenseScalars(): bits become bytes. */
int
DenseType(int scalarType);

/** Checks that the array holds one number for each point of the image. Returns it, or a copy if it is not laid out as
 * a C array. */
vtkSmartPointer<vtkDataArray>
DenseScalars(vtkImageData & image, vtkDataArray * array, int association);

/** A part of the image's dense array. */
View
ViewOf(vtkImageData & image, vtkDataArray & array, const int extent[6]);

/** The image's spacing, without its signs. */
std::vector<double>
SpacingOf(vtkImageData & image, const Extents & size);

Directions
DirectionsOf(vtkImageData & image);
} // namespace gpudistance::vtk

#endif
