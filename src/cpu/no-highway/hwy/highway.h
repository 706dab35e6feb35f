// The vector operations, for the target that foreach_target.h has set.
#if defined(gpudistance_cpu_hwy_highway_h) == defined(HWY_TARGET_TOGGLE)
#  ifdef gpudistance_cpu_hwy_highway_h
#    undef gpudistance_cpu_hwy_highway_h
#  else
#    define gpudistance_cpu_hwy_highway_h
#  endif

#  include <algorithm>
#  include <cstring>

HWY_BEFORE_NAMESPACE();
namespace gpudistance::hwy::HWY_NAMESPACE
{
/** Describes a vector of so many lanes. */
template <typename T, std::size_t VLanes>
struct Tag;

template <typename T>
struct Tag<T, 1>
{
  using Lane = T;
  using Vector = T;
};

#  ifdef __GNUC__
template <typename T, std::size_t VLanes>
struct Tag
{
  using Lane = T;
  using Vector [[gnu::vector_size(VLanes * sizeof(T))]] = T;
};
constexpr std::size_t VectorBytes = 64 / HWY_TARGET; // Each target's vectors are half as wide as those before.
#  else
constexpr std::size_t VectorBytes = 1;
#  endif

template <typename T, std::size_t VMost>
using CappedTag = Tag<T, std::clamp<std::size_t>(VectorBytes / sizeof(T), 1, VMost)>;
template <typename D>
using TFromD = typename D::Lane;
template <typename D>
using Vec = typename D::Vector;

// clang-format off
template <typename T, std::size_t VLanes> constexpr std::size_t MaxLanes(Tag<T, VLanes> /*d*/) { return VLanes; }

template <typename D> HWY_INLINE Vec<D> Zero(D /*d*/) { return Vec<D>{}; }
template <typename D> HWY_INLINE Vec<D> Set(D d, TFromD<D> value) { return value - Zero(d); }
template <typename D> HWY_INLINE void StoreU(Vec<D> v, D /*d*/, TFromD<D> * to) { std::memcpy(to, &v, sizeof(v)); }

template <typename V> HWY_INLINE V Neg(V a) { return -a; }
template <typename V> HWY_INLINE V Add(V a, V b) { return a + b; }
template <typename V> HWY_INLINE V Sub(V a, V b) { return a - b; }
template <typename V> HWY_INLINE V MulAdd(V a, V b, V c) { return a * b + c; }
template <typename V> HWY_INLINE V Min(V a, V b) { return a < b ? a : b; }

template <typename V> HWY_INLINE auto Eq(V a, V b) { return a == b; }
template <typename V> HWY_INLINE auto Lt(V a, V b) { return a < b; }
template <typename M> HWY_INLINE M Or(M a, M b) { return a | b; }
template <typename M, typename V> HWY_INLINE V IfThenElse(M mask, V yes, V no) { return mask ? yes : no; }
// clang-format on

template <typename D>
HWY_INLINE Vec<D>
LoadU(D /*d*/, const TFromD<D> * from)
{
  Vec<D> v;
  std::memcpy(&v, from, sizeof(v));
  return v;
}

/** Unlike Highway's, this and MaxOfLanes() return a scalar, which GetLane() then passes on. */
template <typename T, std::size_t VLanes>
HWY_INLINE T
MinOfLanes(Tag<T, VLanes> /*d*/, Vec<Tag<T, VLanes>> v)
{
  if constexpr (VLanes == 1)
    return v;
  else
  {
    using Half = Tag<T, VLanes / 2>;
    Vec<Half> halves[2];
    std::memcpy(halves, &v, sizeof(v));
    return MinOfLanes(Half(), Min(halves[0], halves[1]));
  }
}

template <typename D>
HWY_INLINE TFromD<D>
MaxOfLanes(D d, Vec<D> v)
{
  return -MinOfLanes(d, -v);
}

template <typename T>
HWY_INLINE T
GetLane(T lane)
{
  return lane;
}

/** Stores lane k of the mask in bit k. */
template <typename T, std::size_t VLanes, typename M>
HWY_INLINE void
StoreMaskBits(Tag<T, VLanes> /*d*/, M mask, std::uint8_t * bits)
{
  if constexpr (VLanes == 1)
    *bits = mask ? 1 : 0;
#  ifdef __GNUC__
  else
  {
    const auto bytes = __builtin_convertvector(mask, Vec<Tag<std::int8_t, VLanes>>);
    std::uint64_t groups[(VLanes + 7) / 8] = {};
    std::memcpy(groups, &bytes, VLanes);
    // Each of eight bytes keeps a different bit, and the multiplication adds them all up in the top byte.
    constexpr std::uint64_t own = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 0x8040201008040201 : 0x0102040810204080;
    for (const std::uint64_t group : groups)
      *bits++ = static_cast<std::uint8_t>((group & own) * 0x0101010101010101 >> 56);
  }
#  endif
}

template <typename D, typename M>
HWY_INLINE bool
AllFalse(D d, M mask)
{
  return MinOfLanes(d, IfThenElse(mask, Set(d, -1), Zero(d))) == 0;
}
} // namespace gpudistance::hwy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
