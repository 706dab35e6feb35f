#ifndef gpudistance_Value_h
#define gpudistance_Value_h

#include "gpudistance/Half.h"

#include <cmath>
#include <cstdint>
#include <type_traits>
#include <variant>

namespace gpudistance
{
/** A label or a constant of any type, held without loss until the image's type is known. */
class Value
{
public:
  using Number = std::variant<std::int64_t, std::uint64_t, double>;

  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
  Value(T value)
    : m_Number(static_cast<Widest<T>>(value))
  {
  }

  Value(Half value)
    : Value(static_cast<float>(value))
  {
  }

  /** Returns the number, in the widest type of its kind. */
  [[nodiscard]] const Number &
  GetNumber() const
  {
    return m_Number;
  }

  /** Returns whether both values hold the same number in the same type. Unlike `==` on numbers, this function tells -0
   * from +0, and treats two NaNs of one sign as the same. */
  [[nodiscard]] bool
  IsSameAs(const Value & other) const
  {
    const auto isNegative = [](auto number) { return std::signbit(static_cast<double>(number)); };
    const auto isNan = [](auto number) { return std::isnan(static_cast<double>(number)); };
    return (m_Number == other.m_Number || (std::visit(isNan, m_Number) && std::visit(isNan, other.m_Number))) &&
           std::visit(isNegative, m_Number) == std::visit(isNegative, other.m_Number);
  }

private:
  template <typename T>
  using Widest = std::conditional_t<std::is_floating_point_v<T>,
                                    double,
                                    std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>>;

  Number m_Number;
};
} // namespace gpudistance

#endif
