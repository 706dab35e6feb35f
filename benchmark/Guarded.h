#ifndef gpudistance_benchmark_Guarded_h
#define gpudistance_benchmark_Guarded_h

#include <exception>
#include <string>

/** Runs `work` for a C caller, who gets null or an error's text. */
template <typename TWork>
const char *
Guarded(const TWork & work)
{
  static std::string message;
  try
  {
    work();
    return nullptr;
  }
  catch (const std::exception & error)
  {
    message = error.what();
    return message.c_str();
  }
}

#endif
