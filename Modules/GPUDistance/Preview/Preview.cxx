#include "Preview/Preview.h"

#include "Preview/Font.h"
#include "Preview/Legend.h"
#include "Preview/Shape.h"
#include "Preview/Sheet.h"
#include "Preview/Tags.h"
#include "Support/Text.h"

#include <algorithm>
#include <set>

namespace gpudistance::app
{
namespace
{
/** The colour of the outline where it runs over the dark background. */
constexpr Colour PaleInk{ 225, 227, 232 };

Shape
ForegroundOf(const Volume & labels, const Foreground & foreground)
{
  Shape shape(labels);
  shape.Add(foreground);
  return shape;
}

Framing
FramingOf(const Scene & scene, const Shape & object)
{
  Framing framing{ PoseOf(scene.input.geometry), scene.sampling, scene.unit, BoxOf(scene.input.geometry) };
  const Box box = object.FindBox();
  framing.cut = IsEmpty(box) ? MiddleOf(framing.window) : object.FindCut(box, framing.pose);
  framing.detail =
    scene.kind == Scene::Kind::Shapes ? Union(box, ForegroundOf(scene.shown, scene.foreground).FindBox()) : box;
  return framing;
}

/** The labels that the outline goes around: the chosen ones, or else those in the slices of a map, if the file has
 * names. */
std::vector<Value>
OutlinedLabels(const Scene & scene, const ShownVoxels & forEachShown)
{
  if (!scene.foreground.labels.empty() || scene.names.empty() || scene.kind != Scene::Kind::Distances)
    return scene.foreground.labels;
  const auto labelOf = WithPixelType(scene.input.type,
                                     [&](auto zero) -> std::function<Value(std::size_t)>
                                     {
                                       const auto * pixels = static_cast<decltype(zero) *>(scene.input.pixels.get());
                                       return [pixels](std::size_t voxel) { return Value(pixels[voxel]); };
                                     });
  std::set<std::optional<std::int64_t>> labels;
  forEachShown([&](std::size_t voxel) { labels.insert(AsPixel<std::int64_t>(labelOf(voxel))); });
  labels.erase(std::nullopt);
  labels.erase(AsPixel<std::int64_t>(scene.foreground.background));
  std::vector<Value> values(labels.size(), 0);
  std::transform(labels.begin(), labels.end(), values.begin(), [](const auto & label) { return Value(*label); });
  return values;
}

/** Lists the outlined labels on at most a few lines. */
std::vector<std::string>
OutlineLines(const std::vector<Value> & labels, const LabelNames & names, int width)
{
  constexpr std::size_t mostLines = 3;
  const int room = width - WidthOf(Message(", and {} more", labels.size()));
  std::vector<std::string> lines;
  for (std::size_t at = 0; at < labels.size(); ++at)
  {
    const std::string text = Shortened(LabelText(labels[at], names), width / 2);
    if (lines.empty())
      lines.push_back("outlined: " + text);
    else if (WidthOf(lines.back() + ", " + text) <= room)
      lines.back() += ", " + text;
    else if (lines.size() < mostLines)
    {
      lines.back() += ',';
      lines.push_back(text);
    }
    else
    {
      lines.back() += Message(", and {} more", labels.size() - at);
      break;
    }
  }
  return lines;
}
} // namespace

Volume
DrawPreview(const Scene & scene)
{
  const Geometry & geometry = scene.input.geometry;
  const Shape object = ForegroundOf(scene.input, scene.foreground);
  const Sheet sheet(FramingOf(scene, object));
  const int width = sheet.GetWidth();
  // Labels get their colours in the order of the pixels, which does not depend on the order of the file's axes. The
  // scale of distances also covers the voxels that a shrunken slice skips.
  const auto forEachShown = [&](const std::function<void(std::size_t)> & visit)
  {
    for (const Panel & panel : sheet.GetPanels())
      for (int y = 0; y < panel.height; ++y)
        for (int x = 0; x < panel.width; ++x)
          visit(LinearIndex(panel.VoxelAt(x, y), geometry));
    if (scene.kind == Scene::Kind::Distances)
      for (const Panel & panel : sheet.GetPanels())
        ForEachVoxel(panel.slice, [&](const Index & voxel) { visit(LinearIndex(voxel, geometry)); });
  };
  const Legend legend = scene.kind == Scene::Kind::Distances
                          ? DistanceLegend(scene.shown, forEachShown, width)
                          : LabelLegend(scene.shown, scene.foreground.background, scene.names, forEachShown, width);
  std::vector<std::string> lines = OutlineLines(OutlinedLabels(scene, forEachShown), scene.names, width);
  lines.insert(lines.begin(), Shortened(scene.title, width));

  const auto paint = [&](Canvas & page, const Panel & panel)
  {
    const PixelMask mask = panel.MaskOf([&](const Index & voxel) { return object.Contains(voxel); });
    panel.Paint(page,
                [&](int x, int y)
                {
                  const Colour colour = legend.colourOf(LinearIndex(panel.VoxelAt(x, y), geometry));
                  return !mask.IsOutline(x, y, 1) ? colour : colour == Night ? PaleInk : Ink;
                });
    if (legend.tagOf)
      PaintTags(page, panel, [&](const Index & voxel) { return legend.tagOf(LinearIndex(voxel, geometry)); });
  };
  Canvas canvas = sheet.Draw(static_cast<int>(lines.size()) * LineHeight + legend.keyHeight, paint);
  int top = sheet.GetFooterTop();
  for (const std::string & line : lines)
  {
    PaintText(canvas, Sheet::Margin, top, line);
    top += LineHeight;
  }
  legend.drawKey(canvas, Sheet::Margin, top);
  return canvas.picture;
}
} // namespace gpudistance::app
