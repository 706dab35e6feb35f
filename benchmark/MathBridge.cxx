// Math, casts and scans on dense device arrays, as C functions for the benchmark's Python.
#include "Guarded.h"
#include "gpudistance/Pointwise.h"
#include "gpudistance/Scan.h"

#include <map>
#include <sstream>

using namespace gpudistance;

/** `data` is null for an operand that is a constant. Sizes have x first. */
struct Array
{
  void * data;
  int type;
  std::int64_t size[3];
  double constant;
};

namespace
{
View
ViewOf(const Array & array)
{
  View view(static_cast<float *>(array.data), { array.size, array.size + 3 }, Memory::Device);
  view.type = static_cast<PixelType>(array.type);
  return view;
}

template <typename TFunction, TFunction VLast>
TFunction
Named(const char * name)
{
  static const auto functions = []
  {
    std::map<std::string, TFunction> all;
    for (int number = 0; number <= static_cast<int>(VLast); ++number)
    {
      std::ostringstream text;
      text << static_cast<TFunction>(number);
      all[text.str()] = static_cast<TFunction>(number);
    }
    return all;
  }();
  return functions.at(name);
}
} // namespace

/** A function by its enumerator's name. `second` is null for a unary one. */
extern "C" const char *
ApplyFunction(const char * name, const Array * first, const Array * second, const Array * result, int fast)
{
  return Guarded(
    [&]
    {
      const MathOptions options{ fast != 0 };
      if (second == nullptr)
        Apply(Named<UnaryFunction, UnaryFunction::Modf>(name), ViewOf(*first), ViewOf(*result), { options, {} });
      else
        Apply(Named<BinaryFunction, BinaryFunction::GreaterEqual>(name),
              ViewOf(*first),
              second->data != nullptr ? Operand(ViewOf(*second)) : Operand(second->constant),
              ViewOf(*result),
              options);
    });
}

extern "C" const char *
ConvertArray(const Array * input, const Array * result)
{
  return Guarded([&] { Convert(ViewOf(*input), ViewOf(*result)); });
}

/** An `axis` of -1 flattens. */
extern "C" const char *
ScanArray(const Array * input, const Array * result, int axis)
{
  return Guarded(
    [&] {
      Scan(ViewOf(*input), ViewOf(*result), { axis < 0 ? ScanMode::Flattened : ScanMode::Axis, axis, false, {} });
    });
}
