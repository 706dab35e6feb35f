#include "Preview/Key.h"

#include "Preview/Font.h"
#include "Support/Text.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gpudistance::app
{
namespace
{
constexpr int SampleSide = 14;
constexpr int Indent = SampleSide + 5;
constexpr int Gap = 2 * CharacterWidth;
constexpr int LongestText = 36 * CharacterWidth;
constexpr std::size_t MostRows = 12;
constexpr std::size_t MostEntries = 48;

int
RoomFor(const KeyEntry & entry)
{
  return Indent + WidthOf(entry.text) + Gap;
}

/** Keeps the heaviest entries, in their order. */
std::vector<KeyEntry>
Heaviest(const std::vector<KeyEntry> & entries, std::size_t count)
{
  std::vector<std::size_t> places(entries.size());
  std::iota(places.begin(), places.end(), 0);
  const auto isHeavier = [&](std::size_t a, std::size_t b) { return entries[a].weight > entries[b].weight; };
  std::stable_sort(places.begin(), places.end(), isHeavier);
  places.resize(count);
  std::sort(places.begin(), places.end());
  std::vector<KeyEntry> kept(count);
  std::transform(places.begin(), places.end(), kept.begin(), [&](std::size_t place) { return entries[place]; });
  return kept;
}

void
DrawSample(Canvas & canvas, int left, int top, const KeyEntry & entry)
{
  constexpr double middle = (SampleSide - 1) / 2.0;
  canvas.Fill(left, top, SampleSide, SampleSide, Night);
  for (int y = 0; y < SampleSide; ++y)
    for (int x = 0; x < SampleSide; ++x)
      if (entry.look == KeyEntry::Look::Ring)
      {
        const double off = std::abs(std::hypot(x - middle, y - middle) - (middle - 2));
        canvas.Paint(left + x, top + y, entry.colour, std::clamp(1.2 - off, 0.0, 1.0));
      }
      else if (entry.look == KeyEntry::Look::Filled || IsOnHatching(x, y))
        canvas.Paint(left + x, top + y, entry.colour);
}
} // namespace

bool
IsOnHatching(int x, int y)
{
  return (x + y) % 6 == 0;
}

Key::Key(std::vector<KeyEntry> entries, int width)
  : m_Entries(std::move(entries))
{
  std::int64_t inOneLine = -Gap;
  for (KeyEntry & entry : m_Entries)
  {
    entry.text = Shortened(entry.text, LongestText);
    inOneLine += RoomFor(entry);
    m_ColumnWidth = std::max(m_ColumnWidth, RoomFor(entry));
  }
  if (inOneLine <= width)
  {
    m_ColumnWidth = 0;
    return;
  }
  const auto columns = static_cast<std::size_t>(std::max((width + Gap) / m_ColumnWidth, 1));
  if (const std::size_t most = columns * std::clamp<std::size_t>(MostEntries / columns, 1, MostRows);
      m_Entries.size() > most)
  {
    m_LeftOut = m_Entries.size() - most;
    m_Entries = Heaviest(m_Entries, most);
  }
  m_Rows = static_cast<int>((m_Entries.size() + columns - 1) / columns);
}

int
Key::GetHeight() const
{
  return (m_Rows + (m_LeftOut > 0 ? 1 : 0)) * LineHeight;
}

void
Key::Draw(Canvas & canvas, int left, int top) const
{
  int x = left;
  int row = 0;
  for (const KeyEntry & entry : m_Entries)
  {
    DrawSample(canvas, x, top + row * LineHeight, entry);
    PaintText(canvas, x + Indent, top + row * LineHeight, entry.text);
    row = (row + 1) % m_Rows;
    if (row == 0)
      x += m_ColumnWidth > 0 ? m_ColumnWidth : RoomFor(entry);
  }
  if (m_LeftOut > 0)
    PaintText(canvas, left, top + m_Rows * LineHeight, Message("and {} more", m_LeftOut));
}
} // namespace gpudistance::app
