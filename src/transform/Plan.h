// Plans the passes of a distance transform, and picks the cheapest number types that keep the contract.
#ifndef gpudistance_transform_Plan_h
#define gpudistance_transform_Plan_h

#include "base/AxisOrder.h"
#include "steps/PassTask.h"

namespace gpudistance
{
/** Which voxels get a negative distance. */
enum class Sign : std::uint8_t
{
  None,
  SelectedAreNegative,
  OthersAreNegative
};

/** The axes from `first` up to, but without, `end`. */
struct AxisRange
{
  int first;
  int end;
};

/** Describes a distance transform, apart from its sites and from where its results go. */
struct TransformSpec
{
  Domain domain;
  /** The image, or the piece of it, that is transformed. The transform reads only its size, so a job hands the pixels
   * to Transform::Select(). */
  Layout image{};
  /** If this is set, only these axes are run, and the values before or after them are stored in an image. */
  std::optional<AxisRange> stage;
  SiteRule rule = SiteRule::Selected;
  Sign sign = Sign::None;
  /** These three mean the same as in MapOptions. */
  bool squared = false;
  double maximumDistance = std::numeric_limits<double>::infinity();
  std::optional<double> emptyValue;
  /** The type that the caller wants the finished distances in. */
  PixelType distanceType = PixelType::Float32;
  /** Whether the way to the nearest site may be left undefined for the voxels at or past the maximum distance. */
  bool clipsNearest = false;
  /** Whether the sites may lie between the voxels, so that not even equal spacing makes the costs whole numbers. */
  bool hasRealSites = false;

  [[nodiscard]] AxisRange
  Axes() const
  {
    return stage.value_or(AxisRange{ 0, static_cast<int>(domain.size.size()) });
  }

  void
  Reorder(const AxisOrder & order)
  {
    domain = order.Apply(domain);
    image = order.Apply(image);
  }
};

struct NumberTypes
{
  Arithmetic arithmetic;
  /** The type of the values between passes. If it has the size of a result, these values live in the output. */
  PixelType cell;
  /** The type that the last pass writes: Float32 or Float64. */
  PixelType result;
};

/** The choice depends on the whole domain and not on `spec.image`, so that all the pieces of an image agree. */
NumberTypes
ChooseNumberTypes(const TransformSpec & spec);

/** The last pass leaves squares in units of this spacing: that of the last active axis, or 1. */
double
LastSpacing(const Domain & domain);

/** `T` is float or double. */
template <typename T>
Finish<T>
MakeFinish(const TransformSpec & spec);

/** The image as rows along `rowAxis`, with no axis marked as measured. The axes before `rowAxis` must have length 1. */
Rows
RowsAlong(int rowAxis, const Layout & image);

/** The image as rows along its first axis that is longer than 1. */
Rows
MakeRows(const TransformSpec & spec);

/** The length of the longest measured axis. The axis of the rows needs no pass, and counts only `withRows`. */
std::int64_t
LongestColumn(const TransformSpec & spec, bool withRows = false);

/** The columns of a dense image along an axis. */
Columns
ColumnsAlong(int axis, const Layout & image);

/** Describes a pass from cells to cells, along an axis of a dense image that has the cells' size and type. */
PassTask
PassOverCells(const Layout & image, int axis, Arithmetic arithmetic, double scale, const void * source, void * target);

struct PlannedPass
{
  /** It is -1 where no axis needs a pass. A pass over columns of one voxel then writes the values. */
  int axis;
  /** The pass's description. Its pointers are filled in later, when memory is allocated. */
  PassTask task;
};

/** Returns at least one pass. The image must have voxels. */
std::vector<PlannedPass>
PlanPasses(const TransformSpec & spec);
} // namespace gpudistance

#endif
