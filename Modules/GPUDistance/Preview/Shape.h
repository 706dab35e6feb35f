#ifndef gpudistance_app_Shape_h
#define gpudistance_app_Shape_h

#include "Input/Foreground.h"
#include "Preview/Overlay.h"
#include "Preview/Pose.h"

namespace gpudistance::app
{
/** Some voxels of an image, such as its foreground or one organ. They are addressed by their indices in the grid that a
 * preview shows, over which the image is laid. */
class Shape
{
public:
  /** The shape starts without any voxels. */
  explicit Shape(Volume image, const Overlay & overlay = {});

  /** Adds the foreground of one layer. Its values must fit the image's pixel type. */
  void
  Add(const Foreground & foreground, unsigned int layer = 0);

  /** The voxel may lie outside the image. */
  [[nodiscard]] bool
  Contains(const Index & voxel) const;

  /** The box of the whole image. */
  [[nodiscard]] Box
  GetImageBox() const;

  /** Returns the smallest box that holds the shape. It reads the whole image. */
  [[nodiscard]] Box
  FindBox() const;

  /** Returns the shape's voxel whose three slices together show the most of the shape, with a slight preference for the
   * middle. `box` is the result of FindBox(), and must not be empty. Ties are broken along the axes of the pose, so the
   * choice does not depend on the order of the file's axes. */
  [[nodiscard]] Index
  FindCut(const Box & box, const Pose & pose) const;

private:
  struct Part
  {
    unsigned int layer;
    /** Takes the linear index of a value among all the image's values. */
    std::function<bool(std::size_t)> holds;
  };

  /** Calls `visit` with boxes that are one row of the image thick, and together make up the shape. */
  void
  ForEachRow(const std::function<void(const Box &)> & visit) const;

  Volume m_Image;
  Overlay m_Overlay;
  std::vector<Part> m_Parts;
};
} // namespace gpudistance::app

#endif
