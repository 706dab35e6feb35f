#ifndef gpudistance_app_Preview_h
#define gpudistance_app_Preview_h

#include "Input/Foreground.h"

namespace gpudistance::app
{
/** The names of labels, by their numbers. */
using LabelNames = std::map<std::int64_t, std::string>;

/** What the preview of a command's result shows. */
struct Scene
{
  enum class Kind : std::uint8_t
  {
    Distances,
    /** Labels that fill the image, whatever the input's shape. */
    Territories,
    /** The input's labels in a changed shape. A close-up holds both the old and the new foreground. */
    Shapes
  };

  Volume shown;
  Kind kind = Kind::Distances;
  /** The input, with one label a voxel. The slices cut through its foreground, which gets an outline. */
  Volume input{};
  Foreground foreground{};
  LabelNames names{};
  /** The spacing that was measured with, and the name of its unit. */
  Triple sampling{};
  std::string unit{};
  std::string title{};
};

/** Draws the slices that show the most of the foreground, in true proportion and with a key to the colours. */
Volume
DrawPreview(const Scene & scene);
} // namespace gpudistance::app

#endif
