// The one table of the math functions, for both back ends. A row has the name; the value for reals x and y; the value
// for 64-bit integers; and the GPU's approximate value for floats. To add a function, add a row and its enumerator.
#ifndef gpudistance_steps_Functions_h
#define gpudistance_steps_Functions_h

#include "steps/Arithmetic.h"

// clang-format off
#define GPUDISTANCE_UNARY_FUNCTIONS(ROW)                                                                 \
  ROW(Sin,          std::sin(x),          None(),                                  __sinf(x))            \
  ROW(Cos,          std::cos(x),          None(),                                  __cosf(x))            \
  ROW(Tan,          std::tan(x),          None(),                                  __tanf(x))            \
  ROW(Asin,         std::asin(x),         None(),                                  None())               \
  ROW(Acos,         std::acos(x),         None(),                                  None())               \
  ROW(Atan,         std::atan(x),         None(),                                  None())               \
  ROW(Sinh,         std::sinh(x),         None(),                                  None())               \
  ROW(Cosh,         std::cosh(x),         None(),                                  None())               \
  ROW(Tanh,         std::tanh(x),         None(),                                  FastTanh(x))          \
  ROW(Asinh,        std::asinh(x),        None(),                                  None())               \
  ROW(Acosh,        std::acosh(x),        None(),                                  None())               \
  ROW(Atanh,        std::atanh(x),        None(),                                  None())               \
  ROW(Exp,          std::exp(x),          None(),                                  __expf(x))            \
  ROW(Expm1,        std::expm1(x),        None(),                                  None())               \
  ROW(Log,          std::log(x),          None(),                                  __logf(x))            \
  ROW(Log2,         std::log2(x),         None(),                                  __log2f(x))           \
  ROW(Log10,        std::log10(x),        None(),                                  __log10f(x))          \
  ROW(Log1p,        std::log1p(x),        None(),                                  None())               \
  ROW(Sqrt,         std::sqrt(x),         None(),                                  None())               \
  ROW(Erf,          std::erf(x),          None(),                                  None())               \
  ROW(Erfc,         std::erfc(x),         None(),                                  None())               \
  ROW(Gamma,        std::tgamma(x),       None(),                                  None())               \
  ROW(Lgamma,       LogGamma(x),          None(),                                  None())               \
  ROW(Abs,          std::fabs(x),         Magnitude(x),                            None())               \
  ROW(Ceil,         std::ceil(x),         x,                                       None())               \
  ROW(Floor,        std::floor(x),        x,                                       None())               \
  ROW(Trunc,        std::trunc(x),        x,                                       None())               \
  ROW(Degrees,      x * T(180 / Pi),      None(),                                  None())               \
  ROW(Radians,      x * T(Pi / 180),      None(),                                  None())               \
  ROW(Negate,       -x,                   0 - Bits(x),                             None())               \
  ROW(Square,       x * x,                Bits(x) * Bits(x),                       None())               \
  ROW(IsNan,        bool(std::isnan(x)),  false,                                   None())               \
  ROW(IsInf,        bool(std::isinf(x)),  false,                                   None())               \
  ROW(IsFinite,     bool(std::isfinite(x)), true,                                  None())               \
  ROW(Modf,         Fraction(x),          0,                                       None())

#define GPUDISTANCE_BINARY_FUNCTIONS(ROW)                                                                \
  ROW(Add,          x + y,                Bits(x) + Bits(y),                       None())               \
  ROW(Subtract,     x - y,                Bits(x) - Bits(y),                       None())               \
  ROW(Multiply,     x * y,                Bits(x) * Bits(y),                       None())               \
  ROW(Divide,       x / y,                Quotient(x, y),                          __fdividef(x, y))     \
  ROW(Minimum,      Lesser(x, y),         Min(x, y),                               None())               \
  ROW(Maximum,      -Lesser(-x, -y),      Max(x, y),                               None())               \
  ROW(Pow,          std::pow(x, y),       Power(x, y),                             __powf(x, y))         \
  ROW(Atan2,        std::atan2(x, y),     None(),                                  None())               \
  ROW(Hypot,        std::hypot(x, y),     None(),                                  None())               \
  ROW(Copysign,     std::copysign(x, y),  NegatedIf(IsNegative(y), Magnitude(x)),  None())               \
  ROW(Fmod,         math::Fmod(x, y),     math::Fmod(x, y),                        None())               \
  ROW(Modulo,       math::Modulo(x, y),   math::Modulo(x, y),                      None())               \
  ROW(Remainder,    std::remainder(x, y), NearestRest(x, y),                       None())               \
  ROW(Equal,        x == y,               x == y,                                  None())               \
  ROW(NotEqual,     x != y,               x != y,                                  None())               \
  ROW(Less,         x < y,                x < y,                                   None())               \
  ROW(LessEqual,    x <= y,               x <= y,                                  None())               \
  ROW(Greater,      x > y,                x > y,                                   None())               \
  ROW(GreaterEqual, x >= y,               x >= y,                                  None())

