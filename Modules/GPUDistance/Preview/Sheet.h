#ifndef gpudistance_app_Sheet_h
#define gpudistance_app_Sheet_h

#include "Preview/Panel.h"

namespace gpudistance::app
{
/** Which slices a preview shows. Indices are those of one grid, and may lie outside its image. */
struct Framing
{
  Pose pose;
  /** The spacing along each axis, and the name of its unit. */
  Triple spacing{ 1, 1, 1 };
  std::string unit{};
  Box window{};
  /** The voxel in which the slices meet. */
  Index cut{};
  /** The part of the window that matters most. If it is small beside the window, the slices are shown again, enlarged
   * around it. It may be empty. */
  Box detail{};
};

/** Enlarges a box evenly until it is `factor` times as long as its longest side along every axis, and no smaller than a
 * few voxels. The result stays inside `limit`. */
Box
Surroundings(const Box & box, double factor, const Triple & spacing, const Box & limit);

/** Rounds a number up to 1, 2 or 5 times a power of ten. */
double
RoundStep(double step);

/** The page of a preview. It places the panels, and draws all that surrounds them: captions, the patient's sides and
 * scale bars. Below them it leaves room for a title and a key. */
class Sheet
{
public:
  /** The empty border of the page, in pixels. */
  static constexpr int Margin = 16;

  explicit Sheet(const Framing & framing);

  /** The panels of the window, followed by those of any close-up. */
  [[nodiscard]] std::vector<Panel>
  GetPanels() const;

  /** The width inside the margins. */
  [[nodiscard]] int
  GetWidth() const
  {
    return m_Width;
  }

  /** The row of pixels at which the room for the title and the key starts. */
  [[nodiscard]] int
  GetFooterTop() const
  {
    return m_FooterTop;
  }

  /** Draws the page. `paint` fills each panel. */
  [[nodiscard]] Canvas
  Draw(int footerHeight, const std::function<void(Canvas &, const Panel &)> & paint) const;

private:
  /** The panels that show one box at one scale. */
  struct Group
  {
    Box box;
    std::vector<Panel> panels{};
    double pixelsPerUnit = 1;
    int width = 0;
    /** The height of the tallest panel. */
    int height = 0;
  };

  void
  AddGroup(const Box & box, const std::vector<std::size_t> & planes, double longestSide);

  [[nodiscard]] std::string
  CaptionOf(const Panel & panel) const;

  void
  DrawScaleBar(Canvas & canvas, const Group & group) const;

  Framing m_Framing;
  /** The room that the letters of the patient's sides take around each panel. */
  int m_Border;
  std::vector<Group> m_Groups;
  int m_Width = 0;
  int m_FooterTop = 0;
};
} // namespace gpudistance::app

#endif
