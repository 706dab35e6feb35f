#ifndef gpudistance_app_Text_h
#define gpudistance_app_Text_h

#include <iomanip>
#include <sstream>
#include <string>
#include <vector>

namespace gpudistance::app
{
/** The parts as a stream writes them, one after the other, whatever the locale. A path comes in quotes. */
template <typename... TParts>
std::string
Text(const TParts &... parts)
{
  std::ostringstream text;
  text.imbue(std::locale::classic());
  (text << ... << parts);
  return text.str();
}

/** Without white space at its ends, such as the carriage return that a script from Windows leaves. */
std::string
Trim(std::string text);

/** The parts between the separators, also the empty ones. */
std::vector<std::string>
Split(const std::string & text, char separator);

/** Its lines, trimmed and with semicolons between them. */
std::string
OneLine(const std::string & text);

/** The shortest text that reads back as this number, whatever the locale; or `inf`, `-inf` or `nan`. */
std::string
RealText(double value);

/** A size in memory, such as `1.5 GiB`. */
std::string
BytesText(double bytes);

/** The cause that a message from ITK, or from a library under it, ends with: one line, without where it arose. */
std::string
CauseOf(const std::string & message);
} // namespace gpudistance::app

#endif
