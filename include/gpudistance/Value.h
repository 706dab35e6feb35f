#ifndef gpudistance_Value_h
#define gpudistance_Value_h

#include <cstdint>
#include <type_traits>
#include <variant>

namespace gpudistance
{
/** A pixel value of any type, held without loss until the image's type is known.
 *
 * An integer image must be able to hold it exactly. For a float32 image it is rounded to float32. */
class Value
{
public:
  using Number = std::variant<std::int64_t, std::uint64_t, double>;

  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
  Value(T value)
    : m_Number(static_cast<Widest<T>>(value))
  {
  }

  [[nodiscard]] const Number &
  GetNumber() const
  {
    return m_Number;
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
