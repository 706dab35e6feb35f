#include "Preview/Comparison.h"

#include "Preview/Font.h"
#include "Preview/Key.h"
#include "Preview/Shape.h"
#include "Preview/Sheet.h"
#include "Support/Lengths.h"
#include "Support/Text.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::app
{
namespace
{
// Blue and orange stay apart in every kind of colour blindness.
constexpr Colour ReferenceColour{ 70, 170, 255 };
constexpr Colour PredictionColour{ 255, 160, 30 };
constexpr Colour MarkColour{ 250, 250, 250 };
constexpr Colour BothColour{ 84, 86, 92 };
constexpr Colour OtherColour{ 42, 44, 51 };
constexpr Colour IgnoredColour{ 110, 110, 116 };

// Sizes in pixels.
constexpr int OutlineThickness = 2;
constexpr int DashLength = 4;
constexpr double MarkRadius = 13;

/** The window is this many times as long as the structure. */
constexpr double RoomAroundStructure = 1.25;

Shape
ShapeOf(const Volume & image, const std::vector<StoredLabel> & labels, const Overlay & overlay)
{
  std::map<unsigned int, Foreground> layers;
  for (const StoredLabel & label : labels)
    if (WithPixelType(image.type, [&](auto zero) { return AsPixel<decltype(zero)>(label.value).has_value(); }) &&
        label.layer < image.components)
      layers[label.layer].labels.emplace_back(label.value);
  Shape shape(image, overlay);
  for (const auto & [layer, foreground] : layers)
    shape.Add(foreground, layer);
  return shape;
}

/** One side of the comparison, and the box around its structure. */
struct Side
{
  Side(const ComparedStructure & structure, std::int64_t voxels, const Overlay & overlay)
    : shape(ShapeOf(structure.image, structure.labels, overlay))
    , box(shape.FindBox())
  {
    if (voxels == 0 || !IsEmpty(box))
      return;
    shape = ShapeOf(structure.image, { { 0, 1 }, { 0, 255 } }, overlay);
    box = shape.FindBox();
  }

  Shape shape;
  Box box;
};

/** The shapes that the picture shows, all on the reference's grid. */
struct Shapes
{
  Side reference;
  Side prediction;
  Shape ignored;
  Shape allLabels;
};

Shapes
ShapesOf(const ComparisonScene & scene)
{
  const Volume & reference = scene.reference.image;
  const Overlay overlay = OverlayOf(scene.prediction.image, reference, scene.ignoreGeometry);
  Shapes shapes{ { scene.reference, scene.metrics.referenceVoxels, {} },
                 { scene.prediction, scene.metrics.predictionVoxels, overlay },
                 scene.ignored ? ShapeOf(reference, { *scene.ignored }, {}) : Shape(reference),
                 Shape(reference) };
  for (unsigned int layer = 0; layer < reference.components; ++layer)
    shapes.allLabels.Add({ scene.background, {} }, layer);
  return shapes;
}

std::optional<Triple>
WorstPlaceOf(const SurfaceMetrics & metrics)
{
  // Where the surfaces are the same, no place is worse than another.
  if (metrics.hausdorffIndex.empty() || metrics.hausdorff == 0)
    return std::nullopt;
  Triple place{};
  std::copy_n(metrics.hausdorffIndex.begin(), std::min(metrics.hausdorffIndex.size(), place.size()), place.begin());
  return place;
}

/** A voxel's corner lies between slices. Of the voxels that meet there, this takes one of the surface's own structure.
 */
Index
VoxelAt(const Triple & place, const Shape & structure, const Box & grid)
{
  Box around;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    around.first[axis] = std::clamp<std::int64_t>(std::llround(place[axis] - 0.25), grid.first[axis], grid.last[axis]);
    around.last[axis] = std::clamp<std::int64_t>(std::llround(place[axis] + 0.25), grid.first[axis], grid.last[axis]);
  }
  Index chosen = around.first;
  ForEachVoxel(around, [&](const Index & voxel) { chosen = structure.Contains(voxel) ? voxel : chosen; });
  return chosen;
}

/** The voxels that lie within `reach` of one voxel along each axis, and inside `limit`. */
Box
Around(const Index & voxel, double reach, const Triple & spacing, const Box & limit)
{
  Box box{ voxel, voxel };
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const auto more = std::llround(std::min(reach / spacing[axis], static_cast<double>(SideOf(limit, axis))));
    box.first[axis] -= more;
    box.last[axis] += more;
  }
  return Intersection(box, limit);
}

Framing
FramingOf(const ComparisonScene & scene, const Shapes & shapes)
{
  Framing framing{ PoseOf(scene.reference.image.geometry) };
  std::copy_n(scene.spacing.begin(), std::min(scene.spacing.size(), framing.spacing.size()), framing.spacing.begin());
  framing.unit = UnitText(scene.unit);

  // The edge of the grid makes a surface, so the window may pass it by a voxel.
  const Box grid = Union(shapes.reference.shape.GetImageBox(), shapes.prediction.shape.GetImageBox());
  Box limit = grid;
  for (std::size_t axis = 0; axis < 3; ++axis)
    if (SideOf(grid, axis) > 1)
    {
      --limit.first[axis];
      ++limit.last[axis];
    }
  const Box both = Union(shapes.reference.box, shapes.prediction.box);
  framing.window = IsEmpty(both) ? grid : Surroundings(both, RoomAroundStructure, framing.spacing, limit);

  if (const std::optional<Triple> place = WorstPlaceOf(scene.metrics))
  {
    const Side & own = scene.metrics.hausdorffIsOnPrediction ? shapes.prediction : shapes.reference;
    framing.cut = VoxelAt(*place, own.shape, Intersection(grid, framing.window));
    framing.detail = Around(framing.cut, scene.metrics.hausdorff, framing.spacing, framing.window);
    return framing;
  }
  const Side & shown = IsEmpty(shapes.reference.box) ? shapes.prediction : shapes.reference;
  framing.cut = IsEmpty(both) ? MiddleOf(grid) : shown.shape.FindCut(shown.box, framing.pose);
  return framing;
}

