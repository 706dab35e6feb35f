// Every function on reals, against the C library's long double version of it.
#include "support/Pointwise.h"

#include <cmath>
#include <iomanip>
#include <map>
#include <set>

namespace gpudistance::test
{
namespace
{
using U = UnaryFunction;
using B = BinaryFunction;
using Reference = Exact (*)(Exact, Exact);

constexpr Exact Pi = 3.141592653589793238462643383279502884L;

Exact
PythonsModulo(Exact x, Exact y)
{
  const Exact rest = std::fmod(x, y);
  return rest == 0 ? std::copysign(Exact(0), y) : std::signbit(rest) == std::signbit(y) ? rest : rest + y;
}

/** `sign` is that of the zero that wins. */
Exact
Extreme(Exact x, Exact y, Exact sign)
{
  if (std::isnan(x) || std::isnan(y))
    return x + y;
  if (x == 0 && y == 0)
    return std::signbit(x) == std::signbit(y) ? x : sign * 0;
  return sign < 0 ? std::fmin(x, y) : std::fmax(x, y);
}

#define IS(value) []([[maybe_unused]] Exact x, [[maybe_unused]] Exact y) -> Exact { return value; }

// clang-format off
const std::map<U, Reference> UnaryReferences{
  { U::Sin, IS(sinl(x)) }, { U::Cos, IS(cosl(x)) }, { U::Tan, IS(tanl(x)) },
  { U::Asin, IS(asinl(x)) }, { U::Acos, IS(acosl(x)) }, { U::Atan, IS(atanl(x)) },
  { U::Sinh, IS(sinhl(x)) }, { U::Cosh, IS(coshl(x)) }, { U::Tanh, IS(tanhl(x)) },
  { U::Asinh, IS(asinhl(x)) }, { U::Acosh, IS(acoshl(x)) }, { U::Atanh, IS(atanhl(x)) },
  { U::Exp, IS(expl(x)) }, { U::Expm1, IS(expm1l(x)) }, { U::Sqrt, IS(sqrtl(x)) },
  { U::Log, IS(logl(x)) }, { U::Log2, IS(log2l(x)) }, { U::Log10, IS(log10l(x)) }, { U::Log1p, IS(log1pl(x)) },
  { U::Erf, IS(erfl(x)) }, { U::Erfc, IS(erfcl(x)) }, { U::Gamma, IS(tgammal(x)) }, { U::Lgamma, IS(lgammal(x)) },
  { U::Abs, IS(fabsl(x)) }, { U::Ceil, IS(ceill(x)) }, { U::Floor, IS(floorl(x)) }, { U::Trunc, IS(truncl(x)) },
  { U::Degrees, IS(x * 180 / Pi) }, { U::Radians, IS(x * Pi / 180) }, { U::Negate, IS(-x) }, { U::Square, IS(x * x) },
  { U::IsNan, IS(std::isnan(x)) }, { U::IsInf, IS(std::isinf(x)) }, { U::IsFinite, IS(std::isfinite(x)) },
  { U::Modf, IS(copysignl(modfl(x, &y), x)) },
};

const std::map<B, Reference> BinaryReferences{
  { B::Add, IS(x + y) }, { B::Subtract, IS(x - y) }, { B::Multiply, IS(x * y) }, { B::Divide, IS(x / y) },
  { B::Minimum, IS(Extreme(x, y, -1)) }, { B::Maximum, IS(Extreme(x, y, 1)) }, { B::Pow, IS(powl(x, y)) },
  { B::Atan2, IS(atan2l(x, y)) }, { B::Hypot, IS(hypotl(x, y)) }, { B::Copysign, IS(copysignl(x, y)) },
  { B::Fmod, IS(fmodl(x, y)) }, { B::Modulo, PythonsModulo }, { B::Remainder, IS(remainderl(x, y)) },
  { B::Equal, IS(x == y) }, { B::NotEqual, IS(x != y) }, { B::Less, IS(x < y) }, { B::LessEqual, IS(x <= y) },
  { B::Greater, IS(x > y) }, { B::GreaterEqual, IS(x >= y) },
};
// clang-format on

/** MinGW's C library, which gives both the results and the references, has too few correct digits in these. */
#ifdef __MINGW32__
const std::set<U> WrongInCLibrary{ U::Sin, U::Cos, U::Tan, U::Acosh, U::Erfc, U::Gamma, U::Lgamma };
#else
const std::set<U> WrongInCLibrary;
#endif

/** Whether a result is within the contract's relative error of `exact`, or of `scale` if that is larger. */
bool
IsClose(Exact result, Exact exact, PixelType type, Exact scale = 0)
{
  const Exact nearest = RoundTo(type, exact);
  if (AreSame(result, nearest))
    return true;
  if (exact == 0 || !std::isfinite(exact) || std::isnan(result) || std::signbit(result) != std::signbit(exact))
    return false;
  // The error of a subnormal result is absolute, and one beside the greatest value may fall to either side.
  const TypeFacts facts = FactsOf(type);
  const Exact relative = type == PixelType::Float16 ? 1e-3 : type == PixelType::Float32 ? 1e-6 : 1e-13;
  const Exact error = relative * std::max(scale, std::abs(exact)) + 4 * facts.tiniest;
  return std::isinf(result) ? std::abs(exact) + error > facts.highest : std::abs(result - exact) <= error;
}

class RealMath : public PointwiseTest
{
protected:
  template <typename TFunction>
  static void
  Check(TFunction function,
        Reference reference,
        const TestImage & output,
        PixelType type,
        const Samples & x,
        const Samples & y,
        Exact scaleIfNegative = 0)
  {
    for (std::size_t k = 0, faults = 0; k < x.size() && faults < 3; ++k)
      if (const Exact exact = reference(x[k], y[k]);
          !IsClose(output.GetExact(k), exact, type, x[k] < -2 ? scaleIfNegative : 0))
      {
        ++faults;
        ADD_FAILURE() << std::setprecision(20) << function << '(' << x[k] << ", " << y[k] << ") in type " << int(type)
                      << " is " << output.GetExact(k) << ", not " << exact;
      }
  }

