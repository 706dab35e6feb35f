#include "Commands/Shared/ImageCommand.h"
#include "Support/Escape.h"
#include "Support/Table.h"

#include "gpudistance/Thickness.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>

namespace gpudistance::app
{
namespace
{
/** The thickness over one object's voxels. Welford's method keeps the deviation of equal values at exactly 0. */
struct Statistics
{
  void
  Add(double value)
  {
    const double step = value - mean;
    mean = std::isinf(value) ? value : mean + step / static_cast<double>(voxels + 1);
    squares += step * (value - mean);
    maximum = std::max(maximum, value);
    ++voxels;
  }

  [[nodiscard]] double
  StandardDeviation() const
  {
    return std::isinf(maximum) ? std::numeric_limits<double>::quiet_NaN()
                               : std::sqrt(squares / static_cast<double>(voxels));
  }

  std::size_t voxels = 0;
  double mean = 0;
  /** The sum of the squared differences from the mean. */
  double squares = 0;
  double maximum = 0;
};

/** The label is empty if the object is several labels together, or the spaces between them. */
using StatisticsByLabel = std::map<std::optional<std::int64_t>, Statistics>;

/** Calls `visit` with the linear index and the value of each voxel that was measured. */
template <typename TVisit>
void
ForEachMeasured(const Volume & thickness, const TVisit & visit)
{
  const auto scan = [&](const auto * values)
  {
    for (std::size_t voxel = 0, count = VoxelCount(thickness.geometry); voxel < count; ++voxel)
      if (values[voxel] != 0)
        visit(voxel, values[voxel]);
  };
  if (thickness.type == PixelType::Float32)
    scan(static_cast<const float *>(thickness.pixels.get()));
  else
    scan(static_cast<const double *>(thickness.pixels.get()));
}

template <typename TPixel>
void
AddByLabel(StatisticsByLabel & all, const Volume & labels, const Volume & thickness)
{
  const auto * pixels = static_cast<const TPixel *>(labels.pixels.get());
  TPixel label{};
  Statistics * own = nullptr;
  ForEachMeasured(
    thickness,
    [&](std::size_t voxel, double value)
    {
      if (own == nullptr || pixels[voxel] != label)
      {
        label = pixels[voxel];
        const std::optional<std::int64_t> number = AsPixel<std::int64_t>(label);
        if (!number)
          throw Failure(
            "label {} is too large for the table, which counts up to 2^63 - 1; renumber the labels, or add --together",
            NumberText(label));
        own = &all[number];
      }
      own->Add(value);
    });
}

/** Writes a map of the local thickness, and prints its statistics. */
class ThicknessCommand : public ImageCommand
{
public:
  ThicknessCommand()
    : ImageCommand("thickness", "Measure the local thickness of each label, or of the spaces between the labels.")
  {
    Add("--to foreground|background", "Measure the labels (default), or the spaces between them.")
      .Chooses(m_To, { Target::Foreground, Target::Background });
    Add("--together", "Measure the labels as one object, instead of each on its own.").Sets(m_Together);
    Add("--type float32|float64", "The pixel type of the output. The default is float32.")
      .Chooses(m_Type, { PixelType::Float32, PixelType::Float64 });
    Add("--format table|csv", "How to print each label's statistics. The default is table.")
      .Chooses(m_PrintsCsv, { false, true });
    AddImageOptions("Use only these labels, given by number or name. The others count as background.");
  }

private:
  void
  CheckOptions() override
  {
    settings.mergesLabels = m_Together || m_To == Target::Background;
  }

  void
  Run(Console & console) override
  {
    ImageCommand::Run(console);
    std::cout << m_Printed;
  }

  [[nodiscard]] Result
  Describe(const Volume & labels) const override
  {
    const char * title = m_To == Target::Foreground ? "local thickness" : "local thickness of the background";
    return { { labels.geometry, m_Type, 1, nullptr }, false, WithUnit(title, labels) };
  }

  [[nodiscard]] Report
  Call(const View & labels, const Result & result, const Context & context) const override
  {
    return LocalThickness(labels, ViewOf(result.image), OptionsFor(settings.foreground.labels), context);
  }

