#ifndef gpudistance_Half_h
#define gpudistance_Half_h

#include <cstdint>
#include <cstring>
#include <limits>

namespace gpudistance
{
/** An IEEE 754 float16, with the same bits as CUDA's `__half` and NumPy's `float16`. Arithmetic converts it to
 * float. */
class Half
{
public:
  Half() = default;

  /** Rounds once, to nearest with ties to even. */
  Half(double value)
  {
    const auto bits = SameBits<std::uint64_t>(value);
    const auto magnitude = bits & ~(std::uint64_t{ 1 } << 63);
    const auto absolute = SameBits<double>(magnitude);
    // At 2^28 a double's last place is a subnormal half's, so the addition does the rounding.
    const auto subnormal = SameBits<std::uint64_t>(absolute + 0x1p28) & 0x7FF;
    const auto rounded = magnitude + (magnitude >> 42 & 1) + (std::uint64_t{ 1 } << 41) - 1;
    const auto normal = (rounded >> 42) - ((1023 - 15) << 10);
    const auto rest = absolute < 0x1p-14 ? subnormal : absolute < 65520 ? normal : absolute >= 65520 ? 0x7C00 : 0x7E00;
    m_Bits = static_cast<std::uint16_t>((bits >> 48 & 0x8000) | rest);
  }

  operator float() const
  {
    const std::uint32_t magnitude = m_Bits & 0x7FFFU;
    const auto subnormal = SameBits<std::uint32_t>(static_cast<float>(magnitude) * 0x1p-24F);
    const std::uint32_t normal = (magnitude << 13) + ((magnitude < 0x7C00 ? 127U - 15 : 255U - 31) << 23);
    return SameBits<float>((m_Bits & 0x8000U) << 16 | (magnitude < 0x400 ? subnormal : normal));
  }

  /** Returns the number that has these 16 bits. */
  static constexpr Half
  FromBits(std::uint16_t bits)
  {
    Half half{};
    half.m_Bits = bits;
    return half;
  }

  /** Returns the number's 16 bits. */
  [[nodiscard]] constexpr std::uint16_t
  Bits() const
  {
    return m_Bits;
  }

private:
  template <typename TTo, typename TFrom>
  static TTo
  SameBits(TFrom from)
  {
    TTo to;
    std::memcpy(&to, &from, sizeof(to));
    return to;
  }

  std::uint16_t m_Bits;
};
} // namespace gpudistance

/** The members that are not defined here are inherited from float. */
template <>
class std::numeric_limits<gpudistance::Half> : public std::numeric_limits<float>
{
  using Half = gpudistance::Half;

public:
  static constexpr int digits = 11, digits10 = 3, max_digits10 = 5;
  static constexpr int min_exponent = -13, min_exponent10 = -4, max_exponent = 16, max_exponent10 = 4;

  // clang-format off
  static constexpr Half (min)() noexcept { return Half::FromBits(0x0400); }
  static constexpr Half (max)() noexcept { return Half::FromBits(0x7BFF); }
  static constexpr Half lowest() noexcept { return Half::FromBits(0xFBFF); }
  static constexpr Half epsilon() noexcept { return Half::FromBits(0x1400); }
  static constexpr Half round_error() noexcept { return Half::FromBits(0x3800); }
  static constexpr Half infinity() noexcept { return Half::FromBits(0x7C00); }
  static constexpr Half quiet_NaN() noexcept { return Half::FromBits(0x7E00); }
  static constexpr Half signaling_NaN() noexcept { return Half::FromBits(0x7D00); }
  static constexpr Half denorm_min() noexcept { return Half::FromBits(0x0001); }
  // clang-format on
};

#endif
