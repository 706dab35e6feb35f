// A pass extends the squared distances by one axis. A column is a line of voxels along that axis. In each column the
// pass computes g(i) = min over j of f(j) + (i - j)^2, where f is the previous result in units of the axis's squared
// spacing. The sum is called the cost of j, and the lowest j of least cost is the voxel's best j. The best j never
// decreases as i grows, so two solved voxels give a bracket: a range that holds the best j of all voxels between them.
#ifndef gpudistance_steps_PassTask_h
#define gpudistance_steps_PassTask_h

#include "steps/SiteBits.h"
#include "steps/Values.h"

namespace gpudistance
{
/** The narrowest arithmetic that keeps the contract. A back end may use a wider one. */
enum class Arithmetic : std::uint8_t
{
  Float32,
  UInt32,
  Float64
};

/** A back end may evaluate costs this many voxels past a column's end, so the arithmetic must hold those costs too. */
constexpr int ColumnMargin = 40;

/** The columns of a dense image along one axis. The voxels of a column lie `step` apart, and each group of `step`
 * consecutive columns starts at consecutive addresses. */
struct Columns
{
  int length;
  std::int64_t step;
  std::int64_t count;

  /** The linear index of a column's first voxel. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  Start(std::int64_t column) const
  {
    return column + column / step * step * (length - 1);
  }
};

struct PassTask
{
  Columns columns;
  Arithmetic arithmetic;
  /** The factor that converts the values which the pass reads into units of this axis's squared spacing. */
  double scale;

  SiteBits bits;
  /** The previous pass's cells (see Values.h). Null in the first pass, which computes f from `bits`. */
  const void * source;
  /** Float32, UInt32 or Float64. */
  PixelType cellType;

  /** Receives results if `finishes` is set, and otherwise cells. May equal `source`, or be null if `nearest` is set. */
  void * target;
  /** If not null, receives each voxel's best j. That j lies inside the column even if there is no site. */
  std::int32_t * nearest;

  bool finishes;
  bool squared;
  /** Whether results get a sign, and whether the selected voxels or the other voxels are the negative ones. */
  bool isSigned;
  bool selectedIsNegative;
  PixelType resultType;
  Finish<float> finish32;
  Finish<double> finish64;

  /** A voxel's kind is its selected bit. If this is true, the pass also limits g(i) to the squared distance to the
   * column's nearest voxel of the other kind. No j beyond that voxel can cost less, so one pass serves both kinds. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  MeasuresToOtherKind() const
  {
    return bits.rule == SiteRule::OtherKind;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  NeedsKinds() const
  {
    return MeasuresToOtherKind() || (finishes && isSigned);
  }

  /** A line is the columns that start in one row. Returns the words of a line in which the pass runs. The transform
   * must have a region. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Span
  WordsToRun(std::int64_t line) const
  {
    const Region & region = bits.region;
    const auto y = [&] { return static_cast<int>(line < region.size[1] ? line : line % region.size[1]); };
    const bool runs = source == nullptr ? region.HasSlice(line) : region.extent->work[1].Holds(y());
    return runs ? region.extent->work[0] : Span{};
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  Runs(std::int64_t column) const
  {
    if (column >= columns.count || !bits.region.SkipsAny())
      return column < columns.count;
    const std::int64_t line = column / bits.rows.length;
    return WordsToRun(line).Holds(static_cast<int>(column - line * bits.rows.length) / WordBits);
  }

  /** Returns the part of each column whose results are needed. No j that is more than one step outside it can win. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Span
  NeededVoxels() const
  {
    if (bits.region.extent == nullptr || (source != nullptr && bits.wanted == nullptr))
      return { 0, columns.length };
    return bits.region.extent->work[source == nullptr ? 1 : 2];
  }

  /** Returns the part of each column that the previous pass has stored. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Span
  StoredCells() const
  {
    return bits.region.extent != nullptr ? bits.region.extent->work[2] : Span{ 0, columns.length };
  }

  /** Returns the part of each column in which f is 0 unless it is stored. The rest of the column has no site. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE Span
  NearCells() const
  {
    return bits.region.extent != nullptr ? bits.region.extent->near[2] : Span{};
  }
};
} // namespace gpudistance

#endif