  Result
  Compute(LabelInput & input, const Reporter & reporter) override
  {
    const bool ofLabels = m_To == Target::Foreground;
    input.WarnIfLacks(m_To, "every thickness is 0", reporter);
    if (settings.mergesLabels || HoldsOneValue(input.labels))
      input.WarnIfLacks(ofLabels ? Target::Background : Target::Foreground, "every thickness is infinite", reporter);

    // Segments may overlap, so their statistics are taken layer by layer, before the layers' maps are combined.
    StatisticsByLabel all;
    const auto fill = [&](const Volume & labels, const Result & part, const Context & context)
    {
      Report report = MeasureLayer(labels, part.image, context);
      if (settings.mergesLabels)
        ForEachMeasured(part.image, [&](std::size_t, double value) { all[std::nullopt].Add(value); });
      else
        WithPixelType(labels.type, [&](auto zero) { AddByLabel<decltype(zero)>(all, labels, part.image); });
      return report;
    };
    Result result = Measure(input, reporter, fill);
    m_Printed = TextOf(all, input);
    return result;
  }

  [[nodiscard]] ThicknessOptions
  OptionsFor(const std::vector<Value> & labels) const
  {
    return { settings.foreground.background, labels, {}, m_To, !settings.mergesLabels };
  }

  /** The engine refuses an absent label, but a chosen segment may be empty, or lie in another layer. */
  [[nodiscard]] Report
  MeasureLayer(const Volume & labels, const Volume & thickness, const Context & context) const
  {
    const Foreground & chosen = settings.foreground;
    std::vector<Value> present;
    for (const Value & label : chosen.labels)
      if (ContentsOf(labels, { chosen.background, { label } }).hasForeground)
        present.push_back(label);
    if (chosen.labels.empty() || !present.empty())
      return LocalThickness(ViewOf(labels, settings), ViewOf(thickness), OptionsFor(present), context);

    const double value = m_To == Target::Foreground ? 0 : std::numeric_limits<double>::infinity();
    const std::size_t count = VoxelCount(thickness.geometry);
    if (thickness.type == PixelType::Float32)
      std::fill_n(static_cast<float *>(thickness.pixels.get()), count, static_cast<float>(value));
    else
      std::fill_n(static_cast<double *>(thickness.pixels.get()), count, value);
    return { Backend::CPU };
  }

  [[nodiscard]] std::string
  TextOf(const StatisticsByLabel & all, const LabelInput & input) const
  {
    const auto numberText = m_PrintsCsv ? RealText : Rounded;
    const auto nameText = m_PrintsCsv ? CsvField : Printable;
    std::vector<Cells> lines{ { "label", "name", "voxels", "mean", "standard_deviation", "maximum", "unit" } };
    for (const auto & [label, statistics] : all)
    {
      std::string objectName = m_To == Target::Foreground ? "foreground" : "background";
      if (label)
      {
        const Segment * segment = FindSegment(input.segments, *label);
        objectName = segment != nullptr ? segment->name : "";
      }
      lines.push_back({ label ? std::to_string(*label) : "",
                        nameText(objectName),
                        std::to_string(statistics.voxels),
                        numberText(statistics.mean),
                        numberText(statistics.StandardDeviation()),
                        numberText(statistics.maximum),
                        UnitNameOf(input.labels.geometry, settings) });
    }
    if (!m_PrintsCsv)
      return Aligned(lines);
    std::string csv;
    for (const Cells & cells : lines)
      csv += Message("{}\n", fmt::join(cells, ","));
    return csv;
  }

  Target m_To = Target::Foreground;
  bool m_Together = false;
  PixelType m_Type = PixelType::Float32;
  bool m_PrintsCsv = false;
  /** The statistics, which are printed only once the outputs have been written. */
  std::string m_Printed;
};
} // namespace

std::unique_ptr<Command>
MakeThickness()
{
  return std::make_unique<ThicknessCommand>();
}
} // namespace gpudistance::app