/** A cast loads a pixel, applies one of these functions, and stores the result in the output's type. */
#define GPUDISTANCE_CAST_FUNCTIONS(ROW)                                                                  \
  ROW(Identity,     x,                    x,                                       None())               \
  ROW(Round,        std::rint(x),         x,                                       None())
// clang-format on

namespace gpudistance::math
{
constexpr double Pi = 3.14159265358979323846;

/** Stands in the table where a function has no integer form or no fast form. */
struct None
{
};

#define GPUDISTANCE_ENUMERATOR(name, real, integer, fast) name,
enum class Function : std::uint8_t
{
  GPUDISTANCE_CAST_FUNCTIONS(GPUDISTANCE_ENUMERATOR)
  GPUDISTANCE_UNARY_FUNCTIONS(GPUDISTANCE_ENUMERATOR) GPUDISTANCE_BINARY_FUNCTIONS(GPUDISTANCE_ENUMERATOR)
};
#undef GPUDISTANCE_ENUMERATOR

constexpr int
Arity(Function function)
{
  return function < Function::Add ? 1 : 2;
}

#define GPUDISTANCE_FORM(where, form, value)                         \
  template <typename T>                                              \
  where static auto form([[maybe_unused]] T x, [[maybe_unused]] T y) \
  {                                                                  \
    return value;                                                    \
  }
#ifdef __CUDACC__
#  define GPUDISTANCE_FAST_FORM(value) GPUDISTANCE_FORM(__device__, Fast, value)
#else
#  define GPUDISTANCE_FAST_FORM(value)
#endif
#define GPUDISTANCE_DEFINITION(name, real, integer, fast)         \
  struct name                                                     \
  {                                                               \
    static constexpr const char * Name = #name;                   \
    GPUDISTANCE_FORM(GPUDISTANCE_SHARED_INLINE, Real, real)       \
    GPUDISTANCE_FORM(GPUDISTANCE_SHARED_INLINE, Integer, integer) \
    GPUDISTANCE_FAST_FORM(fast)                                   \
  };
/** Holds one struct for each row of the table. */
namespace row
{
GPUDISTANCE_CAST_FUNCTIONS(GPUDISTANCE_DEFINITION)
GPUDISTANCE_UNARY_FUNCTIONS(GPUDISTANCE_DEFINITION)
GPUDISTANCE_BINARY_FUNCTIONS(GPUDISTANCE_DEFINITION)
} // namespace row
#undef GPUDISTANCE_DEFINITION
#undef GPUDISTANCE_FAST_FORM
#undef GPUDISTANCE_FORM

template <typename TRow>
constexpr bool HasIntegerForm = !std::is_same_v<decltype(TRow::Integer(std::int64_t{}, std::int64_t{})), None>;

/** Whether the function is a predicate, such as a comparison, whose result is 0 or 1. */
template <typename TRow>
constexpr bool IsTest = std::is_same_v<decltype(TRow::Real(0.0, 0.0)), bool>;

template <typename TRow, typename TWork>
constexpr bool WorksIn = !std::is_integral_v<TWork> || HasIntegerForm<TRow>;

template <typename TRow, typename TWork>
GPUDISTANCE_SHARED_INLINE TWork
Evaluate(TWork x, TWork y)
{
  if constexpr (std::is_integral_v<TWork>)
    return static_cast<TWork>(TRow::Integer(x, y));
  else
    return static_cast<TWork>(TRow::Real(x, y));
}

/** Calls `visit` with the function's row. A `VArity` of 1 or 2 leaves the other rows out. */
GPUDISTANCE_VISITOR
template <int VArity = 0, typename TVisit>
GPUDISTANCE_SHARED_INLINE void
VisitFunction(Function function, TVisit && visit)
{
#define GPUDISTANCE_CASE(name, real, integer, fast)               \
  case Function::name:                                            \
    if constexpr (VArity == 0 || VArity == Arity(Function::name)) \
      visit(row::name{});                                         \
    break;
  switch (function)
  {
    GPUDISTANCE_CAST_FUNCTIONS(GPUDISTANCE_CASE)
    GPUDISTANCE_UNARY_FUNCTIONS(GPUDISTANCE_CASE)
    GPUDISTANCE_BINARY_FUNCTIONS(GPUDISTANCE_CASE)
  }
#undef GPUDISTANCE_CASE
}
} // namespace gpudistance::math

#endif
