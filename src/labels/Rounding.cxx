#include "labels/Rounding.h"
#include "base/Message.h"
#include "base/Validation.h"
#include "gpudistance/Labels.h"
#include "labels/RoundingTasks.h"
#include "run/Run.h"

#include <iomanip>
#include <map>

namespace gpudistance
{
namespace
{
/** Two values of one label may differ by this much, relative to the label or to 1. */
constexpr double RoundingError = 1e-5;

std::int64_t
ItemsOf(const Layout & image)
{
  return CeilDivide(image.count, WordBits);
}

void
CheckSpreads(Executor & executor, const Layout & pixels, const char * name)
{
  FindSpreadsTask task{ { pixels, { nullptr, 1, 0 } } };
  std::map<double, std::pair<double, double>> tooWide;
  for (const auto & slot : FillTable(executor, task.table, [&] { executor.ForEach(task, ItemsOf(pixels)); }))
  {
    const double label = DoubleOf(~slot[LabelTable::Key]);
    const double above = DoubleOf(slot[FindSpreadsTask::Above]) - 1, below = DoubleOf(slot[FindSpreadsTask::Below]) - 1;
    if (above + below > RoundingError * Max(1.0, std::abs(label)))
      tooWide[label] = { label - below, label + above };
  }
  if (tooWide.empty())
    return;
  const auto & [label, values] = *tooWide.begin();
  throw InvalidArgument(Message(std::setprecision(7),
                                "the ",
                                name,
                                " has the values ",
                                values.first,
                                " and ",
                                values.second,
                                ", which would both be label ",
                                label,
                                ", and labels are whole numbers; if they were scaled, scale them back, and if it is a "
                                "probability map, threshold it first"));
}

/** Returns the findings of FindFractionTask. */
std::vector<Counter>
FindFractions(Executor & executor, const Layout & pixels)
{
  Workspace workspace(executor);
  const FindFractionTask task{ { pixels, workspace.Upload(std::vector<Counter>(FindFractionTask::Findings)) } };
  executor.ForEach(task, ItemsOf(pixels));
  return workspace.Download(task.found, FindFractionTask::Findings);
}

/** Returns whether some pixels are not whole numbers. Throws, with the image's `name`, unless all are labels. */
bool
NeedsRounding(Executor & executor, const Layout & pixels, const char * name)
{
  if (IsInteger(pixels.type))
    return false;
  const std::vector<Counter> found = FindFractions(executor, pixels);
  if (found[FindFractionTask::FarFromLabels] != 0)
  {
    const double value = DoubleOf(found[FindFractionTask::FarFromLabels]);
    throw InvalidArgument(Message("the ",
                                  name,
                                  " has the value ",
                                  std::isnan(value) ? std::abs(value) : value,
                                  ", and labels are whole numbers; if it is a probability map, threshold it first, and "
                                  "if it was resampled, resample it with the nearest neighbour"));
  }
  if (found[FindFractionTask::NearALabel] == 0)
    return false;
  CheckSpreads(executor, pixels, name);
  return true;
}
} // namespace

LabelImage
ReadLabels(Executor & executor, Workspace & workspace, const Layout & image, bool needsDense)
{
  Layout pixels = workspace.Input(image, needsDense);
  if (NeedsRounding(executor, pixels, image.name))
  {
    if (pixels.data == image.data) // These are the caller's pixels, which must not change.
    {
      pixels = workspace.KeepImage(image, image.type);
      executor.Import(image, pixels.data);
    }
    executor.ForEach(RoundLabelsTask{ { pixels } }, ItemsOf(pixels));
  }
  return { pixels, IsInteger(pixels.type) ? 0 : PixelBits(-0.0, pixels.type, "zero") };
}

bool
HoldsGreyValues(Executor & executor, const Layout & image)
{
  Workspace workspace(executor);
  return !IsInteger(image.type) &&
         FindFractions(executor, workspace.Input(image, true))[FindFractionTask::FarFromLabels] != 0;
}

Value
RoundLabel(const Value & value)
{
  const double * const real = std::get_if<double>(&value.GetNumber());
  const bool moves = real != nullptr && *real != NearestWhole(*real);
  return moves && std::abs(*real - NearestWhole(*real)) <= WidestLabelError ? Value(NearestWhole(*real)) : value;
}

MapOptions
WithRoundedLabels(MapOptions options)
{
  options.background = RoundLabel(options.background);
  std::transform(options.labels.begin(), options.labels.end(), options.labels.begin(), RoundLabel);
  return options;
}

Report
RoundLabels(const View & image, const Context & context)
{
  CheckSize(image.size);
  const Layout layout = CheckView(image, image.size, "image");
  CheckReal(layout, "a label image");
  const auto steps = [&](const Call & call)
  {
    if (IsInteger(layout.type) || layout.count == 0)
      return;
    Workspace workspace(call.executor);
    const Layout pixels = workspace.Input(layout, false);
    if (!NeedsRounding(call.executor, pixels, layout.name))
      return;
    call.executor.ForEach(RoundLabelsTask{ { pixels } }, ItemsOf(pixels));
    workspace.Deliver(pixels, layout);
  };
  return Run({ &layout }, context, steps);
}
} // namespace gpudistance
