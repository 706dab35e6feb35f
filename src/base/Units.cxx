#include "gpudistance/Units.h"
#include "base/Message.h"

#include <cmath>

namespace gpudistance
{
namespace
{
struct Unit
{
  const char * name;
  double millimetres;
  /** Both lists are in lower case, with a space on each side of every entry. A word may also take a plural `s`. */
  std::string_view symbols;
  std::string_view words;
};

// Unicode has two letters each for micro and for angstrom.
constexpr Unit Units[] = {
  { "pm", 1e-9, " pm ", " picometer picometre " },
  { "angstrom",
    1e-7,
    " a \xc3\x85 \xc3\xa5 \xe2\x84\xab ",
    " angstrom \xc3\xa5ngstr\xc3\xb6m \xc3\x85ngstr\xc3\xb6m " },
  { "nm", 1e-6, " nm ", " nanometer nanometre " },
  { "um", 1e-3, " um \xc2\xb5m \xce\xbcm ", " micron micrometer micrometre " },
  { "mm", 1, " mm ", " millimeter millimetre " },
  { "cm", 10, " cm ", " centimeter centimetre " },
  { "inch", 25.4, " in inch inches ", "" },
  { "m", 1000, " m ", " meter metre " },
};

bool
ListHas(std::string_view list, const std::string & word)
{
  return word.find(' ') == std::string::npos && list.find(' ' + word + ' ') != std::string_view::npos;
}
} // namespace

std::optional<double>
MillimetresIn(std::string_view unit)
{
  const std::string word = LowerCase(unit);
  const std::string singular = !word.empty() && word.back() == 's' ? word.substr(0, word.size() - 1) : word;
  for (const Unit & known : Units)
    if (ListHas(known.symbols, word) || ListHas(known.words, singular))
      return known.millimetres;
  return std::nullopt;
}

std::string
UnitName(double millimetres)
{
  for (const Unit & known : Units)
    if (std::abs(millimetres / known.millimetres - 1) < 1e-9)
      return known.name;
  return "";
}
} // namespace gpudistance
