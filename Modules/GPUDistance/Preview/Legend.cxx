#include "Preview/Legend.h"

#include "Support/Text.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <map>

namespace gpudistance::app
{
namespace
{
constexpr int BarHeight = 16;
constexpr int Gap = 2 * Canvas::CharacterWidth;

// Both start from the same near-white and darken evenly, so they read in grey and without red-green vision too.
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

/** The least of 1, 2, 5, 10, 20 and so on that is at least `step`. */
double
RoundStep(double step)
{
  const double decade = std::pow(10.0, std::floor(std::log10(step)));
  for (const double factor : { 1.0, 2.0, 5.0 })
    if (factor * decade >= step)
      return factor * decade;
  return 10 * decade;
}

class DistanceLegend : public Legend
{
public:
  explicit DistanceLegend(Volume distances)
    : m_Distances(std::move(distances))
  {
  }

  void
  Note(std::size_t voxel) override
  {
    const double value = ValueOf(voxel);
    if (!std::isfinite(value))
    {
      m_NotFinite = Text(value);
      return;
    }
    m_Lowest = std::min(m_Lowest, value);
    m_Highest = std::max(m_Highest, value);
  }

  [[nodiscard]] Colour
  ColourOf(std::size_t voxel) const override
  {
    const double value = ValueOf(voxel);
    if (!std::isfinite(value))
      return Grey;
    return value < 0 ? OnRamp(Cool, value / m_Lowest) : OnRamp(Warm, value > 0 ? value / m_Highest : 0);
  }

  void
  Draw(Canvas & canvas, int left, int top, int width) const override
  {
    if (m_Lowest == m_Highest)
    {
      canvas.Fill(left, top, BarHeight, BarHeight, m_NotFinite.empty() ? Warm[0] : Grey);
      canvas.Write(left + BarHeight + Gap / 2, top, (m_NotFinite.empty() ? "0" : m_NotFinite) + " everywhere", Ink);
      return;
    }
    // The inside of an object is small beside its outside, so each side of 0 has its own slope.
    const int sideWidth = (m_Lowest < 0 && m_Highest > 0 ? width / 2 : width) - 1;
    const int zero = m_Lowest < 0 ? left + sideWidth : left;
    DrawSide(canvas, zero, top, sideWidth, m_Lowest);
    DrawSide(canvas, zero, top, sideWidth, m_Highest);
    DrawTick(canvas, zero, top, "0", zero - Canvas::CharacterWidth / 2);
  }

private:
  [[nodiscard]] double
  ValueOf(std::size_t voxel) const
  {
    const void * pixels = m_Distances.pixels.get();
    return m_Distances.type == PixelType::Float64 ? static_cast<const double *>(pixels)[voxel]
                                                  : static_cast<const float *>(pixels)[voxel];
  }

  static void
  DrawTick(Canvas & canvas, int x, int top, const std::string & text, int textLeft)
  {
    canvas.Fill(x, top + BarHeight, 1, 4, Ink);
    canvas.Write(textLeft, top + Height - Canvas::TextHeight - 1, text, Ink);
  }

  /** The bar from 0 to `end`, with a number at its end and at round values before it. */
  static void
  DrawSide(Canvas & canvas, int zero, int top, int width, double end)
  {
    if (end == 0)
      return;
    const int way = end < 0 ? -1 : 1;
    for (int step = 0; step <= width; ++step)
      canvas.Fill(
        zero + way * step, top, 1, BarHeight, OnRamp(end < 0 ? Cool : Warm, step / static_cast<double>(width)));

    const int digits = std::abs(end) >= 1000 && std::abs(end) < 1e6 ? 6 : 3;
    const std::string last = Text(std::setprecision(digits), digits == 6 ? std::round(end) : end);
    DrawTick(canvas, zero + way * width, top, last, end < 0 ? zero - width : zero + width - Canvas::WidthOf(last));

    const double stride = RoundStep(std::abs(end) / width * std::max(Canvas::WidthOf(last) + Gap, 4 * Gap));
    for (int count = 1; count * stride < std::abs(end); ++count)
    {
      const std::string text = Text(way * count * stride);
      const auto offset = static_cast<int>(std::lround(count * stride / std::abs(end) * width));
      if (offset + Canvas::WidthOf(text) / 2 + Gap + Canvas::WidthOf(last) < width)
        DrawTick(canvas, zero + way * offset, top, text, zero + way * offset - Canvas::WidthOf(text) / 2);
    }
  }

  Volume m_Distances;
  double m_Lowest = 0;
  double m_Highest = 0;
  std::string m_NotFinite;
};

template <typename TPixel>
class LabelLegend : public Legend
{
public:
  explicit LabelLegend(Volume labels)
    : m_Labels(std::move(labels))
  {
  }

  void
  Note(std::size_t voxel) override
  {
    if (const TPixel label = LabelOf(voxel); !IsNaN(label))
      m_Colours.try_emplace(label, NthColour(m_Colours.size()));
  }

  [[nodiscard]] Colour
  ColourOf(std::size_t voxel) const override
  {
    const TPixel label = LabelOf(voxel);
    return IsNaN(label) ? Grey : m_Colours.at(label);
  }

  void
  Draw(Canvas & canvas, int left, int top, int width) const override
  {
    int x = left;
    bool lastRow = false;
    std::size_t drawn = 0;
    for (const auto & [label, colour] : m_Colours)
    {
      const std::string text = Text(+label);
      const std::string rest = Text("and ", m_Colours.size() - drawn++, " more");
      const int needed = BarHeight + Canvas::WidthOf(text) + Gap;
      if (!lastRow && x + needed > left + width)
      {
        lastRow = true;
        x = left;
        top += Height / 2;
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

private:
  [[nodiscard]] TPixel
  LabelOf(std::size_t voxel) const
  {
    return static_cast<const TPixel *>(m_Labels.pixels.get())[voxel];
  }

  static bool
  IsNaN(TPixel label)
  {
    return std::isnan(static_cast<double>(label));
  }

  /** Hues a golden angle apart, so that those met one after the other differ most. */
  static Colour
  NthColour(std::size_t n)
  {
    constexpr double goldenAngle = 2.39996;
    constexpr double third = 2.09440;
    const double hue = static_cast<double>(n) * goldenAngle + 3.7;
    const double lightness = 185 - 22 * static_cast<double>(n % 3);
    Colour colour{};
    for (std::size_t channel = 0; channel < colour.size(); ++channel)
      colour[channel] =
        static_cast<std::uint8_t>(lightness + 65 * std::cos(hue - static_cast<double>(channel) * third));
    return colour;
  }

  Volume m_Labels;
  std::map<TPixel, Colour> m_Colours;
};
} // namespace

std::unique_ptr<Legend>
MakeDistanceLegend(const Volume & distances)
{
  return std::make_unique<DistanceLegend>(distances);
}

std::unique_ptr<Legend>
MakeLabelLegend(const Volume & labels)
{
  return WithPixelType(labels.type,
                       [&](auto zero) -> std::unique_ptr<Legend>
                       { return std::make_unique<LabelLegend<decltype(zero)>>(labels); });
}
} // namespace gpudistance::app
