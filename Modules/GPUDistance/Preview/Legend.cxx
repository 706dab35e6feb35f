#include "Preview/Legend.h"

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
constexpr int Gap = 2 * Canvas::CharacterWidth;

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

/** Rounds a step up to 1, 2 or 5 times a power of ten. */
double
RoundStep(double step)
{
  const double decade = std::pow(10.0, std::floor(std::log10(step)));
  for (const double factor : { 1.0, 2.0, 5.0 })
    if (factor * decade >= step)
      return factor * decade;
  return 10 * decade;
}

void
DrawTick(Canvas & canvas, int x, int top, const std::string & text, int textLeft)
{
  canvas.Fill(x, top + BarHeight, 1, 4, Ink);
  canvas.Write(textLeft, top + Legend::Height - Canvas::TextHeight - 1, text, Ink);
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
  DrawTick(canvas, zero + way * width, top, last, end < 0 ? zero - width : zero + width - Canvas::WidthOf(last));

  const double stride = RoundStep(std::abs(end) / width * std::max(Canvas::WidthOf(last) + Gap, 4 * Gap));
  for (int count = 1; count * stride < std::abs(end); ++count)
  {
    const std::string text = NumberText(way * count * stride);
    const auto offset = static_cast<int>(std::lround(count * stride / std::abs(end) * width));
    if (offset + Canvas::WidthOf(text) / 2 + Gap + Canvas::WidthOf(last) < width)
      DrawTick(canvas, zero + way * offset, top, text, zero + way * offset - Canvas::WidthOf(text) / 2);
  }
}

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
void
DrawSwatches(const std::map<TPixel, Colour> & colours, Canvas & canvas, int left, int top, int width)
{
  int x = left;
  bool lastRow = false;
  std::size_t drawn = 0;
  for (const auto & [label, colour] : colours)
  {
    const std::string text = NumberText(label);
    const std::string rest = Message("and {} more", colours.size() - drawn++);
    const int needed = BarHeight + Canvas::WidthOf(text) + Gap;
    if (!lastRow && x + needed > left + width)
    {
      lastRow = true;
      x = left;
      top += Legend::Height / 2;
    }
    if (lastRow && x + needed + Canvas::WidthOf(rest) > left + width)
    {
      canvas.Write(x, top, rest, Ink);
      return;
    }
    canvas.Fill(x, top, BarHeight, BarHeight - 2, colour);
    canvas.Write(x + BarHeight + 3, top, text, Ink);
    x += needed;
  }
}

template <typename TPixel>
Legend
TypedLabelLegend(const Volume & labels, const ShownVoxels & forEachShown)
{
  const auto * pixels = static_cast<const TPixel *>(labels.pixels.get());
  const auto isNan = [pixels](std::size_t voxel) { return std::isnan(static_cast<double>(pixels[voxel])); };
  std::map<TPixel, Colour> colours;
  forEachShown(
    [&](std::size_t voxel)
    {
      if (!isNan(voxel))
        colours.try_emplace(pixels[voxel], NthColour(colours.size()));
    });
  return { [=](std::size_t voxel) { return isNan(voxel) ? Grey : colours.at(pixels[voxel]); },
           [=](Canvas & canvas, int left, int top, int width) { DrawSwatches(colours, canvas, left, top, width); } };
}
} // namespace

Legend
DistanceLegend(const Volume & distances, const ShownVoxels & forEachShown)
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
  legend.colourOf = [=](std::size_t voxel)
  {
    const double value = valueOf(voxel);
    if (!std::isfinite(value))
      return Grey;
    return value < 0 ? OnRamp(Cool, value / lowest) : OnRamp(Warm, value > 0 ? value / highest : 0);
  };
  legend.drawKey = [=](Canvas & canvas, int left, int top, int width)
  {
    if (lowest == highest)
    {
      canvas.Fill(left, top, BarHeight, BarHeight, notFinite == 0 ? Warm[0] : Grey);
      canvas.Write(left + BarHeight + Gap / 2, top, NumberText(notFinite) + " everywhere", Ink);
      return;
    }
    // The inside of an object is small beside its outside, so each side of 0 has its own slope.
    const int sideWidth = (lowest < 0 && highest > 0 ? width / 2 : width) - 1;
    const int zero = lowest < 0 ? left + sideWidth : left;
    DrawSide(canvas, zero, top, sideWidth, lowest);
    DrawSide(canvas, zero, top, sideWidth, highest);
    DrawTick(canvas, zero, top, "0", zero - Canvas::CharacterWidth / 2);
  };
  return legend;
}

Legend
LabelLegend(const Volume & labels, const ShownVoxels & forEachShown)
{
  return WithPixelType(labels.type, [&](auto zero) { return TypedLabelLegend<decltype(zero)>(labels, forEachShown); });
}
} // namespace gpudistance::app
