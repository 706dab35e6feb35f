#include "Preview/Legend.h"

#include "Preview/Font.h"
#include "Preview/Key.h"
#include "Preview/Sheet.h"
#include "Support/AsPixel.h"
#include "Support/Text.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace gpudistance::app
{
namespace
{
constexpr int BarHeight = 16;
constexpr int ScaleHeight = 40;
constexpr int Gap = 2 * CharacterWidth;

// Both ramps start from one near-white and darken evenly, so they also work in grey and for red-green blindness.
using Ramp = std::array<Colour, 5>;
constexpr Ramp Warm{ { { 252, 248, 236 }, { 250, 204, 128 }, { 234, 132, 74 }, { 180, 62, 70 }, { 92, 24, 72 } } };
constexpr Ramp Cool{ { { 252, 248, 236 }, { 168, 216, 222 }, { 88, 164, 204 }, { 46, 102, 172 }, { 28, 44, 108 } } };
constexpr Colour Grey{ 176, 178, 182 };

Colour
OnRamp(const Ramp & ramp, double share)
{
  const double position = std::clamp(share, 0.0, 1.0) * static_cast<double>(ramp.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(position), ramp.size() - 2);
  return Mix(ramp[below], ramp[below + 1], position - static_cast<double>(below));
}

void
DrawTick(Canvas & canvas, int x, int top, const std::string & text, int textLeft)
{
  canvas.Fill(x, top + BarHeight, 1, 4, Ink);
  PaintText(canvas, textLeft, top + ScaleHeight - TextHeight - 1, text);
}

/** Draws the colour bar from 0 to `end`, with a tick at its end and at round values before that. */
void
DrawSide(Canvas & canvas, int zero, int top, int width, double end)
{
  if (end == 0)
    return;
  const int way = end < 0 ? -1 : 1;
  for (int step = 0; step <= width; ++step)
    canvas.Fill(zero + way * step, top, 1, BarHeight, OnRamp(end < 0 ? Cool : Warm, step / static_cast<double>(width)));

  const int digits = std::abs(end) >= 1000 && std::abs(end) < 1e6 ? 6 : 3;
  const std::string last = NumberText(digits == 6 ? std::round(end) : end, digits);
  DrawTick(canvas, zero + way * width, top, last, end < 0 ? zero - width : zero + width - WidthOf(last));

  const double stride = RoundStep(std::abs(end) / width * std::max(WidthOf(last) + Gap, 4 * Gap));
  for (int count = 1; count * stride < std::abs(end); ++count)
  {
    const std::string text = NumberText(way * count * stride);
    const auto offset = static_cast<int>(std::lround(count * stride / std::abs(end) * width));
    if (offset + WidthOf(text) / 2 + Gap + WidthOf(last) < width)
      DrawTick(canvas, zero + way * offset, top, text, zero + way * offset - WidthOf(text) / 2);
  }
}

/** Past this many labels, some of their colours look alike. */
constexpr std::size_t MostDistinctColours = 5;

/** Successive hues are a golden angle apart, so that labels that are met one after the other differ most. */
Colour
NthColour(std::size_t n)
{
  constexpr double goldenAngle = 2.39996;
  constexpr double third = 2.09440;
  const double hue = static_cast<double>(n) * goldenAngle + 3.7;
  const double lightness = 185 - 22 * static_cast<double>(n % 3);
  Colour colour{};
  for (std::size_t channel = 0; channel < colour.size(); ++channel)
    colour[channel] = static_cast<std::uint8_t>(lightness + 65 * std::cos(hue - static_cast<double>(channel) * third));
  return colour;
}

template <typename TPixel>
Legend
TypedLabelLegend(const Volume & labels,
                 const Value & backgroundValue,
                 const LabelNames & names,
                 const ShownVoxels & forEachShown,
                 int width)
{
  const auto * pixels = static_cast<const TPixel *>(labels.pixels.get());
  const TPixel background = AsPixel<TPixel>(backgroundValue).value();
  std::map<TPixel, Colour> colours;
  std::map<TPixel, std::size_t> areas;
  forEachShown(
    [&](std::size_t voxel)
    {
      if (pixels[voxel] != background && areas[pixels[voxel]]++ == 0)
        colours.emplace(pixels[voxel], NthColour(colours.size()));
    });
  std::vector<KeyEntry> entries;
  entries.reserve(colours.size());
  for (const auto & [label, colour] : colours)
    entries.push_back({ LabelText(label, names), colour, KeyEntry::Look::Filled, areas[label] });
  const Key key(std::move(entries), width);
  Legend legend{ [=](std::size_t voxel) { return pixels[voxel] == background ? Night : colours.at(pixels[voxel]); },
                 [=](Canvas & canvas, int left, int top) { key.Draw(canvas, left, top); },
                 key.GetHeight() };
  if (colours.size() > MostDistinctColours)
    legend.tagOf = [=](std::size_t voxel) { return pixels[voxel] == background ? "" : LabelText(pixels[voxel], {}); };
  return legend;
}
} // namespace

Legend
DistanceLegend(const Volume & distances, const ShownVoxels & forEachShown, int width)
{
  const auto valueOf = [pixels = distances.pixels.get(), type = distances.type](std::size_t voxel)
  {
    return VisitPixelType(type,
                          [&](auto zero) { return static_cast<double>(static_cast<decltype(zero) *>(pixels)[voxel]); });
  };
  double lowest = 0;
  double highest = 0;
  double notFinite = 0;
  forEachShown(
    [&](std::size_t voxel)
    {
      const double value = valueOf(voxel);
      if (!std::isfinite(value))
        notFinite = value;
      else
        std::tie(lowest, highest) = std::minmax({ lowest, highest, value });
    });

  Legend legend;
  legend.keyHeight = ScaleHeight;
  legend.colourOf = [=](std::size_t voxel)
  {
    const double value = valueOf(voxel);
    if (!std::isfinite(value))
      return Grey;
    return value < 0 ? OnRamp(Cool, value / lowest) : OnRamp(Warm, value > 0 ? value / highest : 0);
  };
  legend.drawKey = [=](Canvas & canvas, int left, int top)
  {
    if (lowest == highest)
    {
      canvas.Fill(left, top, BarHeight, BarHeight, notFinite == 0 ? Warm[0] : Grey);
      PaintText(canvas, left + BarHeight + Gap / 2, top, NumberText(notFinite) + " everywhere");
      return;
    }
    // The inside of an object is small beside its outside, so each side of 0 has its own slope.
    const int sideWidth = (lowest < 0 && highest > 0 ? width / 2 : width) - 1;
    const int zero = lowest < 0 ? left + sideWidth : left;
    DrawSide(canvas, zero, top, sideWidth, lowest);
    DrawSide(canvas, zero, top, sideWidth, highest);
    DrawTick(canvas, zero, top, "0", zero - CharacterWidth / 2);
  };
  return legend;
}

Legend
LabelLegend(const Volume & labels,
            const Value & background,
            const LabelNames & names,
            const ShownVoxels & forEachShown,
            int width)
{
  const auto make = WithPixelType(labels.type, [](auto zero) { return &TypedLabelLegend<decltype(zero)>; });
  return make(labels, background, names, forEachShown, width);
}

std::string
LabelText(const Value & label, const LabelNames & names)
{
  const std::string number = std::visit([](auto value) { return NumberText(value, 8); }, label.GetNumber());
  const std::optional<std::int64_t> whole = AsPixel<std::int64_t>(label);
  const auto name = whole ? names.find(*whole) : names.end();
  return name == names.end() ? number : number + ' ' + name->second;
}
} // namespace gpudistance::app
