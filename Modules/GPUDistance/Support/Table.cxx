#include "Support/Table.h"

#include "Support/Text.h"

#include <algorithm>
#include <cmath>

namespace gpudistance::app
{
namespace
{
/** Counts the characters of UTF-8 text. */
std::size_t
WidthOf(const std::string & text)
{
  const auto startsOne = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; };
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), startsOne));
}
} // namespace

std::string
Rounded(double value)
{
  return std::isfinite(value) ? Message("{:.6f}", value) : RealText(value);
}

std::string
Aligned(const std::vector<Cells> & lines)
{
  const Cells & header = lines.front();
  std::vector<std::size_t> widths(header.size());
  for (const Cells & cells : lines)
    for (std::size_t column = 0; column < cells.size(); ++column)
      widths[column] = std::max(widths[column], WidthOf(cells[column]));

  std::string text;
  for (const Cells & cells : lines)
    for (std::size_t column = 0; column < cells.size(); ++column)
    {
      const std::string room(widths[column] - WidthOf(cells[column]), ' ');
      const bool isText = header[column] == "case" || header[column] == "name" || header[column] == "worst_case";
      text += isText ? cells[column] + room : room + cells[column];
      text += column + 1 < cells.size() ? "  " : "\n";
    }
  return text;
}
} // namespace gpudistance::app
