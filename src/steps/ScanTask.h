// Prefix sums along the lines of a dense image, as a back end gets them. Where lines are too few to keep it busy, they
// are cut into segments that are summed apart. The cuts follow from the shape alone, and so does the order of
// additions.
#ifndef gpudistance_steps_ScanTask_h
#define gpudistance_steps_ScanTask_h

#include "base/PixelBits.h"

namespace gpudistance
{
/** The image as three axes, of which the lines run along the middle one. */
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
  /** It may be `source`, or null. */
  void * target;
  /** What each segment starts from, as an image of inner x segments x outer. Null for 0. */
  const void * starts;
  /** Null, or gets the last inclusive sums: each line's if there is a target, and else each segment's. */
  void * ends;

  /** Where segment `run`, counted through all the lines of one `inner` position, begins. */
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

  /** Where the last sums of that segment go, or null. */
  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE T *
  Ends(std::int64_t run) const
  {
    if (ends == nullptr || (target != nullptr && run % segments != segments - 1))
      return nullptr;
    return static_cast<T *>(ends) + (target != nullptr ? run / segments : run) * lines.inner;
  }
};

/** What a long running sum is carried in. A float's rounding would grow with the length of the line. */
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
