#include "Commands/Shared/ImageCommand.h"
#include "Support/Numbers.h"

#include <fmt/ostream.h>

namespace gpudistance::app
{
namespace
{
double
ParseMaximum(const std::string & option, const std::string & text)
{
  return ParseInRange(option, text, 0, std::numeric_limits<double>::infinity(), "a distance of at least 0");
}

/** Writes a distance map: unsigned, signed, or inside each label. */
class DistanceCommand : public ImageCommand
{
public:
  DistanceCommand()
    : ImageCommand("distance", "Compute each voxel's exact distance to the foreground, the background or a boundary.")
  {
    Add("--to foreground|background", "Measure the distance to these voxels. The default is foreground.")
      .Chooses(m_To, { Target::Foreground, Target::Background });
    Add("--signed", "Measure to the foreground's boundary, negative inside.").Sets(m_Signed).excludes = { "--to" };
    Add("--boundary contour|between|surface",
        "What a signed map measures to: the outermost foreground voxels (contour, the default), the nearest voxel on "
        "the other side of the boundary (between), or the surface half-way between foreground and background voxels "
        "(surface). With --level, the surface is interpolated from the grey values.")
      .Chooses(m_Boundary, { Boundary::Contour, Boundary::Between, Boundary::Surface })
      .needs = "--signed";
    Add("--inside-positive", "Make a signed map positive inside.").Sets(m_InsideIsPositive).needs = "--signed";
    Add("--per-label", "Inside each label, measure the distance to the nearest voxel of another value.")
      .Sets(m_PerLabel)
      .excludes = { "--to", "--signed" };
    Add("--black-border", "Count the outside of the image as background.").Sets(m_BlackBorder).needs = "--per-label";
    Add("--squared", "Square the distances, keeping their sign.").Sets(m_Map.squared);
    Add("--max-distance D", "Replace greater distances with D, before any squaring. D is in the image's unit.")
      .Parses(m_Map.maximumDistance, ParseMaximum);
    Add("--empty-value V", "Write V instead of infinity if there is nothing to measure to.")
      .Parses(m_Map.emptyValue, [](const auto & option, const auto & text) { return ParseReal(option, text); });
    Add("--type float32|float64", "The pixel type of the output. The default is float32.")
      .Chooses(m_Type, { PixelType::Float32, PixelType::Float64 });
    AddImageOptions(
      "Use only these labels, given by number or name. They form one foreground, unless --per-label is given.");
  }

private:
  void
  CheckOptions() override
  {
    const double empty = m_Map.emptyValue.value_or(0);
    if (m_Type == PixelType::Float32 && !std::isnan(empty) && !AsPixel<float>(empty))
      throw UsageError("--empty-value {:g} does not fit float32; give another, or add --type float64", empty);
    settings.mergesLabels = !m_PerLabel;
    if (InterpolatesSurface() && !settings.foreground.labels.empty())
      throw UsageError(
        "--level with --boundary surface measures to a level of grey values, which have no labels; leave --label out");
  }

  void
  Prepare(const Reader & reader) override
  {
    if (InterpolatesSurface())
      settings.foreground.level = RoundedLevel(*settings.level, reader.GetHeader().type);
  }

  [[nodiscard]] bool
  InterpolatesSurface() const
  {
    return settings.level && m_Boundary == Boundary::Surface;
  }

  [[nodiscard]] Result
  Describe(const Volume & labels) const override
  {
    const std::string target = m_PerLabel ? "another value" : Message("the {}", fmt::streamed(m_To));
    const std::string title = m_Signed ? "signed distance" : "distance to " + target;
    return { { labels.geometry, m_Type, 1, nullptr },
             false,
             m_Map.squared ? WithUnit("squared " + title, labels) + "²" : WithUnit(title, labels) };
  }

  [[nodiscard]] Report
  Call(const View & labels, const Result & result, const Context & context) const override
  {
    MapOptions map = m_Map;
    map.background = settings.foreground.background;
    map.labels = settings.foreground.labels;
    if (m_Signed)
      return SignedDistance(
        labels, ViewOf(result.image), { map, m_Boundary, m_InsideIsPositive, settings.foreground.level }, context);
    if (m_PerLabel)
      return LabelDistance(labels, ViewOf(result.image), { map, m_BlackBorder }, context);
    return Distance(labels, ViewOf(result.image), { map, m_To }, context);
  }

  Result
  Compute(LabelInput & input, const Reporter & reporter) override
  {
    std::string emptyMap = "every distance is infinite (--empty-value sets another value)";
    if (m_Map.emptyValue)
      emptyMap = Message("every voxel is {:g}", *m_Map.emptyValue);
    else if (std::isfinite(m_Map.maximumDistance))
      emptyMap = "every distance is the maximum";

    input.WarnIfLacks(m_To, m_PerLabel ? "every distance is 0" : emptyMap, reporter);
    if (m_Signed)
      input.WarnIfLacks(Target::Background, emptyMap, reporter);
    if (m_PerLabel && !m_BlackBorder && !input.contents.hasBackground && HoldsOneValue(input.labels))
      reporter.Warn("{} is filled by one label, so {}; --black-border measures to the outside", inputFile, emptyMap);
    return Measure(input, reporter);
  }

  MapOptions m_Map;
  Target m_To = Target::Foreground;
  bool m_Signed = false;
  Boundary m_Boundary = Boundary::Contour;
  bool m_InsideIsPositive = false;
  bool m_PerLabel = false;
  bool m_BlackBorder = false;
  PixelType m_Type = PixelType::Float32;
};
} // namespace

std::unique_ptr<Command>
MakeDistance()
{
  return std::make_unique<DistanceCommand>();
}
} // namespace gpudistance::app
