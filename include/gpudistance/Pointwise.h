#ifndef gpudistance_Pointwise_h
#define gpudistance_Pointwise_h

#include "gpudistance/Context.h"
#include "gpudistance/Error.h"
#include "gpudistance/Value.h"
#include "gpudistance/View.h"

/** \file
 * Math and casts, voxel by voxel.
 *
 * If the operands and the output are all integers, a result wraps around on overflow, division truncates, and division
 * by 0 gives 0. Otherwise a function is computed in floating point, and an integer output gets the result truncated and
 * saturated. The manual's page on math has the exact rules for the types, and the rounding errors.
 *
 * All the views of a call have the same size, and may have any strides. An output may be the same view as an input, but
 * must not overlap an input in any other way. */

namespace gpudistance
{
// clang-format off
/** The functions of one argument that Apply() computes. */
enum class UnaryFunction : std::uint8_t
{
  Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh,
  Exp, Expm1, Log, Log2, Log10, Log1p, Sqrt, Erf, Erfc, Gamma, Lgamma,
  Abs, Ceil, Floor, Trunc, Degrees, Radians, Negate, Square,
  IsNan, IsInf, IsFinite,
  /** The fractional part. UnaryOptions::integralPart can receive the integral part. */
  Modf
};

/** The functions of two arguments that Apply() computes. */
enum class BinaryFunction : std::uint8_t
{
  Add, Subtract, Multiply, Divide, Minimum, Maximum, Pow, Atan2, Hypot, Copysign,
  /** The remainder of a division. Fmod has the dividend's sign as in C, Modulo has the divisor's sign as in Python, and
   * Remainder is the one nearest to 0. */
  Fmod, Modulo, Remainder,
  Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual
};
// clang-format on

/** Writes the enumerator's name. */
GPUDISTANCE_EXPORT std::ostream &
operator<<(std::ostream & stream, UnaryFunction function);
GPUDISTANCE_EXPORT std::ostream &
operator<<(std::ostream & stream, BinaryFunction function);

/** The options of Apply() for a function of two arguments. */
struct MathOptions
{
  /** Whether to use the GPU's approximate instructions, for the functions that have them, when computing in float32. */
  bool fastMath = false;
};

/** The options of Apply() for a function of one argument. */
struct UnaryOptions : MathOptions
{
  /** Receives the integral part from Modf, if this view is set. It must not be the input. */
  std::optional<View> integralPart;
};

/** The options of Convert(). */
struct ConvertOptions
{
  /** Whether a cast from a float to an integer rounds to nearest, with ties to even, instead of truncating. */
  bool roundToNearest = false;
};

/** An image or a constant. */
using Operand = std::variant<ConstView, Value>;

/** Applies a function of one argument to every voxel.
 *
 * \code
 * float pixels[] = { 1, 4, 9 };
 * const View image(pixels, { 3 });
 * Apply(UnaryFunction::Sqrt, image, image); // pixels is 1 2 3
 * \endcode
 *
 * \param function The function to apply.
 * \param input An image of any real type.
 * \param output Receives the results. Its type must be a float type if the function gives fractions for integers.
 * \param options Whether to use fast math, and the second output of Modf.
 * \param context Where and how the call runs.
 * \return The back end that ran, and the memory that it used. */
GPUDISTANCE_EXPORT Report
Apply(UnaryFunction function,
      const ConstView & input,
      const View & output,
      const UnaryOptions & options = {},
      const Context & context = {});

/** Applies a function of two arguments to every voxel.
 *
 * \code
 * const float map[] = { 0, 1.5, 3 };
 * std::uint8_t mask[3];
 * Apply(BinaryFunction::Less, ConstView(map, { 3 }), Value(2), View(mask, { 3 })); // mask is 1 1 0
 * \endcode
 *
 * \param function The function to apply. A comparison gives 0 or 1.
 * \param first,second The arguments, each an image of a real type or a constant. At least one must be an image.
 * \param output Receives the results.
 * \param options Whether to use fast math.
 * \param context Where and how the call runs.
 * \return The back end that ran, and the memory that it used. */
GPUDISTANCE_EXPORT Report
Apply(BinaryFunction function,
      const Operand & first,
      const Operand & second,
      const View & output,
      const MathOptions & options = {},
      const Context & context = {});

/** Casts an image to the output's pixel type. If the types are equal, the call copies the image, for example between
 * the host and a GPU.
 * \param input The image to cast. A complex image can only be copied.
 * \param output Receives the pixels. An integer output saturates, and gets 0 for NaN.
 * \param options How floats are rounded to integers.
 * \param context Where and how the call runs.
 * \return The back end that ran, and the memory that it used. */
GPUDISTANCE_EXPORT Report
Convert(const ConstView & input,
        const View & output,
        const ConvertOptions & options = {},
        const Context & context = {});
} // namespace gpudistance

#endif
