// Every function on integers, against the same arithmetic in 128 bits, where nothing overflows.
#include "support/Pointwise.h"

#include <cmath>
#include <map>

#ifdef __SIZEOF_INT128__
namespace gpudistance::test
{
namespace
{
using U = UnaryFunction;
using B = BinaryFunction;
__extension__ using Wide = __int128;
using Reference = Wide (*)(Wide, Wide);

constexpr Wide Modulus = Wide{ 1 } << 64;

Wide
Absolute(Wide x)
{
  return x < 0 ? -x : x;
}

/** Right modulo 2^64. */
Wide
Product(Wide x, Wide y)
{
  return (x * (y / 65536) % Modulus * 65536 + x * (y % 65536)) % Modulus;
}

Wide
Power(Wide x, Wide y)
{
  if (y < 0)
    return Absolute(x) == 1 ? Power(x, -y) : 0;
  if (y == 0)
    return 1;
  const Wide root = Power(x, y / 2);
  return Product(Product(root, root), y % 2 == 0 ? 1 : x);
}

#  define IS(value) []([[maybe_unused]] Wide x, [[maybe_unused]] Wide y) -> Wide { return value; }

// clang-format off
const std::map<U, Reference> UnaryReferences{
  { U::Abs, IS(Absolute(x)) }, { U::Ceil, IS(x) }, { U::Floor, IS(x) }, { U::Trunc, IS(x) }, { U::Negate, IS(-x) },
  { U::Square, IS(Product(x, x)) }, { U::IsNan, IS(0) }, { U::IsInf, IS(0) }, { U::IsFinite, IS(1) }, { U::Modf, IS(0) },
};

const std::map<B, Reference> BinaryReferences{
  { B::Add, IS(x + y) }, { B::Subtract, IS(x - y) }, { B::Multiply, Product }, { B::Divide, IS(y == 0 ? 0 : x / y) },
  { B::Minimum, IS(std::min(x, y)) }, { B::Maximum, IS(std::max(x, y)) }, { B::Pow, Power },
  { B::Copysign, IS(y < 0 ? -Absolute(x) : Absolute(x)) }, { B::Fmod, IS(y == 0 ? 0 : x % y) },
  { B::Modulo, IS(y == 0 ? 0 : (x % y + y) % y) },
  { B::Remainder, IS(y == 0 ? 0 : Wide(remainderl(Exact(x), Exact(y)))) },
  { B::Equal, IS(x == y) }, { B::NotEqual, IS(x != y) }, { B::Less, IS(x < y) }, { B::LessEqual, IS(x <= y) },
  { B::Greater, IS(x > y) }, { B::GreaterEqual, IS(x >= y) },
};
// clang-format on

class IntegerMath : public PointwiseTest
{
protected:
  template <typename TFunction>
  static void
  Check(TFunction function,
        Reference reference,
        const TestImage & output,
        PixelType type,
        const Samples & x,
        const Samples & y)
  {
    const Wide range = Wide{ 1 } << 8 * Bytes(type);
    for (std::size_t k = 0; k < x.size(); ++k)
    {
      ASSERT_TRUE((Wide(output.GetExact(k)) - reference(Wide(x[k]), Wide(y[k]))) % range == 0)
        << function << '(' << x[k] << ", " << y[k] << ") in type " << int(type) << " is " << output.GetExact(k);
    }
  }
};

TEST_P(IntegerMath, UnaryFunctionsWrapAndTheOthersAreRefused)
{
  for (const PixelType type : IntegerTypes)
  {
    const Samples values = ManyValues(type, random);
    const TestImage input = Row(type, values);
    for (int number = 0; number <= static_cast<int>(U::Modf); ++number)
      if (const auto found = UnaryReferences.find(U(number)); found != UnaryReferences.end())
        Check(found->first, found->second, Unary(found->first, input, type), type, values, values);
      else
        ExpectError<InvalidArgument>([&] { Unary(U(number), input, type); }, "gives fractions, and the output is");
  }
}

TEST_P(IntegerMath, BinaryFunctionsWrapAndNeverTrap)
{
  for (const PixelType type : IntegerTypes)
  {
    const auto [x, y] = ManyPairs(type, random);
    const TestImage first = Row(type, x), second = Row(type, y);
    for (const auto & [function, reference] : BinaryReferences)
      Check(function, reference, Binary(function, first, second, type), type, x, y);
    for (const B function : { B::Atan2, B::Hypot })
      ExpectError<InvalidArgument>([&] { Binary(function, first, second, type); }, "gives fractions");
  }
}

TEST_P(IntegerMath, MixedTypesMeetInSixtyFourBits)
{
  const Samples x = ManyValues(PixelType::UInt32, random), y = ManyValues(PixelType::Int8, random);
  for (const auto & [function, reference] : BinaryReferences)
    Check(function,
          reference,
          Binary(function, Row(PixelType::UInt32, x), Row(PixelType::Int8, y, &random), PixelType::Int64),
          PixelType::Int64,
          x,
          y);
}

GPUDISTANCE_ON_MAIN_ROUTES(IntegerMath);
} // namespace
} // namespace gpudistance::test
#endif