void
PaintOutlines(Canvas & canvas, const Panel & panel, const Shapes & shapes)
{
  const auto maskOf = [&](const Side & side)
  {
    return panel.MaskOf([&](const Index & voxel)
                        { return side.shape.Contains(voxel) && !shapes.ignored.Contains(voxel); });
  };
  const PixelMask reference = maskOf(shapes.reference);
  const PixelMask prediction = maskOf(shapes.prediction);
  const PixelMask ignored = panel.MaskOf([&](const Index & voxel) { return shapes.ignored.Contains(voxel); });
  panel.Paint(canvas,
              [&](int x, int y)
              {
                const bool onReference = reference.IsOutline(x, y, OutlineThickness, &ignored);
                const bool onPrediction = prediction.IsOutline(x, y, OutlineThickness, &ignored);
                if (onReference && onPrediction)
                  return (x / DashLength + y / DashLength) % 2 == 0 ? ReferenceColour : PredictionColour;
                if (onReference || onPrediction)
                  return onReference ? ReferenceColour : PredictionColour;
                if (reference.Has(x, y) && prediction.Has(x, y))
                  return BothColour;
                if (reference.Has(x, y) || prediction.Has(x, y))
                  return Mix(Night, reference.Has(x, y) ? ReferenceColour : PredictionColour, 0.4);
                if (ignored.Has(x, y))
                  return IsOnHatching(x, y) ? IgnoredColour : Night;
                return shapes.allLabels.Contains(panel.VoxelAt(x, y)) ? OtherColour : Night;
              });
}

/** Draws a ring around a place, which leaves the place itself in sight. */
void
PaintMark(Canvas & canvas, const Panel & panel, const Triple & place)
{
  const std::array<double, 2> centre = panel.PlaceOf(place);
  for (int y = 0; y < panel.height; ++y)
    for (int x = 0; x < panel.width; ++x)
      if (const double off = std::abs(std::hypot(x + 0.5 - centre[0], y + 0.5 - centre[1]) - MarkRadius); off < 1.5)
        canvas.Paint(panel.left + x, panel.top + y, MarkColour, std::min(1.5 - off, 1.0));
}

std::string
FindingOf(const ComparisonScene & scene)
{
  const SurfaceMetrics & metrics = scene.metrics;
  if (metrics.referenceVoxels == 0 && metrics.predictionVoxels == 0)
    return "neither image has it";
  if (metrics.referenceVoxels == 0 || metrics.predictionVoxels == 0)
    return Message("only the {} has it", metrics.referenceVoxels > 0 ? "reference" : "prediction");
  const std::string dice = Message("Dice {:.4f}", metrics.dice);
  if (!std::isfinite(metrics.hausdorff))
    return "no surface to measure to, " + dice;
  return Message("Hausdorff distance {} {}, {}",
                 NumberText(metrics.hausdorff, metrics.hausdorff < 1000 ? 4 : 6),
                 UnitText(scene.unit),
                 dice);
}

std::vector<KeyEntry>
KeyOf(const ComparisonScene & scene)
{
  std::vector<KeyEntry> key{ { "reference", ReferenceColour },
                             { "prediction", PredictionColour },
                             { "both", BothColour },
                             { "other labels", OtherColour } };
  if (scene.ignored)
    key.push_back({ "ignored", IgnoredColour, KeyEntry::Look::Hatched });
  if (WorstPlaceOf(scene.metrics))
    key.push_back(
      { Message("worst place, on the {}", scene.metrics.hausdorffIsOnPrediction ? "prediction" : "reference"),
        MarkColour,
        KeyEntry::Look::Ring });
  return key;
}
} // namespace

Volume
DrawComparison(const ComparisonScene & scene)
{
  const Shapes shapes = ShapesOf(scene);
  const Sheet sheet(FramingOf(scene, shapes));
  const Key key(KeyOf(scene), sheet.GetWidth());
  Canvas canvas = sheet.Draw(LineHeight + key.GetHeight(),
                             [&](Canvas & page, const Panel & panel)
                             {
                               PaintOutlines(page, panel, shapes);
                               if (const std::optional<Triple> place = WorstPlaceOf(scene.metrics))
                                 PaintMark(page, panel, *place);
                             });
  const std::string finding = ": " + FindingOf(scene);
  const std::string title = Shortened(scene.name, sheet.GetWidth() - WidthOf(finding)) + finding;
  PaintText(canvas, Sheet::Margin, sheet.GetFooterTop(), title);
  key.Draw(canvas, Sheet::Margin, sheet.GetFooterTop() + LineHeight);
  return canvas.picture;
}
} // namespace gpudistance::app
