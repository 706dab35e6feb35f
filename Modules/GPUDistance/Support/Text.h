#ifndef gpudistance_app_Text_h
#define gpudistance_app_Text_h

#include <sstream>
#include <string>

namespace gpudistance::app
{
/** The parts as a stream writes them, one after the other. A path comes in quotes. */
template <typename... TParts>
std::string
Text(const TParts &... parts)
{
  std::ostringstream stream;
  (stream << ... << parts);
  return stream.str();
}

/** A size in memory, such as `1.5 GiB`. */
std::string
BytesText(double bytes);

/** The cause that a message from ITK, or from a library under it, ends with: one line, without where it arose. */
std::string
CauseOf(const std::string & message);
} // namespace gpudistance::app

#endif
