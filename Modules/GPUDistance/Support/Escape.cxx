#include "Support/Escape.h"

#include "Support/Text.h"

#include <array>
#include <cstdint>
#include <optional>

namespace gpudistance::app
{
namespace
{
struct Character
{
  std::string_view bytes;
  /** The Unicode code point. It is unset for a single byte that is not valid UTF-8. */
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

/** Whether it is a C0 or C1 control character, breaks a line, or changes the direction of writing. */
bool
IsControl(std::uint32_t code)
{
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::string
Shown(const Character & character)
{
  if (character.code && !IsControl(*character.code))
    return std::string(character.bytes);
  std::string spelled;
  for (const char byte : character.bytes)
    spelled += Message("\\x{:02x}", static_cast<unsigned char>(byte));
  return spelled;
}

/** Replaces each character of a text by what `convert` returns for it. */
template <typename TConvert>
std::string
Rewrite(std::string_view text, const TConvert & convert)
{
  std::string rewritten;
  while (!text.empty())
    rewritten += convert(TakeCharacter(text));
  return rewritten;
}
} // namespace

std::string
Printable(std::string_view text)
{
  return Rewrite(text, Shown);
}

std::string
CsvField(std::string_view text)
{
  const std::size_t start = text.find_first_not_of(" \n");
  const bool isFormula = start != std::string_view::npos && text.find_first_of("=+-@") == start;
  const bool needsQuotes = text.find_first_of(",;\"\n") != std::string_view::npos;
  const auto escape = [](const Character & one) {
    return one.bytes == "\n" ? "\n" : one.bytes == "\"" ? "\"\"" : Shown(one);
  };
  const std::string field = (isFormula || text.substr(0, 1) == "'" ? "'" : "") + Rewrite(text, escape);
  return needsQuotes ? '"' + field + '"' : field;
}

std::string
ValidUtf8(std::string_view text)
{
  return Rewrite(text, [](const Character & one) { return one.code ? std::string(one.bytes) : Shown(one); });
}

std::string
PrintableJson(std::string_view json)
{
  const auto escape = [](const Character & one)
  {
    return one.code && one.bytes != "\n" && IsControl(*one.code) ? Message("\\u{:04x}", *one.code)
                                                                 : std::string(one.bytes);
  };
  return Rewrite(json, escape);
}

std::u32string
CodePoints(std::string_view text)
{
  std::u32string codes;
  while (!text.empty())
    codes += static_cast<char32_t>(TakeCharacter(text).code.value_or(0xFFFD));
  return codes;
}
} // namespace gpudistance::app
