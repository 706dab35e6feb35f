#include "Preview/Sheet.h"

#include "Preview/Font.h"
#include "Support/Text.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::app
{
namespace
{
// Sizes in pixels: a panel's longest side if it is alone, beside its close-up or one of three, and the page's least
// width.
constexpr double LongestSideAlone = 640;
constexpr double LongestSideOfTwo = 520;
constexpr double LongestSideOfThree = 360;
constexpr int NarrowestPage = 720;

/** A scale bar is the first round length that takes this many pixels. */
constexpr double ShortestBar = 32;

/** A close-up is added if it enlarges by at least this factor. It leaves this much room around the detail. */
constexpr double LeastEnlargement = 3;
constexpr double RoomAroundDetail = 1.6;

/** Surroundings span at least this many of the finest voxels. */
constexpr double FewestVoxels = 24;

constexpr Colour FrameColour{ 190, 192, 194 };

/** For the slices that are normal to each axis of a pose: their name, and the sides at their left, right, top and
 * bottom.
 */
constexpr std::array<const char *, 3> PlaneNames{ "sagittal", "coronal", "axial" };
constexpr std::array<const char *, 3> PlaneSides{ "APSI", "RLSI", "RLAP" };

double
LongestSide(const Box & box, const Triple & spacing, const Box & window)
{
  double longest = 0;
  for (std::size_t axis = 0; axis < 3; ++axis)
    if (SideOf(window, axis) > 1)
      longest = std::max(longest, static_cast<double>(SideOf(box, axis)) * spacing[axis]);
  return longest;
}

/** A window that is one voxel thick is a plane, and needs only one slice. */
std::vector<std::size_t>
PlanesOf(const Framing & framing)
{
  std::vector<std::size_t> planes{ 2, 1, 0 };
  for (const std::size_t plane : planes)
    if (SideOf(framing.window, framing.pose.axis[plane]) == 1)
      return { plane };
  return planes;
}

void
DrawSides(Canvas & canvas, const Panel & panel)
{
  const auto paint = [&](std::size_t side, int x, int y)
  { PaintText(canvas, x, y, std::string(1, PlaneSides[panel.plane][side])); };
  const int middle = panel.top + panel.height / 2 - 6;
  const int centre = panel.left + panel.width / 2 - 4;
  paint(0, panel.left - CharacterWidth - 4, middle);
  paint(1, panel.left + panel.width + 4, middle);
  paint(2, centre, panel.top - TextHeight - 1);
  paint(3, centre, panel.top + panel.height + 4);
}

/** Marks the part of a panel that a close-up shows. The line has two colours, so that it shows on any ground. */
void
DrawCloseUpFrame(Canvas & canvas, const Panel & panel, const Box & box)
{
  Triple low{};
  Triple high{};
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    low[axis] = static_cast<double>(box.first[axis]) - 0.5;
    high[axis] = static_cast<double>(box.last[axis]) + 0.5;
  }
  const std::array<double, 2> from = panel.PlaceOf(low);
  const std::array<double, 2> to = panel.PlaceOf(high);
  const int left = static_cast<int>(std::lround(std::min(from[0], to[0]))) - 2;
  const int right = static_cast<int>(std::lround(std::max(from[0], to[0]))) + 1;
  const int top = static_cast<int>(std::lround(std::min(from[1], to[1]))) - 2;
  const int bottom = static_cast<int>(std::lround(std::max(from[1], to[1]))) + 1;
  for (int y = std::max(top, 0); y <= std::min(bottom, panel.height - 1); ++y)
    for (int x = std::max(left, 0); x <= std::min(right, panel.width - 1); ++x)
      if (x == left || x == right || y == top || y == bottom)
        canvas.Paint(panel.left + x, panel.top + y, Mix(Ink, Paper, (x + y) / 3 % 2 == 0 ? 0.2 : 0.8));
}
} // namespace

Box
Surroundings(const Box & box, double factor, const Triple & spacing, const Box & limit)
{
  double finest = LongestSide(limit, spacing, limit);
  for (std::size_t axis = 0; axis < 3; ++axis)
    finest = SideOf(limit, axis) > 1 ? std::min(finest, spacing[axis]) : finest;
  const double length = std::max(factor * LongestSide(box, spacing, limit), FewestVoxels * finest);
  Box larger = box;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const double lacking = length / spacing[axis] - static_cast<double>(SideOf(box, axis));
    const auto more = std::llround(std::clamp(lacking / 2, 1.0, static_cast<double>(SideOf(limit, axis))));
    larger.first[axis] -= more;
    larger.last[axis] += more;
  }
  return Intersection(larger, limit);
}

double
RoundStep(double step)
{
  const double decade = std::pow(10.0, std::floor(std::log10(step)));
  for (const double factor : { 1.0, 2.0, 5.0 })
    if (factor * decade >= step)
      return factor * decade;
  return 10 * decade;
}

