#ifndef gpudistance_app_Preview_h
#define gpudistance_app_Preview_h

#include "Support/Volume.h"

#include <functional>

namespace gpudistance::app
{
struct Scene
{
  Volume shown;
  /** Otherwise it holds distances. */
  bool hasLabels = false;
  Triple sampling{};
  std::string title;
  /** By a voxel's linear index. The foreground gets an outline. */
  std::function<bool(std::size_t)> isForeground;
};

/** A picture of the middle slices, in true proportion, with a key to the colours. */
Volume
DrawPreview(const Scene & scene);
} // namespace gpudistance::app

#endif
