#ifndef gpudistance_app_Panel_h
#define gpudistance_app_Panel_h

#include "Preview/Canvas.h"
#include "Preview/Pose.h"
#include "Support/Box.h"

#include <functional>
#include <vector>

namespace gpudistance::app
{
/** A flag for each pixel of a panel. */
class PixelMask
{
public:
  PixelMask(int width, int height, std::vector<bool> flags);

  [[nodiscard]] bool
  Has(int x, int y) const;

  /** Whether a pixel is set, and at most `thickness` steps from one of the panel's pixels that is set in neither this
   * mask nor `hidden`. */
  [[nodiscard]] bool
  IsOutline(int x, int y, int thickness, const PixelMask * hidden = nullptr) const;

private:
  [[nodiscard]] bool
  Covers(int x, int y) const;

  int m_Width;
  int m_Height;
  std::vector<bool> m_Flags;
};

/** The rectangle of a picture that shows one slice. Pixels are counted from its own top left corner. */
class Panel
{
public:
  /** Shows the slice of `window` that passes through `cut`, and is normal to one of the pose's axes. As radiologists
   * expect, the patient's left is on the right, the front at the top or on the left, and the head at the top.
   * `pixelsPerVoxel` is the scale along each axis of the image. */
  Panel(const Pose & pose, std::size_t normal, const Box & window, const Index & cut, const Triple & pixelsPerVoxel);

  /** The voxel that a pixel shows. */
  [[nodiscard]] Index
  VoxelAt(int x, int y) const;

  /** The place of a continuous index, in pixels from the left and from the top. */
  [[nodiscard]] std::array<double, 2>
  PlaceOf(const Triple & index) const;

  /** Sets each pixel that covers any voxel of an object, so that a thin object stays visible when an image is shrunk.
   */
  [[nodiscard]] PixelMask
  MaskOf(const std::function<bool(const Index &)> & isInObject) const;

  /** Gives each pixel the colour that `colourAt(x, y)` returns. */
  void
  Paint(Canvas & canvas, const std::function<Colour(int, int)> & colourAt) const;

  /** All the voxels of the slice, including those that a shrunken picture skips. */
  Box slice;
  /** The axis of the pose that the slice is normal to. */
  std::size_t plane;
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;

private:
  /** How the pixels along one side of the panel run through the voxels. */
  struct Way
  {
    std::size_t axis = 0;
    bool isReversed = false;
  };

  /** The lowest and the highest index that a pixel covers along a way of so many pixels. */
  [[nodiscard]] std::pair<std::int64_t, std::int64_t>
  Covered(const Way & way, int pixel, int pixels) const;

  [[nodiscard]] Box
  BoxAt(int x, int y) const;

  Way m_Across;
  Way m_Down;
};
} // namespace gpudistance::app

#endif
