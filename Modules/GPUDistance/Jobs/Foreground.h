#ifndef gpudistance_app_Foreground_h
#define gpudistance_app_Foreground_h

#include "Support/AsPixel.h"
#include "Support/Volume.h"

#include <algorithm>

namespace gpudistance::app
{
/** Which voxels are the foreground: those with one of the labels or, without any, all but the background value. */
struct Foreground
{
  Value background = 0;
  std::vector<Value> labels;
};

/** A Foreground in an image's own type. CheckValuesFit() must have passed. */
template <typename TPixel>
struct TypedForeground
{
  explicit TypedForeground(const Foreground & foreground)
    : background(AsPixel<TPixel>(foreground.background).value())
  {
    for (const Value & label : foreground.labels)
      labels.push_back(AsPixel<TPixel>(label).value());
  }

  [[nodiscard]] bool
  Contains(TPixel pixel) const
  {
    return labels.empty() ? pixel != background : std::find(labels.begin(), labels.end(), pixel) != labels.end();
  }

  TPixel background;
  std::vector<TPixel> labels;
};

/** Throws unless pixels of this type can hold the background value and the labels. */
void
CheckValuesFit(const Foreground & foreground, PixelType type);

struct Census
{
  bool hasForeground = false;
  bool hasBackground = false;
};

/** Looks at the voxels until it knows. Throws if a label that is `required` is not among them. */
Census
TakeCensus(const Volume & volume, const Foreground & foreground, const std::vector<Value> & required);

bool
HoldsOneValue(const Volume & volume);
} // namespace gpudistance::app

#endif
