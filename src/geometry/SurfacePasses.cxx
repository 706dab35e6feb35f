// The crossings along one axis have whole coordinates on all the others. So their distance map is separable: measure
// along their own axis first, where positions may be any real numbers, and then run the usual passes along the rest.
// The surface map is the least of the axes' maps. A pass commutes with taking the least, so the maps share passes:
//
//   least(Pz Py x, Px least(Pz y, Py z)),
//
// where x, y and z are the distances along those axes, and P is a pass. That is five passes in two images.
#include "geometry/SurfacePasses.h"
#include "base/AxisOrder.h"
#include "geometry/SiteTasks.h"
#include "run/Workspace.h"

namespace gpudistance
{
namespace
{
template <typename T>
class SurfacePasses
{
public:
  SurfacePasses(const TransformSpec & spec, const Outline & outline, const Call & call)
    : m_Domain(spec.domain)
    , m_Outline(outline)
    , m_Call(call)
    , m_Workspace(call.executor)
    , m_Image(DenseLayout(spec.image, nullptr, PixelTypeOf<T>(), call.executor.OwnMemory()))
    , m_Arithmetic(ChooseNumberTypes(spec).arithmetic)
    , m_Marks(m_Workspace.KeepBits(outline.rows))
  {
  }

  Squares<T>
  Run(T * one, T * other)
  {
    const std::vector<int> axes = m_Domain.ActiveAxes();
    const auto count = static_cast<int>(axes.size());
    m_Call.progress.Start(count * (count + 3) / 2.0 + count - 1);
    // The crossings along the axes from `first` on have been measured along all these axes.
    Seed(axes.back(), one);
    Squares<T> squares{ one, one, 1 };
    for (int first = count - 2; first >= 0; --first)
    {
      if (first < count - 2)
        ForEachStretch(m_Call.executor,
                       FinishSquaresTask<T, T>{ m_Outline.rows, squares, NoVoxels, AsItIs, true, one });
      if (axes[first] == m_Outline.rows.axis && m_Image.memory == Memory::Device)
        PassAlongRows(axes[1], Ratio(axes.back(), axes[0]), one, other);
      else
        Pass(m_Image, axes[first], Ratio(axes.back(), axes[first]), one);
      Seed(axes[first], other);
      for (int next = first + 1; next < count; ++next)
        Pass(m_Image, axes[next], Ratio(axes[next - 1], axes[next]), other);
      squares = { other, one, static_cast<T>(Ratio(axes[first], axes.back())) };
    }
    return squares;
  }

private:
  static constexpr BitSet NoVoxels{ nullptr, true };
  static constexpr Finish<T> AsItIs{ 1, NoSite<T>(), NoSite<T>(), NoSite<T>() };

  /** Returns the factor that converts a square from one axis's unit to another's. */
  [[nodiscard]] double
  Ratio(int from, int to) const
  {
    return std::pow(m_Domain.spacing[from] / m_Domain.spacing[to], 2);
  }

  void
  Seed(int axis, T * cells)
  {
    m_Call.progress.BeginStep(1);
    Executor & executor = m_Call.executor;
    const Rows & rows = m_Outline.rows;
    const Sites sites = m_Outline.MarkCrossings(executor, axis, m_Marks);
    if (axis == rows.axis)
      return executor.ForEach(SeedRowsTask<T>{ rows, sites, cells }, rows.count, rows.length);
    const SeedColumnsTask<T> task{ rows, sites, cells, m_Image.memory == Memory::Host ? StretchOfRow::MostWords : 1 };
    const std::int64_t bundles = rows.count / rows.size[axis] * task.BundlesInRow();
    executor.ForEach(task, bundles, m_Image.count / bundles);
  }

  void
  Pass(const Layout & image, int axis, double scale, T * cells)
  {
    m_Call.progress.BeginStep(1);
    m_Call.executor.RunPass(PassOverCells(image, axis, m_Arithmetic, scale, cells, cells));
  }

  /** On a GPU, the passes are fast only across the rows, so this one runs in a copy whose rows lie along `across`. */
  void
  PassAlongRows(int across, double scale, T * cells, T * spare)
  {
    Layout turned = AxisOrder::Unchanged(m_Image.rank).Swapped(m_Outline.rows.axis, across).Apply(m_Image);
    turned.data = cells;
    m_Call.progress.BeginStep(0.5);
    m_Call.executor.Import(turned, spare);
    Pass(DenseLayout(turned, spare, turned.type, turned.memory), across, scale, spare);
    m_Call.progress.BeginStep(0.5);
    m_Call.executor.Export(spare, turned.type, turned);
  }

  const Domain & m_Domain;
  const Outline & m_Outline;
  const Call & m_Call;
  Workspace m_Workspace;
  Layout m_Image;
  Arithmetic m_Arithmetic;
  std::uint32_t * m_Marks;
};
} // namespace

template <typename T>
Squares<T>
MeasureToSurface(const TransformSpec & spec, const Outline & outline, T * one, T * other, const Call & call)
{
  return SurfacePasses<T>(spec, outline, call).Run(one, other);
}

template Squares<float>
MeasureToSurface(const TransformSpec &, const Outline &, float *, float *, const Call &);
template Squares<double>
MeasureToSurface(const TransformSpec &, const Outline &, double *, double *, const Call &);
} // namespace gpudistance
