#ifndef itkGPUDistanceEnums_h
#define itkGPUDistanceEnums_h

#include "gpudistance/Distance.h"
#include "gpudistance/Pointwise.h"
#include "gpudistance/Scan.h"
#include "gpudistance/Surface.h"

namespace itk
{
/** \class GPUDistanceEnums
 * \brief The enums of the GPUDistance filters.
 * \ingroup GPUDistance
 */
class GPUDistanceEnums
{
public:
  /** Auto, CUDA or CPU. */
  using Backend = gpudistance::Backend;
  /** Foreground or Background. */
  using Target = gpudistance::Target;
  /** Contour or Between. */
  using Boundary = gpudistance::Boundary;
  /** Max, Pooled or Mean. */
  using Combine = gpudistance::Combine;
  /** Axis, Flattened or AllAxes. */
  using ScanMode = gpudistance::ScanMode;
  using UnaryFunction = gpudistance::UnaryFunction;
  using BinaryFunction = gpudistance::BinaryFunction;
};
} // namespace itk

#endif
