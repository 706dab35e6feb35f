#ifndef itkGPUDistanceEnums_h
#define itkGPUDistanceEnums_h

#include "gpudistance/Distance.h"
#include "gpudistance/Pointwise.h"
#include "gpudistance/Scan.h"
#include "gpudistance/Surface.h"

namespace itk
{
/** \class GPUDistanceEnums
 * \brief The enumerations that the settings of the GPUDistance filters take.
 * \ingroup GPUDistance
 */
class GPUDistanceEnums
{
public:
  /** Where a filter runs: Auto, CUDA or CPU. */
  using Backend = gpudistance::Backend;
  /** Which voxels an unsigned distance is measured to: Foreground or Background. */
  using Target = gpudistance::Target;
  /** Where a signed distance changes its sign, or where a margin starts: Contour, Between or Surface. */
  using Boundary = gpudistance::Boundary;
  /** How a surface metric combines the distances of its two directions: Max, Pooled or Mean. */
  using Combine = gpudistance::Combine;
  /** Which points make up a surface, and how much each counts: Voxels or Area. */
  using Weighting = gpudistance::Weighting;
  /** Which lines a scan sums along: Axis, Flattened or AllAxes. */
  using ScanMode = gpudistance::ScanMode;
  /** The functions of GPUUnaryMathImageFilter. */
  using UnaryFunction = gpudistance::UnaryFunction;
  /** The functions of GPUBinaryMathImageFilter. */
  using BinaryFunction = gpudistance::BinaryFunction;
};
} // namespace itk

#endif
