#ifndef gpudistance_app_Foreground_h
#define gpudistance_app_Foreground_h

#include "Support/AsPixel.h"
#include "Support/Volume.h"

#include <functional>

namespace gpudistance::app
{
/** Says which voxels are the foreground: those that hold one of the labels or, if there are no labels, all those that
 * differ from the background value. */
struct Foreground
{
  Value background = 0;
  std::vector<Value> labels;
  /** If this is set, the image is grey, and the foreground is instead its values above this level. */
  std::optional<double> level{};

  [[nodiscard]] bool
  HasLabel(std::int64_t number) const;
};

/** Throws unless pixels of this type can hold the background value and the labels. The functions below rely on it. */
void
CheckValuesFit(const Foreground & foreground, PixelType type);

/** Rounds a level to the pixel type, where that can hold it. A float32 voxel of 0.3 is then not above the level 0.3,
 * although it is above that number in float64. */
double
RoundedLevel(double level, PixelType type);

/** Which kinds of voxel an image holds. */
struct Contents
{
  bool hasForeground = false;
  bool hasBackground = false;
};

/** Reads only as many voxels as it needs. Throws if one of the `required` labels is not in the image. */
Contents
ContentsOf(const Volume & volume, const Foreground & foreground, const std::vector<Value> & required = {});

bool
HoldsOneValue(const Volume & volume);

/** Returns a function that tells whether the voxel with a given linear index is in the foreground. */
std::function<bool(std::size_t)>
ForegroundTest(const Volume & volume, const Foreground & foreground);
} // namespace gpudistance::app

#endif
