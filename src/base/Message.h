// Helpers that build the text of errors and warnings.
#ifndef gpudistance_base_Message_h
#define gpudistance_base_Message_h

#include <locale>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace gpudistance
{
template <typename... TParts>
std::string
Message(const TParts &... parts)
{
  std::ostringstream text;
  text.exceptions(std::ios::badbit); // Or a lack of memory would only cut the text short.
  text.imbue(std::locale::classic());
  text.precision(12);
  (text << ... << parts);
  return text.str();
}

template <typename T>
std::string
Join(const std::vector<T> & parts, const char * between)
{
  std::string text;
  for (const T & part : parts)
    text += Message(text.empty() ? "" : between, part);
  return text;
}

/** Changes only the letters of ASCII. */
inline std::string
LowerCase(std::string_view text)
{
  std::string lower(text);
  for (char & letter : lower)
    letter = std::tolower(letter, std::locale::classic());
  return lower;
}

inline std::string
AxisName(std::size_t axis)
{
  return axis < 3 ? std::string(1, "xyz"[axis]) : Message("axis ", axis);
}

inline std::string
Mebibytes(std::size_t bytes)
{
  return Message((bytes + (1U << 20) - 1) >> 20, " MiB");
}
} // namespace gpudistance

#endif
