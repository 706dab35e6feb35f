#ifndef itkGPUDistanceEnums_h
#define itkGPUDistanceEnums_h

#include "gpudistance/Distance.h"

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
};
} // namespace itk

#endif
