#include "Preview/Font.h"

#include "Support/Escape.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

namespace gpudistance::app
{
namespace
{
/** A character's pen strokes, with spaces between them. A stroke is a series of points, and a point is two digits, x
 * and y. x runs from 0 to 4. y is 0 at the top of a capital, 2 at the top of a small letter, 7 on the base line and 9
 * at the bottom of a descender. */
struct Glyph
{
  char32_t character;
  std::string_view strokes;
};

constexpr Glyph Glyphs[]{
  { U'0', "103041463717060110 2324" },
  { U'1', "022027 0747" },
  { U'2', "01103041420607 0747" },
  { U'3', "01103041423323 334446371706" },
  { U'4', "37300545" },
  { U'5', "400003334446371706" },
  { U'6', "302002061737464433130404" },
  { U'7', "00404117" },
  { U'8', "103041423313020110 1304061737464433" },
  { U'9', "1727454130100103143443" },
  { U'a', "12324347 44140506172746" },
  { U'b', "0007 0312324346371706" },
  { U'c', "4332120306173746" },
  { U'd', "4047 4332120306173746" },
  { U'e', "04444332120306174747" },
  { U'f', "40201117 0232" },
  { U'g', "42483919 4332120305163645" },
  { U'h', "0007 0312324347" },
  { U'i', "122227 1737 2020" },
  { U'j', "2232382919 3030" },
  { U'k', "0007 4205 2447" },
  { U'l', "1020263747" },
  { U'm', "0207 0312232527 23324347" },
  { U'n', "0207 0312324347" },
  { U'o', "123243463717060312" },
  { U'p', "0209 0312324346371706" },
  { U'q', "4249 4332120306173746" },
  { U'r', "0207 04223243" },
  { U's', "421203143546370707" },
  { U't', "10162747 0242" },
  { U'u', "0206173746 4247" },
  { U'v', "022742" },
  { U'w', "0217243742" },
  { U'x', "0247 4207" },
  { U'y', "0227 42271909" },
  { U'z', "02420747" },
  { U'A', "072047 1535" },
  { U'B', "00073746443303 0030414233" },
  { U'C', "4130100106173746" },
  { U'D', "00072745422000" },
  { U'E', "40000747 0333" },
  { U'F', "400007 0333" },
  { U'G', "41301001061737464424" },
  { U'H', "0007 4047 0343" },
  { U'I', "1030 2027 1737" },
  { U'J', "20404637170605" },
  { U'K', "0007 4004 1347" },
  { U'L', "000747" },
  { U'M', "0700244047" },
  { U'N', "07004740" },
  { U'O', "103041463717060110" },
  { U'P', "07003041433404" },
  { U'Q', "103041463717060110 2548" },
  { U'R', "07003041433404 2447" },
  { U'S', "413010010213334446371706" },
  { U'T', "0040 2027" },
  { U'U', "000617374640" },
  { U'V', "002740" },
  { U'W', "0017233740" },
  { U'X', "0047 4007" },
  { U'Y', "002440 2427" },
  { U'Z', "00400747" },
  { U'!', "2025 2727" },
  { U'"', "1012 3032" },
  { U'#', "1117 3137 0343 0545" },
  { U'$', "4212031434453606 2128" },
  { U'%', "4106 0010110100 3646473736" },
  { U'&', "4712112031320506172744" },
  { U'\'', "2022" },
  { U'(', "30121538" },
  { U')', "10323518" },
  { U'*', "2226 0345 0543" },
  { U'+', "0444 2226" },
  { U',', "262718" },
  { U'-', "0444" },
  { U'.', "2727 2626" },
  { U'/', "4007" },
  { U':', "2323 2626" },
  { U';', "2323 262718" },
  { U'<', "420446" },
  { U'=', "0343 0545" },
  { U'>', "024406" },
  { U'?', "01103041422425 2727" },
  { U'@', "4717060110304145252343" },
  { U'[', "30101838" },
  { U'\\', "0047" },
  { U']', "10303818" },
  { U'^', "022042" },
  { U'_', "0848" },
  { U'`', "1021" },
  { U'{', "30212314252738" },
  { U'|', "2028" },
  { U'}', "10212334252718" },
  { U'~', "04133544" },
  { U'ß', "0701103041322344463727" },
  { U'æ', "0212232627 2404061726 2444433223 263747" },
  { U'Æ', "072040 202747 1424 2343" },
  { U'ø', "123243463717060312 4108" },
  { U'Ø', "103041463717060110 4007" },
  { U'œ', "12232617060312 2444433223 263747" },
  { U'Œ', "401001061747 2027 2343" },
  { U'ł', "1020263747 1433" },
  { U'Ł', "101747 0432" },
  { U'đ', "4047 4332120306173746 2141" },
  { U'Đ', "00072745422000 0323" },
  { U'ı', "122227 1737" },
  { U'µ', "0209 06173746 4247" },
  { U'°', "1030321210" },
  { U'²', "102030311333" },
};

/** Stands for a character that the font lacks. */
constexpr std::string_view EmptyBox = "0040470700";

/** A mark above or below a letter, the characters that have it, and the letters that those are without it. */
struct Accent
{
  /** The mark as a character of its own, which follows its letter in some files' names. */
  char32_t combining;
  std::string_view strokes;
  std::u32string_view characters;
  std::string_view letters;
};

constexpr Accent Accents[]{
  { 0x0300, "1021", U"ÀÈÌÒÙàèìòù", "AEIOUaeiou" },
  { 0x0301, "3021", U"ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹź", "AEIOUYaeiouyCcLlNnRrSsZz" },
  { 0x0302, "112031", U"ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷ", "AEIOUaeiouCcGgHhJjSsWwYy" },
  { 0x0303, "01103140", U"ÃÑÕãñõĨĩŨũ", "ANOanoIiUu" },
  { 0x0304, "1131", U"ĀāĒēĪīŌōŪū", "AaEeIiOoUu" },
  { 0x0306, "10113130", U"ĂăĔĕĞğĬĭŎŏŬŭ", "AaEeGgIiOoUu" },
  { 0x0307, "2121", U"ĊċĖėĠġİŻż", "CcEeGgIZz" },
  { 0x0308, "1111 3131", U"ÄËÏÖÜäëïöüÿŸ", "AEIOUaeiouyY" },
  { 0x030A, "1120312211", U"ÅåŮů", "AaUu" },
  { 0x030B, "2011 4031", U"ŐőŰű", "OoUu" },
  { 0x030C, "102130", U"ČčĎďĚěĽľŇňŘřŠšŤťŽž", "CcDdEeLlNnRrSsTtZz" },
  { 0x0327, "272819", U"ÇçĢģĶķĻļŅņŖŗŞşŢţ", "CcGgKkLlNnRrSsTt" },
  { 0x0328, "372839", U"ĄąĘęĮįŲų", "AaEeIiUu" },
};

/** The size of a step in the font's grid, and half the pen's width, in pixels. */
constexpr double Step = 1.5;
constexpr double PenRadius = 0.65;

/** How many pixels an accent is raised above a small letter, and above a tall one. */
constexpr int SmallLift = 1;
constexpr int TallLift = 4;

/** How far a point, in pixels from the character's corner, is from its strokes. */
double
DistanceToStrokes(std::string_view strokes, double x, double y)
{
  double nearest = TextHeight;
  for (std::size_t at = 0; at + 3 < strokes.size(); at += strokes[at + 2] == ' ' ? 3 : 2)
  {
    if (strokes[at + 2] == ' ')
      continue;
    const double fromX = x - (strokes[at] - '0') * Step;
    const double fromY = y - (strokes[at + 1] - '0') * Step;
    const double alongX = (strokes[at + 2] - strokes[at]) * Step;
    const double alongY = (strokes[at + 3] - strokes[at + 1]) * Step;
    const double squared = alongX * alongX + alongY * alongY;
    const double share = squared > 0 ? std::clamp((fromX * alongX + fromY * alongY) / squared, 0.0, 1.0) : 0;
    nearest = std::min(nearest, std::hypot(fromX - share * alongX, fromY - share * alongY));
  }
  return nearest;
}

void
DrawStrokes(Canvas & canvas, int left, int top, std::string_view strokes, const Colour & ink)
{
  for (int y = 0; y < TextHeight; ++y)
    for (int x = 0; x < CharacterWidth; ++x)
    {
      const double distance = DistanceToStrokes(strokes, x - 1, y - 1);
      canvas.Paint(left + x, top + y, ink, std::clamp(PenRadius + 0.5 - distance, 0.0, 1.0));
    }
}

void
DrawCharacter(Canvas & canvas, int left, int top, char32_t character, const Colour & ink)
{
  for (const Accent & accent : Accents)
    if (const std::size_t at = accent.characters.find(character); at != std::u32string_view::npos)
    {
      const char letter = accent.letters[at];
      const bool isBelow = accent.strokes[1] == '7';
      const bool isTall = letter < 'a' || std::string_view("dhlt").find(letter) != std::string_view::npos;
      DrawStrokes(canvas, left, top - (isBelow ? 0 : isTall ? TallLift : SmallLift), accent.strokes, ink);
      character = letter == 'i' && !isBelow ? U'ı' : static_cast<char32_t>(letter);
      break;
    }
  const auto isIt = [&](const Glyph & glyph) { return glyph.character == character; };
  const Glyph * glyph = std::find_if(std::begin(Glyphs), std::end(Glyphs), isIt);
  if (character != U' ')
    DrawStrokes(canvas, left, top, glyph == std::end(Glyphs) ? EmptyBox : glyph->strokes, ink);
}

/** What takes one place in a line, and the byte of the text at which it starts. */
struct Cell
{
  char32_t character;
  std::size_t start;
};

/** Splits valid UTF-8 into cells. A letter and the combining mark after it share one. */
std::vector<Cell>
CellsOf(const std::string & text)
{
  std::vector<Cell> cells;
  std::size_t start = 0;
  for (const char32_t code : CodePoints(text))
  {
    const auto isIt = [&](const Accent & accent) { return accent.combining == code; };
    const Accent * accent = std::find_if(std::begin(Accents), std::end(Accents), isIt);
    const bool mayJoin = accent != std::end(Accents) && !cells.empty() && cells.back().character < 0x80;
    const std::size_t at =
      mayJoin ? accent->letters.find(static_cast<char>(cells.back().character)) : std::string::npos;
    if (at == std::string::npos)
      cells.push_back({ code, start });
    else
      cells.back().character = accent->characters[at];
    start += code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
  }
  return cells;
}
} // namespace

void
PaintText(Canvas & canvas, int left, int top, const std::string & text, const Colour & ink)
{
  for (const Cell & cell : CellsOf(Printable(text)))
  {
    DrawCharacter(canvas, left, top, cell.character, ink);
    left += CharacterWidth;
  }
}

int
WidthOf(const std::string & text)
{
  return CharacterWidth * static_cast<int>(CellsOf(Printable(text)).size());
}

std::string
Shortened(const std::string & text, int width)
{
  if (WidthOf(text) <= width)
    return text;
  const std::string whole = Printable(text);
  std::vector<Cell> cells = CellsOf(whole);
  cells.push_back({ 0, whole.size() });
  const auto kept = static_cast<std::size_t>(std::max(width / CharacterWidth - 3, 0));
  return whole.substr(0, cells[kept - kept / 2].start) + "..." + whole.substr(cells[cells.size() - 1 - kept / 2].start);
}
} // namespace gpudistance::app
