#include "support/Numbers.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <tuple>

namespace gpudistance::test
{
namespace
{
constexpr Exact Infinite = std::numeric_limits<Exact>::infinity();

/** Calls `visit` with a zero of the type, or of its parts. Not for Float16. */
template <typename TVisit>
void
WithType(PixelType type, const TVisit & visit)
{
  using Types = std::tuple<std::uint8_t,
                           std::int8_t,
                           std::uint16_t,
                           std::int16_t,
                           std::uint32_t,
                           std::int32_t,
                           std::uint64_t,
                           std::int64_t,
                           float,
                           double>;
  type = type == PixelType::Complex64 ? PixelType::Float32 : type == PixelType::Complex128 ? PixelType::Float64 : type;
  std::apply([&](auto... zero) { ((PixelTypeOf<decltype(zero)>() == type ? visit(zero) : void()), ...); }, Types());
}

Exact
DecodeHalf(std::uint16_t bits)
{
  const int exponent = bits >> 10 & 31, fraction = bits & 1023;
  Exact magnitude = std::ldexp(Exact(exponent == 0 ? fraction : 1024 + fraction), std::max(exponent, 1) - 25);
  if (exponent == 31)
    magnitude = fraction == 0 ? Infinite : std::numeric_limits<Exact>::quiet_NaN();
  return bits >> 15 != 0 ? -magnitude : magnitude;
}

/** The magnitudes rise with their bits, so this is a bisection. */
std::uint16_t
EncodeHalf(Exact value)
{
  const Exact magnitude = std::abs(RoundTo(PixelType::Float16, value));
  std::uint16_t bits = 0;
  for (int step = 1 << 14; step > 0; step /= 2)
    bits += DecodeHalf(bits + step) <= magnitude ? step : 0;
  return (std::isnan(value) ? 0x7E00 : bits) | (std::signbit(value) ? 0x8000 : 0);
}
} // namespace

const std::vector<PixelType> IntegerTypes{ PixelType::UInt8,  PixelType::Int8,  PixelType::UInt16, PixelType::Int16,
                                           PixelType::UInt32, PixelType::Int32, PixelType::UInt64, PixelType::Int64 };
const std::vector<PixelType> FloatTypes{ PixelType::Float16, PixelType::Float32, PixelType::Float64 };
const std::vector<PixelType> RealTypes = []
{
  std::vector<PixelType> types = IntegerTypes;
  types.insert(types.end(), FloatTypes.begin(), FloatTypes.end());
  return types;
}();

TypeFacts
FactsOf(PixelType type)
{
  TypeFacts facts{ false, 11, -65504, 65504, 0x1p-24 };
  WithType(type,
           [&](auto zero)
           {
             using Limits = std::numeric_limits<decltype(zero)>;
             facts = { Limits::is_integer,
                       Limits::digits,
                       Exact(Limits::lowest()),
                       Exact(Limits::max()),
                       Limits::is_integer ? 1 : Exact(Limits::denorm_min()) };
           });
  return facts;
}

std::size_t
Bytes(PixelType type)
{
  std::size_t bytes = 2;
  WithType(type, [&](auto zero) { bytes = sizeof(zero); });
  return type == PixelType::Complex64 || type == PixelType::Complex128 ? 2 * bytes : bytes;
}

Exact
RoundTo(PixelType type, Exact value)
{
  if (value == 0 || !std::isfinite(value))
    return value;
  const TypeFacts facts = FactsOf(type);
  const Exact step = std::max(facts.tiniest, std::ldexp(Exact(1), std::ilogb(value) + 1 - facts.digits));
  const Exact rounded = std::nearbyint(value / step) * step;
  return std::abs(rounded) > facts.highest ? std::copysign(Infinite, value) : rounded;
}

Exact
CastTo(PixelType type, Exact value, bool roundsToNearest)
{
  const TypeFacts facts = FactsOf(type);
  if (!facts.isInteger)
    return RoundTo(type, value);
  const Exact whole = roundsToNearest ? std::nearbyint(value) : std::trunc(value);
  return std::isnan(value) || whole == 0 ? 0 : std::clamp(whole, facts.lowest, facts.highest) + 0;
}

Exact
Decode(PixelType type, const void * pixel)
{
  Exact value =
    type == PixelType::Float16 ? DecodeHalf(static_cast<std::uint16_t>(Decode(PixelType::UInt16, pixel))) : 0;
  WithType(type,
           [&](auto typed)
           {
             std::memcpy(&typed, pixel, sizeof(typed));
             value = static_cast<Exact>(typed);
           });
  return value;
}

void
Encode(PixelType type, Exact value, void * pixel)
{
  if (type == PixelType::Float16)
    Encode(PixelType::UInt16, EncodeHalf(value), pixel);
  WithType(type,
           [&](auto zero)
           {
             const auto typed = static_cast<decltype(zero)>(value);
             std::memcpy(pixel, &typed, sizeof(typed));
           });
}

bool
AreSame(Exact a, Exact b)
{
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}
} // namespace gpudistance::test
