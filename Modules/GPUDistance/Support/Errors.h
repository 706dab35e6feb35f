#ifndef gpudistance_app_Errors_h
#define gpudistance_app_Errors_h

#include "Support/Text.h"

#include <stdexcept>

namespace gpudistance::app
{
/** The work cannot be done. The text is one line for the user, and names the thing, its value and the way out. */
class Failure : public std::runtime_error
{
public:
  using std::runtime_error::runtime_error;

  /** Formats the text as Message() does. */
  template <typename TFirst, typename... TOthers>
  Failure(fmt::string_view format, const TFirst & first, const TOthers &... others)
    : std::runtime_error(Message(format, first, others...))
  {
  }
};

/** The program's arguments are wrong, whatever the files hold. */
class UsageError : public Failure
{
public:
  using Failure::Failure;
};
} // namespace gpudistance::app

#endif
