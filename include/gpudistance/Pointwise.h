#ifndef gpudistance_Pointwise_h
#define gpudistance_Pointwise_h

#include "gpudistance/Context.h"
#include "gpudistance/Error.h"
#include "gpudistance/Value.h"
#include "gpudistance/View.h"

/** \file
 * Math and casts, voxel by voxel. docs/math.md has the types that they work in, and their errors.
 *
 * All the views of a call have one size, and any strides. An output may be one of the inputs, but must not overlap
 * them otherwise. */

namespace gpudistance
{
// clang-format off
enum class UnaryFunction : std::uint8_t
{
  Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh,
  Exp, Expm1, Log, Log2, Log10, Log1p, Sqrt, Erf, Erfc, Gamma, Lgamma,
  Abs, Ceil, Floor, Trunc, Degrees, Radians, Negate, Square,
  IsNan, IsInf, IsFinite,
  /** The fraction, with the integral part as a second output. */
  Modf
};

enum class BinaryFunction : std::uint8_t
{
  Add, Subtract, Multiply, Divide, Minimum, Maximum, Pow, Atan2, Hypot, Copysign,
  /** What is left of a division: with the dividend's sign as in C, the divisor's as in Python, or nearest to 0. */
  Fmod, Modulo, Remainder,
  Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual
};
// clang-format on

/** Writes the enumerator's name. */
GPUDISTANCE_EXPORT std::ostream &
operator<<(std::ostream & stream, UnaryFunction function);
GPUDISTANCE_EXPORT std::ostream &
operator<<(std::ostream & stream, BinaryFunction function);

struct MathOptions
{
  /** Take the GPU's approximate instructions, where the function has them and works in float32. */
  bool fastMath = false;
};

struct UnaryOptions : MathOptions
{
  /** Modf's second output, if it is wanted. It must not be the input. */
  std::optional<View> integralPart;
};

struct ConvertOptions
{
  /** From a float to an integer: round to nearest, with ties to even, instead of truncating. */
  bool roundToNearest = false;
};

/** An image or a constant. */
using Operand = std::variant<ConstView, Value>;

GPUDISTANCE_EXPORT Report
Apply(UnaryFunction function,
      const ConstView & input,
      const View & output,
      const UnaryOptions & = {},
      const Context & = {});

GPUDISTANCE_EXPORT Report
Apply(BinaryFunction function,
      const Operand & first,
      const Operand & second,
      const View & output,
      const MathOptions & = {},
      const Context & = {});

/** Casts, or with equal types copies. An integer output saturates, and takes NaN as 0. */
GPUDISTANCE_EXPORT Report
Convert(const ConstView & input, const View & output, const ConvertOptions & = {}, const Context & = {});
} // namespace gpudistance

#endif
