#ifndef gpudistance_app_Pose_h
#define gpudistance_app_Pose_h

#include "Support/Volume.h"

namespace gpudistance::app
{
/** Which way up a preview shows an image. The three shown axes run towards the patient's left, posterior and superior.
 * If the patient's sides are unknown, they are the image's own x, y and z. */
struct Pose
{
  /** For each shown axis, the image's axis that runs along it, and whether that runs the other way. */
  std::array<std::size_t, 3> axis{ 0, 1, 2 };
  std::array<bool, 3> isReversed{};
  bool knowsSides = false;
};

/** An oblique image is not resampled: each of its axes stands for the patient's axis that is nearest to it. */
Pose
PoseOf(const Geometry & geometry);
} // namespace gpudistance::app

#endif
