#ifndef gpudistance_app_Preview_h
#define gpudistance_app_Preview_h

#include "Support/Volume.h"

#include <functional>

namespace gpudistance::app
{
/** What a preview shows. */
struct Scene
{
  Volume shown;
  /** Whether the volume holds labels. Otherwise it holds distances. */
  bool hasLabels = false;
  Triple sampling{};
  std::string title{};
  /** Tells by a voxel's linear index whether it is in the foreground, which gets an outline. */
  std::function<bool(std::size_t)> isForeground{};
};

/** Draws the middle slices in true proportion, with a key to the colours. */
Volume
DrawPreview(const Scene & scene);
} // namespace gpudistance::app

#endif
