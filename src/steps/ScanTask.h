// Prefix sums along the lines of a dense image. If the lines are too few to keep a back end busy, they are cut into
// segments that are summed separately. The cuts depend only on the image's shape, which fixes the order of additions.
#ifndef gpudistance_steps_ScanTask_h
#define gpudistance_steps_ScanTask_h

#include "base/PixelBits.h"

namespace gpudistance
{
/** The image reshaped to three axes. The lines run along the middle axis. */
struct Lines
{
  std::int64_t inner;
  std::int64_t length;
  std::int64_t outer;
};

struct ScanTask
{
  Lines lines;
  std::int64_t segmentLength;
  std::int64_t segments;
  PixelType type;
  bool exclusive;

  const void * source;
  /** Receives the sums. It may equal `source`, or be null if only `ends` is wanted. */
  void * target;
  /** The sum that each segment starts from, as an image of inner x segments x outer. Null means 0. */
  const void * starts;
  /** If not null, receives the last inclusive sum of each line or, if `target` is null, of each segment. */
  void * ends;

  /** Returns the index at which a segment begins. `run` counts the segments of all lines at one `inner` position. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  Begin(std::int64_t run) const
  {
    return (run / segments * lines.length + run % segments * segmentLength) * lines.inner;
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::int64_t
  Length(std::int64_t run) const
  {
    return Min(segmentLength, lines.length - run % segments * segmentLength);
  }

  /** Returns where the last sums of segment `run` go, or null if they are not wanted. */
  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE T *
  Ends(std::int64_t run) const
  {
    if (ends == nullptr || (target != nullptr && run % segments != segments - 1))
      return nullptr;
    return static_cast<T *>(ends) + (target != nullptr ? run / segments : run) * lines.inner;
  }
};

/** The type of a long running sum. In float, the rounding error would grow with the length of the line. */
template <typename T>
using Carry = std::conditional_t<std::is_integral_v<T>, T, double>;

/** Calls `visit` with a zero of the type to add in. A signed integer adds as the unsigned one, which wraps. */
template <typename TVisit>
void
VisitSumType(PixelType type, const TVisit & visit)
{
  if (IsInteger(type))
    PixelBytes(type) == 4 ? visit(std::uint32_t{}) : visit(std::uint64_t{});
  else
    PixelBytes(type) == 4 ? visit(float{}) : visit(double{});
}
} // namespace gpudistance

#endif