Sheet::Sheet(const Framing & framing)
  : m_Framing(framing)
  , m_Border(framing.pose.knowsSides ? TextHeight : 0)
{
  const Box & window = framing.window;
  const Box closeUp =
    IsEmpty(framing.detail) ? window : Surroundings(framing.detail, RoomAroundDetail, framing.spacing, window);
  const bool hasCloseUp =
    LeastEnlargement * LongestSide(closeUp, framing.spacing, window) < LongestSide(window, framing.spacing, window);
  const std::vector<std::size_t> planes = PlanesOf(framing);
  const double side = planes.size() > 1 ? LongestSideOfThree : hasCloseUp ? LongestSideOfTwo : LongestSideAlone;
  AddGroup(window, planes, side);
  if (hasCloseUp)
    AddGroup(closeUp, planes, side);

  // A single slice has its close-up beside it, and three slices have theirs below them.
  const bool isOneRow = planes.size() == 1;
  const int rowWidth = m_Groups.front().width + (hasCloseUp ? Margin + m_Groups.back().width : 0);
  m_Width = std::max(NarrowestPage, isOneRow ? rowWidth : std::max(m_Groups.front().width, m_Groups.back().width));
  int left = Margin + (m_Width - rowWidth) / 2;
  int top = Margin;
  for (Group & group : m_Groups)
  {
    if (!isOneRow)
      left = Margin + (m_Width - group.width) / 2;
    for (Panel & panel : group.panels)
    {
      panel.left += left;
      panel.top = top + LineHeight + m_Border;
    }
    left += group.width + Margin;
    m_FooterTop = std::max(m_FooterTop, top + 2 * (LineHeight + m_Border) + group.height + Margin);
    top = isOneRow ? top : m_FooterTop;
  }
}

void
Sheet::AddGroup(const Box & box, const std::vector<std::size_t> & planes, double longestSide)
{
  Group & group = m_Groups.emplace_back(Group{ box });
  // Even the sides of length 1 count, if a panel shows them.
  Box shown{ {}, { 1, 1, 1 } };
  if (planes.size() == 1)
    shown.last[m_Framing.pose.axis[planes.front()]] = 0;
  group.pixelsPerUnit = longestSide / LongestSide(box, m_Framing.spacing, shown);
  Triple pixelsPerVoxel = m_Framing.spacing;
  for (double & pixels : pixelsPerVoxel)
    pixels *= group.pixelsPerUnit;
  for (const std::size_t plane : planes)
  {
    Panel & panel = group.panels.emplace_back(m_Framing.pose, plane, box, m_Framing.cut, pixelsPerVoxel);
    panel.left = group.width + (group.width > 0 ? Margin + m_Border / 2 : 0) + m_Border;
    group.width = panel.left + std::max(panel.width + m_Border, WidthOf(CaptionOf(panel)));
    group.height = std::max(group.height, panel.height);
  }
}

std::vector<Panel>
Sheet::GetPanels() const
{
  std::vector<Panel> panels;
  for (const Group & group : m_Groups)
    panels.insert(panels.end(), group.panels.begin(), group.panels.end());
  return panels;
}

std::string
Sheet::CaptionOf(const Panel & panel) const
{
  const std::size_t axis = m_Framing.pose.axis[panel.plane];
  std::string place = Message("{} = {}", AxisNames[axis], m_Framing.cut[axis]);
  if (m_Framing.pose.knowsSides)
    return Message("{}, {}", PlaneNames[panel.plane], place);
  if (SideOf(m_Framing.window, axis) > 1)
    return place;
  const std::size_t across = axis == 0 ? 1 : 0;
  const std::size_t down = axis == 2 ? 1 : 2;
  const auto range = [&](std::size_t along)
  { return Message("{} = {} to {}", AxisNames[along], panel.slice.first[along], panel.slice.last[along]); };
  return range(across) + ", " + range(down);
}

void
Sheet::DrawScaleBar(Canvas & canvas, const Group & group) const
{
  const double length = RoundStep(ShortestBar / group.pixelsPerUnit);
  const auto pixels = static_cast<int>(std::lround(length * group.pixelsPerUnit));
  const int left = group.panels.front().left;
  const int top = group.panels.front().top + group.height + m_Border + 6;
  canvas.Fill(left, top + 5, pixels, 3, Ink);
  PaintText(canvas, left + pixels + CharacterWidth, top, NumberText(length) + ' ' + m_Framing.unit);
}

Canvas
Sheet::Draw(int footerHeight, const std::function<void(Canvas &, const Panel &)> & paint) const
{
  Canvas canvas(m_Width + 2 * Margin, m_FooterTop + footerHeight + Margin / 2, Paper);
  for (const Group & group : m_Groups)
  {
    for (const Panel & panel : group.panels)
    {
      PaintText(canvas, panel.left, panel.top - m_Border - LineHeight, CaptionOf(panel));
      canvas.Frame(panel.left - 1, panel.top - 1, panel.width + 2, panel.height + 2, FrameColour);
      paint(canvas, panel);
      if (m_Framing.pose.knowsSides)
        DrawSides(canvas, panel);
      if (&group != &m_Groups.back())
        DrawCloseUpFrame(canvas, panel, m_Groups.back().box);
    }
    DrawScaleBar(canvas, group);
  }
  return canvas;
}
} // namespace gpudistance::app
