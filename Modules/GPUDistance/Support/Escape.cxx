#include "Support/Escape.h"

#include "Support/Text.h"

#include <array>
#include <cstdint>
#include <iomanip>
#include <optional>

namespace gpudistance::app
{
namespace
{
struct Character
{
  std::string_view bytes;
  /** Unset for one byte that is not UTF-8. */
  std::optional<std::uint32_t> code;
};

/** Takes the first character off a text that is not empty. */
Character
TakeCharacter(std::string_view & text)
{
  const auto byte = [&](std::size_t at) -> std::uint32_t
  { return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U; };
  const std::uint32_t first = byte(0);
  const std::size_t length = first < 0xC0 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
  bool isValid = first < 0x80 || (first >= 0xC0 && first < 0xF8);
  std::uint32_t code = length == 1 ? first : first & (0x7FU >> length);
  for (std::size_t at = 1; at < length; ++at)
  {
    isValid = isValid && (byte(at) & 0xC0U) == 0x80;
    code = code << 6U | (byte(at) & 0x3FU);
  }
  constexpr std::array<std::uint32_t, 4> leastCode{ 0, 0x80, 0x800, 0x10000 };
  const bool isSurrogate = code >= 0xD800 && code <= 0xDFFF;
  isValid = isValid && code >= leastCode[length - 1] && code <= 0x10FFFF && !isSurrogate;

  const std::string_view bytes = text.substr(0, isValid ? length : 1);
  text.remove_prefix(bytes.size());
  return { bytes, isValid ? std::make_optional(code) : std::nullopt };
}

/** The C0 and C1 controls, and the characters that break a line or turn the direction of writing. */
bool
IsControl(std::uint32_t code)
{
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::string
Hex(const char * prefix, int digits, std::uint32_t number)
{
  return Text(prefix, std::hex, std::setfill('0'), std::setw(digits), number);
}

std::string
Shown(const Character & character)
{
  if (character.code && !IsControl(*character.code))
    return std::string(character.bytes);
  std::string spelled;
  for (const char byte : character.bytes)
    spelled += Hex("\\x", 2, static_cast<unsigned char>(byte));
  return spelled;
}
} // namespace

std::string
Printable(std::string_view text)
{
  std::string line;
  while (!text.empty())
    line += Shown(TakeCharacter(text));
  return line;
}

std::string
CsvField(std::string_view text)
{
  const std::size_t start = text.find_first_not_of(" \n");
  const bool isFormula = start != std::string_view::npos && text.find_first_of("=+-@") == start;
  const bool needsQuotes = text.find_first_of(",;\"\n") != std::string_view::npos;
  std::string field = isFormula ? "'" : "";
  while (!text.empty())
  {
    const Character character = TakeCharacter(text);
    field += character.bytes == "\n" ? "\n" : character.bytes == "\"" ? "\"\"" : Shown(character);
  }
  return needsQuotes ? '"' + field + '"' : field;
}

std::string
JsonString(std::string_view text)
{
  std::string json = "\"";
  while (!text.empty())
  {
    const Character character = TakeCharacter(text);
    if (!character.code || character.bytes == "\"" || character.bytes == "\\")
      json += '\\';
    json += character.code && IsControl(*character.code) ? Hex("\\u", 4, *character.code) : Shown(character);
  }
  return json + '"';
}
} // namespace gpudistance::app
