#include "Commands/Shared/ImageCommand.h"

#include <fmt/ostream.h>

namespace gpudistance::app
{
namespace
{
/** Writes a feature transform: the label or the index of each voxel's nearest site, or the offset to that site. */
class NearestCommand : public ImageCommand
{
public:
  NearestCommand()
    : ImageCommand("nearest", "Find each voxel's nearest foreground or background voxel.")
  {
    Add("--output label|index|offset", "Write the nearest voxel's label (default), its index, or the offset to it.")
      .Chooses(m_Output, { &Features::label, &Features::index, &Features::offset });
    Add("--to foreground|background", "Find the nearest foreground voxel (default), or the nearest background voxel.")
      .Chooses(m_To, { Target::Foreground, Target::Background });
    AddImageOptions();
    settings.mergesLabels = true;
  }

private:
  [[nodiscard]] Result
  Describe(const Volume & labels) const override
  {
    const Geometry & geometry = labels.geometry;
    const std::string target = Message("{}", fmt::streamed(m_To));
    if (m_Output == &Features::label)
      return { { geometry, labels.type, 1, nullptr }, true, Message("label of the nearest {} voxel", target) };
    Result result{ { geometry, PixelType::Int32, geometry.dimension, nullptr } };
    result.title = WithUnit("distance to the " + target, labels);
    if (previewFile)
      result.shown = Volume{ geometry, PixelType::Float32, 1, nullptr };
    return result;
  }

  [[nodiscard]] Report
  Call(const View & labels, const Result & result, const Context & context) const override
  {
    Features features;
    features.*m_Output = result.holdsLabels ? ViewOf(result.image) : ComponentViewOf(result.image);
    if (result.shown)
      features.distance = ViewOf(*result.shown);
    DistanceOptions transform;
    transform.background = settings.foreground.background;
    transform.labels = settings.foreground.labels;
    transform.to = m_To;
    return FeatureTransform(labels, features, transform, context);
  }

  Result
  Compute(LabelInput & input, const Reporter & reporter) override
  {
    const bool isLabel = m_Output == &Features::label;
    input.WarnIfLacks(
      m_To, isLabel ? "every label is the background value" : "every voxel points to index -1", reporter);
    return Measure(input, reporter);
  }

  std::optional<View> Features::*m_Output = &Features::label;
  Target m_To = Target::Foreground;
};
} // namespace

std::unique_ptr<Command>
MakeNearest()
{
  return std::make_unique<NearestCommand>();
}
} // namespace gpudistance::app
