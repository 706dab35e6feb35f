#include "vtk/Views.h"
#include "core/Message.h"
#include "gpudistance/Error.h"
#include "vtkMatrix3x3.h"

#include <cmath>

namespace gpudistance::vtk
{
Extents
SizeOf(const int extent[6])
{
  Extents size;
  for (int axis = 0; axis < 3; ++axis)
    size.push_back(std::int64_t{ extent[2 * axis + 1] } - extent[2 * axis] + 1);
  return size;
}

bool
IsEmpty(const int extent[6])
{
  return extent[1] < extent[0] || extent[3] < extent[2] || extent[5] < extent[4];
}

PixelType
ToPixelType(int scalarType, const char * role)
{
  switch (scalarType)
  {
    vtkTemplateMacro(return PixelTypeOf<VTK_TT>());
    default:
      throw InvalidArgument(
        Message("the ", role, " is ", scalarType, "; give one of VTK's integer types, VTK_FLOAT or VTK_DOUBLE"));
  }
}

int
DenseType(int scalarType)
{
  return scalarType == VTK_BIT ? VTK_UNSIGNED_CHAR : scalarType;
}

vtkSmartPointer<vtkDataArray>
DenseScalars(vtkImageData & image, vtkDataArray * array, int association)
{
  if (array == nullptr)
    throw InvalidArgument("the input has no point scalars, or no numeric array of the name given; set its scalars, or "
                          "name a point array with SetInputArrayToProcess");
  if (association != vtkDataObject::FIELD_ASSOCIATION_POINTS)
    throw InvalidArgument("the input array is not point data; distances run between points, so store the labels there");
  if (array->GetNumberOfComponents() != 1)
    throw InvalidArgument(Message("the input has ",
                                  array->GetNumberOfComponents(),
                                  " components, and a segmentation has 1; pick it with vtkImageExtractComponents"));
  if (array->GetNumberOfTuples() != image.GetNumberOfPoints())
    throw InvalidArgument(Message("the input has ",
                                  array->GetNumberOfTuples(),
                                  " values for ",
                                  image.GetNumberOfPoints(),
                                  " points; allocate its scalars after setting its extent"));

  const int type = DenseType(array->GetDataType());
  if (type == array->GetDataType() && array->HasStandardMemoryLayout())
    return array;
  auto copy = vtkSmartPointer<vtkDataArray>::Take(vtkDataArray::CreateDataArray(type));
  copy->DeepCopy(array);
  return copy;
}

View
ViewOf(vtkImageData & image, vtkDataArray & array, const int extent[6])
{
  // The data can pass the extent, as vtkImageClip's does.
  const int * held = image.GetExtent();
  const Extents sides = SizeOf(held);
  View view;
  view.type = ToPixelType(array.GetDataType(), "array's type");
  view.size = SizeOf(extent);
  view.stride = { 1, sides[0], sides[0] * sides[1] };
  std::int64_t first = 0;
  for (int axis = 0; axis < 3; ++axis)
  {
    const int low = 2 * axis, high = low + 1;
    if (extent[low] < held[low] || extent[high] > held[high])
      throw InvalidArgument("the input's source gave less than its whole extent, and a distance map needs all of it");
    first += (std::int64_t{ extent[low] } - held[low]) * view.stride[axis];
  }
  view.data = array.GetVoidPointer(static_cast<vtkIdType>(first));
  return view;
}

// A flat image's third axis does not count, and VTK lets it have any spacing and direction, 0 included.

std::vector<double>
SpacingOf(vtkImageData & image, const Extents & size)
{
  std::vector<double> spacing(3, 1.0);
  for (int axis = 0; axis < 3; ++axis)
    if (size[axis] > 1)
      spacing[axis] = std::abs(image.GetSpacing()[axis]);
  return spacing;
}

Directions
DirectionsOf(vtkImageData & image)
{
  Directions directions(3, std::vector<double>(3));
  for (int axis = 0; axis < 3; ++axis)
    for (int row = 0; row < 3; ++row)
      directions[axis][row] = image.GetDirectionMatrix()->GetElement(row, axis);
  return directions;
}
} // namespace gpudistance::vtk
