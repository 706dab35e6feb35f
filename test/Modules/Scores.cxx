#include "Scores.h"

#include <algorithm>
#include <regex>
#include <sstream>

namespace gpudistance::cli_test
{
TestImage
Bar(std::size_t last, std::uint8_t label)
{
  std::vector<std::uint8_t> pixels(24 * 3);
  std::fill_n(pixels.begin() + 24 + 1, last, label);
  return MakeImage(pixels, { 24, 3 });
}

void
SaveSegments(const TestImage & image, const std::map<int, std::string> & names, const std::string & path)
{
  std::ostringstream keys;
  int segment = 0;
  for (const auto & [label, name] : names)
  {
    keys << "Segment" << segment << "_LabelValue:=" << label << "\nSegment" << segment << "_Name:=" << name << '\n';
    ++segment;
  }
  Save(image, path);
  std::string bytes = LoadBytes(path);
  SaveBytes(bytes.insert(bytes.find("\n\n") + 1, keys.str()), path);
}

std::vector<Words>
SplitCsv(const std::string & text)
{
  std::vector<Words> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);)
  {
    Words & cells = lines.emplace_back();
    std::istringstream row(line);
    for (std::string cell; std::getline(row, cell, ',');)
      cells.push_back(cell);
  }
  return lines;
}

std::string
UpToUnit(const std::string & text)
{
  return std::regex_replace(text, std::regex(",(unit|mm),.*"), ",$1");
}

Numbers
FiguresIn(const Words & cells)
{
  Numbers figures;
  for (std::size_t left = 6; left > 1; --left)
    figures.push_back(std::stod(cells.at(cells.size() - left)));
  return figures;
}

Words
Column(const std::string & text, std::size_t column)
{
  const std::vector<Words> lines = SplitCsv(text);
  Words cells;
  for (std::size_t line = 1; line < lines.size(); ++line)
    cells.push_back(lines[line].at(column));
  return cells;
}
} // namespace gpudistance::cli_test
