// Translates VTK's images and arrays into the engine's views. What cannot be translated throws InvalidArgument.
#ifndef gpudistance_vtk_Views_h
#define gpudistance_vtk_Views_h

#include "gpudistance/Error.h"
#include "gpudistance/View.h"
#include "vtkDataArray.h"
#include "vtkImageData.h"
#include "vtkMatrix3x3.h"
#include "vtkSmartPointer.h"

#include <cmath>
#include <string>

namespace gpudistance::vtk
{
inline bool
IsEmpty(const int extent[6])
{
  return extent[1] < extent[0] || extent[3] < extent[2] || extent[5] < extent[4];
}

/** Returns the engine's pixel type for one of VTK's. `role` is what the error message calls an unsupported type. */
inline PixelType
ToPixelType(int scalarType, const std::string & role)
{
  switch (scalarType)
  {
    vtkTemplateMacro(return PixelTypeOf<VTK_TT>());
    default:
      throw InvalidArgument("the " + role + " is " + std::to_string(scalarType) +
                            "; give one of VTK's integer types, VTK_FLOAT or VTK_DOUBLE");
  }
}

/** Returns the type that DenseScalars() gives an array of this type: bits become bytes. */
inline int
DenseType(int scalarType)
{
  return scalarType == VTK_BIT ? VTK_UNSIGNED_CHAR : scalarType;
}

/** Checks that the array holds one number for each point of the image. Returns the array itself, or a copy if its
 * values are not laid out as a C array. */
inline vtkSmartPointer<vtkDataArray>
DenseScalars(vtkImageData & image, vtkDataArray * array, int association)
{
  if (array == nullptr)
    throw InvalidArgument("the input has no point scalars, or no numeric array of the name given; set its scalars, or "
                          "name a point array with SetInputArrayToProcess");
  if (association != vtkDataObject::FIELD_ASSOCIATION_POINTS)
    throw InvalidArgument("the input array is not point data; distances run between points, so store the labels there");
  if (array->GetNumberOfComponents() != 1)
    throw InvalidArgument("the input has " + std::to_string(array->GetNumberOfComponents()) +
                          " components, and a segmentation has 1; pick it with vtkImageExtractComponents");
  if (array->GetNumberOfTuples() != image.GetNumberOfPoints())
    throw InvalidArgument("the input has " + std::to_string(array->GetNumberOfTuples()) + " values for " +
                          std::to_string(image.GetNumberOfPoints()) +
                          " points; allocate its scalars after setting its extent");

  const int type = DenseType(array->GetDataType());
  if (type == array->GetDataType() && array->HasStandardMemoryLayout())
    return array;
  auto copy = vtkSmartPointer<vtkDataArray>::Take(vtkDataArray::CreateDataArray(type));
  copy->DeepCopy(array);
  return copy;
}

/** Returns a view of the part of the image's dense array that lies in `extent`. The array may hold more than that, as
 * the output of vtkImageClip does. */
inline View
ViewOf(vtkImageData & image, vtkDataArray & array, const int extent[6])
{
  const int * stored = image.GetExtent();
  View view;
  view.type = ToPixelType(array.GetDataType(), "array's type");
  std::int64_t first = 0;
  std::int64_t stride = 1;
  for (int axis = 0; axis < 3; ++axis)
  {
    const int low = 2 * axis, high = low + 1;
    if (extent[low] < stored[low] || extent[high] > stored[high])
      throw InvalidArgument("the input's source gave less than its whole extent, and a distance map needs all of it");
    view.size.push_back(std::int64_t{ extent[high] } - extent[low] + 1);
    view.stride.push_back(stride);
    first += (std::int64_t{ extent[low] } - stored[low]) * stride;
    stride *= std::int64_t{ stored[high] } - stored[low] + 1;
  }
  view.data = array.GetVoidPointer(static_cast<vtkIdType>(first));
  return view;
}

/** Returns the image's spacing without its signs. An axis of length 1 gets 1, since VTK lets it have any spacing,
 * including 0. */
inline std::vector<double>
SpacingOf(vtkImageData & image, const Extents & size)
{
  std::vector<double> spacing(3, 1.0);
  for (int axis = 0; axis < 3; ++axis)
    if (size[axis] > 1)
      spacing[axis] = std::abs(image.GetSpacing()[axis]);
  return spacing;
}

/** Returns the direction of each axis. These are the columns of VTK's matrix, which is stored row by row. A negative
 * spacing reverses its axis, which in a sheared image changes the angles. */
inline Directions
DirectionsOf(vtkImageData & image)
{
  const double * const m = image.GetDirectionMatrix()->GetData();
  Directions directions;
  for (int axis = 0; axis < 3; ++axis)
  {
    const double sign = image.GetSpacing()[axis] < 0 ? -1 : 1;
    directions.push_back({ sign * m[axis], sign * m[axis + 3], sign * m[axis + 6] });
  }
  return directions;
}
} // namespace gpudistance::vtk

#endif
