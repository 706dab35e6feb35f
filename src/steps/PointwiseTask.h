// A function of one or two operands at every voxel, as a back end gets it. The pixels are widened to one of four
// working types as they are loaded, and narrowed as they are stored. So a function is compiled four times at most, and
// not for every pair of pixel types.
#ifndef gpudistance_steps_PointwiseTask_h
#define gpudistance_steps_PointwiseTask_h

#include "base/Cast.h"
#include "base/Layout.h"
#include "gpudistance/Value.h"
#include "steps/Functions.h"

namespace gpudistance
{
struct TaskOperand
{
  bool isConstant;
  Layout image;
  /** The constant, converted to each working type. Both integer types share the last member. */
  float float32;
  double float64;
  std::uint64_t integer;

  static TaskOperand
  Of(const Layout & image)
  {
    return { false, image, 0, 0, 0 };
  }

  static TaskOperand
  Of(const Value & constant);

  template <typename TWork>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE TWork
  Constant() const
  {
    if constexpr (std::is_integral_v<TWork>)
      return static_cast<TWork>(integer);
    else if constexpr (std::is_same_v<TWork, float>)
      return float32;
    else
      return float64;
  }
};

struct PointwiseTask
{
  math::Function function;
  /** Float32, Float64, Int64 or UInt64. */
  PixelType workType;
  bool fast;
  /** Whether an integer that does not fit the output saturates, or wraps. */
  bool saturates;
  TaskOperand operands[2];
  Layout output;
};

/** Whether float32 holds every value of the type. */
inline bool
FitsFloat32(PixelType type)
{
  return PixelBytes(type) <= 2 || type == PixelType::Float32;
}

/** Casts an image of any real type. */
PointwiseTask
CastTask(const Layout & from, const Layout & to);

/** Calls `visit` with a zero of a working type. */
template <typename TVisit>
void
VisitWorkType(PixelType type, const TVisit & visit)
{
  // clang-format off
  switch (type)
  {
    case PixelType::Float32: return visit(float{});
    case PixelType::Float64: return visit(double{});
    case PixelType::Int64: return visit(std::int64_t{});
    default: return visit(std::uint64_t{});
  }
  // clang-format on
}

/** Whether a task that works in `TWork` can have an operand of `TPixel`. Loads of other pairs are not compiled. */
template <typename TWork, typename TPixel>
constexpr bool CanLoad = std::is_integral_v<TWork> ? std::is_integral_v<TPixel> : sizeof(TPixel) <= sizeof(TWork);
} // namespace gpudistance

#endif