  void
  CheckUnary(PixelType from, PixelType to)
  {
    const Samples values = ManyValues(from, random);
    const TestImage input = Row(from, values);
    for (const auto & [function, reference] : UnaryReferences)
    {
      if (WrongInCLibrary.count(function) != 0)
        continue;
      // Beside its negative roots, CUDA promises this only an absolute error.
      const bool loose = function == U::Lgamma && to == PixelType::Float64 && GetParam().backend == Backend::CUDA;
      Check(function, reference, Unary(function, input, to), to, values, values, loose ? 1 : 0);
    }
  }

  void
  CheckBinary(PixelType from, PixelType to)
  {
    const auto [x, y] = ManyPairs(from, random);
    const TestImage first = Row(from, x), second = Row(from, y);
    for (const auto & [function, reference] : BinaryReferences)
      Check(function, reference, Binary(function, first, second, to), to, x, y);
  }
};

TEST(MathFunctions, EachHasAReference)
{
  EXPECT_THROW(testing::Message() << U(UnaryReferences.size()), InvalidArgument);
  EXPECT_THROW(testing::Message() << B(BinaryReferences.size()), InvalidArgument);
  EXPECT_EQ((testing::Message() << U::Log1p << B::GreaterEqual).GetString(), "Log1pGreaterEqual");
}

TEST_P(RealMath, UnaryFunctionsKeepTheirErrors)
{
  for (const PixelType type : FloatTypes)
    CheckUnary(type, type);
}

TEST_P(RealMath, BinaryFunctionsKeepTheirErrors)
{
  for (const PixelType type : FloatTypes)
    CheckBinary(type, type);
}

TEST_P(RealMath, IntegerInputsKeepThemToo)
{
  for (const auto & [from, to] : { std::pair(PixelType::UInt8, PixelType::Float16),
                                   { PixelType::Int16, PixelType::Float32 },
                                   { PixelType::Int32, PixelType::Float32 },
                                   { PixelType::UInt32, PixelType::Float64 } })
  {
    CheckUnary(from, to);
    CheckBinary(from, to);
  }
}

TEST_P(RealMath, ModfAlsoGivesTheIntegralPartAndWorksInPlace)
{
  for (const PixelType type : FloatTypes)
  {
    const Samples values = ManyValues(type, random);
    TestImage image = Row(type, values), whole(type, { SampleCount }, &random);
    {
      const Placed both(image, GetParam().input), second(whole, GetParam().output);
      Apply(U::Modf, both.view, both.view, { {}, second.view }, engine.context);
    }
    for (std::size_t k = 0; k < SampleCount; ++k)
    {
      Exact integral = 0;
      ASSERT_TRUE(AreSame(image.GetExact(k), copysignl(modfl(values[k], &integral), values[k]))) << values[k];
      ASSERT_TRUE(AreSame(whole.GetExact(k), integral)) << values[k];
    }
  }
}

TEST_P(RealMath, FastMathIsNearOnTheGpuAndChangesNothingElse)
{
  Samples x, y;
  for (std::size_t k = 0; k < SampleCount; ++k)
  {
    x.push_back(RoundTo(PixelType::Float32, 0.01 + 1.4 * static_cast<double>(k) / SampleCount));
    y.push_back(RoundTo(PixelType::Float32, 3 * x.back() + 1));
  }
  const auto check = [&](auto function, Reference reference, bool hasFastForm, const auto & run)
  {
    const TestImage fast = run(PixelType::Float32, true);
    EXPECT_EQ(fast.bytes != run(PixelType::Float32, false).bytes, hasFastForm && GetParam().backend == Backend::CUDA)
      << function;
    EXPECT_EQ(run(PixelType::Float64, true).bytes, run(PixelType::Float64, false).bytes) << function;
    for (std::size_t k = 0; k < SampleCount && hasFastForm; ++k)
    {
      ASSERT_NEAR(fast.Get(k), reference(x[k], y[k]), 2e-5) << function << " at " << x[k];
    }
  };
  const TestImage first = Row(PixelType::Float32, x), second = Row(PixelType::Float32, y);
  const std::set fast{ U::Sin, U::Cos, U::Tan, U::Tanh, U::Exp, U::Log, U::Log2, U::Log10 };
  for (const auto & entry : UnaryReferences)
    check(entry.first,
          entry.second,
          fast.count(entry.first) != 0,
          [&](PixelType type, bool on) { return Unary(entry.first, first, type, on); });
  for (const auto & entry : BinaryReferences)
    check(entry.first,
          entry.second,
          entry.first == B::Pow || entry.first == B::Divide,
          [&](PixelType type, bool on) { return Binary(entry.first, first, second, type, on); });
}

GPUDISTANCE_ON_MAIN_ROUTES(RealMath);
} // namespace
} // namespace gpudistance::test
