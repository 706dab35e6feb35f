// The map to the surface on a grid without shear, and the steps that it shares with the sheared maps.
#include "geometry/SurfacePasses.h"
#include "jobs/distance/Maps.h"
#include "steps/Packing.h"

namespace gpudistance
{
namespace
{
/** The share of a surface map's time that has passed when its squares have been measured. */
constexpr double AfterMeasuring = 0.9;

template <typename T, typename TResult>
void
FinishSquares(const TransformSpec & spec,
              const Squares<T> & squares,
              const std::uint32_t * selected,
              TResult * results,
              const Call & call)
{
  const BitSet negative{ spec.sign != Sign::None ? selected : nullptr, spec.sign != Sign::SelectedAreNegative };
  const Finish<TResult> finish = MakeFinish<TResult>(spec);
  call.progress.BeginStep(1);
  ForEachStretch(call.executor,
                 FinishSquaresTask<T, TResult>{ MakeRows(spec), squares, negative, finish, spec.squared, results });
}
} // namespace

GreyImage
Foreground::Pack(const Layout & image,
                 const Rows & rows,
                 std::uint32_t * bits,
                 Executor & executor,
                 Workspace & workspace) const
{
  if (!level)
  {
    PackInMemoryOrder(
      executor, image.memory == Memory::Host ? image : workspace.Input(image, false), selection, rows, bits);
    return {};
  }
  const GreyImage grey{ workspace.Input(image, true).data, image.type, *level, image.isBool };
  PackAboveLevel(executor, grey, rows, bits);
  return grey;
}

void
DeliverSquares(const TransformSpec & spec,
               const Squares<double> & squares,
               const std::uint32_t * selected,
               const Layout & output,
               const Call & call)
{
  Workspace workspace(call.executor);
  const Layout values = workspace.OutputAs(output, ChooseNumberTypes(spec).result);
  call.progress.Start(1);
  if (values.type == PixelType::Float32)
    FinishSquares(spec, squares, selected, static_cast<float *>(values.data), call);
  else
    FinishSquares(spec, squares, selected, static_cast<double *>(values.data), call);
  workspace.Deliver(values, output);
}

void
RunSurfaceMap(const TransformSpec & spec, const Foreground & foreground, const Layout & output, const Call & call)
{
  Workspace workspace(call.executor);
  const Layout values = workspace.OutputAs(output, ChooseNumberTypes(spec).result);
  const Layout spare = workspace.KeepImage(values, values.type);
  const Rows rows = MakeRows(spec);
  auto * const inside = workspace.KeepBits(rows);
  const Outline outline{ rows, inside, foreground.Pack(spec.image, rows, inside, call.executor, workspace) };

  Progress::Parts parts(call.progress);
  const auto run = [&](auto * results)
  {
    parts.NextUpTo(AfterMeasuring);
    const auto squares = MeasureToSurface(spec, outline, results, static_cast<decltype(results)>(spare.data), call);
    parts.NextUpTo(1);
    FinishSquares(spec, squares, inside, results, call);
  };
  values.type == PixelType::Float32 ? run(static_cast<float *>(values.data)) : run(static_cast<double *>(values.data));
  workspace.Deliver(values, output);
}
} // namespace gpudistance
