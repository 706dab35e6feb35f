#ifndef gpudistance_app_Key_h
#define gpudistance_app_Key_h

#include "Preview/Canvas.h"

#include <vector>

namespace gpudistance::app
{
/** A sample of a colour, and what that colour stands for. */
struct KeyEntry
{
  enum class Look : std::uint8_t
  {
    Filled,
    Hatched,
    Ring
  };

  std::string text;
  Colour colour{};
  Look look = Look::Filled;
  /** If not all entries fit, those of the greatest weight are kept. */
  std::size_t weight = 0;
};

/** Whether a pixel lies on the slanted lines that hatch an area. */
bool
IsOnHatching(int x, int y);

/** Lays entries out on one line if they fit, and otherwise in columns. It shortens long texts, and ends with a count of
 * the entries that a few lines cannot hold. */
class Key
{
public:
  Key(std::vector<KeyEntry> entries, int width);

  [[nodiscard]] int
  GetHeight() const;

  void
  Draw(Canvas & canvas, int left, int top) const;

private:
  std::vector<KeyEntry> m_Entries;
  std::size_t m_LeftOut = 0;
  /** The width of a column. It is 0 if the entries follow each other on one line. */
  int m_ColumnWidth = 0;
  int m_Rows = 1;
};
} // namespace gpudistance::app

#endif
