#include "Preview/Preview.h"

#include "Preview/Legend.h"
#include "Support/Text.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::app
{
namespace
{
constexpr Colour Paper{ 255, 255, 255 };
constexpr int Margin = 16;
constexpr int LineHeight = Canvas::TextHeight + 6;
constexpr int NarrowestLegend = 560;

// Sizes of a panel in pixels: its longest side if it stands alone or is one of three, and the least that stays visible.
constexpr double LongestSideAlone = 640;
constexpr double LongestSideOfThree = 360;
constexpr int ShortestSide = 8;

/** The part of the picture that shows one slice. */
class Panel
{
public:
  /** The slice through the middle of the axis `normal`. x runs right and y down, as in a picture, and z runs up. */
  Panel(const Geometry & geometry, std::size_t normal, const Triple & pixelsAlong)
    : m_Size(geometry.size)
    , m_Normal(normal)
    , m_Across(normal == 0 ? 1 : 0)
    , m_Down(normal == 2 ? 1 : 2)
    , m_Width(std::max(ShortestSide, static_cast<int>(std::lround(pixelsAlong[m_Across]))))
    , m_Height(std::max(ShortestSide, static_cast<int>(std::lround(pixelsAlong[m_Down]))))
    , m_Caption(geometry.dimension == 2 ? SizeText(geometry) + " pixels"
                                        : Message("{} = {}", AxisNames[normal], m_Size[normal] / 2))
  {
  }

  /** The width and the height include the caption. */
  [[nodiscard]] int
  GetWidth() const
  {
    return std::max(m_Width, Canvas::WidthOf(m_Caption));
  }

  [[nodiscard]] int
  GetHeight() const
  {
    return LineHeight + m_Height;
  }

  /** Visits the whole slice, so that the legend covers all values even where the panel skips voxels. */
  void
  ForEachVoxel(const std::function<void(std::size_t)> & visit) const
  {
    for (std::size_t row = 0; row < m_Size[m_Down]; ++row)
      for (std::size_t column = 0; column < m_Size[m_Across]; ++column)
        visit(Voxel(column, row));
  }

  void
  Draw(Canvas & canvas, int left, int top, const Legend & legend, const std::function<bool(std::size_t)> & isForeground)
    const
  {
    canvas.Write(left, top, m_Caption, Ink);
    top += LineHeight;
    canvas.Fill(left - 1, top - 1, m_Width + 2, m_Height + 2, Mix(Paper, Ink, 0.3));

    const std::vector<bool> mask = Mask(isForeground);
    const auto outside = [&](int x, int y)
    { return x >= 0 && x < m_Width && y >= 0 && y < m_Height && !mask[static_cast<std::size_t>(y) * m_Width + x]; };
    for (int y = 0; y < m_Height; ++y)
      for (int x = 0; x < m_Width; ++x)
      {
        const bool outline =
          !outside(x, y) && (outside(x - 1, y) || outside(x + 1, y) || outside(x, y - 1) || outside(x, y + 1));
        canvas.Paint(left + x, top + y, outline ? Ink : legend.colourOf(Voxel(Column(x), Row(y))));
      }
  }

private:
  [[nodiscard]] std::size_t
  Column(int x) const
  {
    return static_cast<std::size_t>(x) * m_Size[m_Across] / m_Width;
  }

  [[nodiscard]] std::size_t
  Row(int y) const
  {
    return static_cast<std::size_t>(y) * m_Size[m_Down] / m_Height;
  }

  [[nodiscard]] std::size_t
  Voxel(std::size_t column, std::size_t row) const
  {
    std::array<std::size_t, 3> index{};
    index[m_Normal] = m_Size[m_Normal] / 2;
    index[m_Across] = column;
    index[m_Down] = m_Down == 2 ? m_Size[2] - 1 - row : row;
    return index[0] + m_Size[0] * (index[1] + m_Size[1] * index[2]);
  }

  /** Marks each pixel that covers any foreground voxel, so that a thin object stays visible when an image is shrunk. */
  [[nodiscard]] std::vector<bool>
  Mask(const std::function<bool(std::size_t)> & isForeground) const
  {
    std::vector<bool> mask;
    for (int y = 0; y < m_Height; ++y)
      for (int x = 0; x < m_Width; ++x)
      {
        bool any = false;
        for (std::size_t row = Row(y); row < std::max(Row(y) + 1, Row(y + 1)); ++row)
          for (std::size_t column = Column(x); column < std::max(Column(x) + 1, Column(x + 1)); ++column)
            any = any || isForeground(Voxel(column, row));
        mask.push_back(any);
      }
    return mask;
  }

  std::array<std::size_t, 3> m_Size;
  std::size_t m_Normal;
  std::size_t m_Across;
  std::size_t m_Down;
  int m_Width;
  int m_Height;
  std::string m_Caption;
};

/** Makes three panels at one scale, or one panel for an image with a single slice. */
std::vector<Panel>
MakePanels(const Geometry & geometry, const Triple & sampling)
{
  const std::size_t axes = geometry.size[2] == 1 ? 2 : 3;
  const double coarsest = *std::max_element(sampling.begin(), sampling.begin() + axes);
  Triple length{};
  for (std::size_t axis = 0; axis < axes; ++axis)
    length[axis] = sampling[axis] / coarsest * static_cast<double>(geometry.size[axis]);
  const double scale =
    (axes == 2 ? LongestSideAlone : LongestSideOfThree) / *std::max_element(length.begin(), length.end());
  for (double & side : length)
    side *= scale;
  if (axes == 2)
    return { { geometry, 2, length } };
  return { { geometry, 2, length }, { geometry, 1, length }, { geometry, 0, length } };
}
} // namespace

Volume
DrawPreview(const Scene & scene)
{
  const auto panels = MakePanels(scene.shown.geometry, scene.sampling);
  const auto forEachShown = [&](const std::function<void(std::size_t)> & visit)
  {
    for (const Panel & panel : panels)
      panel.ForEachVoxel(visit);
  };
  const Legend legend = (scene.hasLabels ? LabelLegend : DistanceLegend)(scene.shown, forEachShown);
  int panelsWidth = -Margin;
  int panelsHeight = 0;
  for (const Panel & panel : panels)
  {
    panelsWidth += Margin + panel.GetWidth();
    panelsHeight = std::max(panelsHeight, panel.GetHeight());
  }

  const int width = std::max({ panelsWidth, NarrowestLegend, Canvas::WidthOf(scene.title) });
  const int titleTop = Margin + panelsHeight + Margin;
  Canvas canvas(width + 2 * Margin, titleTop + LineHeight + Legend::Height + Margin / 2, Paper);
  int left = Margin + (width - panelsWidth) / 2;
  for (const Panel & panel : panels)
  {
    panel.Draw(canvas, left, Margin, legend, scene.isForeground);
    left += panel.GetWidth() + Margin;
  }
  canvas.Write(Margin, titleTop, scene.title, Ink);
  legend.drawKey(canvas, Margin, titleTop + LineHeight, width);
  return canvas.picture;
}
} // namespace gpudistance::app
