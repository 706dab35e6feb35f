#ifndef gpudistance_app_PythonJson_h
#define gpudistance_app_PythonJson_h

#include "itksys/SystemTools.hxx"
#include <nlohmann/json.hpp>

namespace gpudistance::app
{
/** Parses JSON as Python writes it, which may hold NaN and Infinity. Those become 0. Bad text gives a discarded value.
 */
inline nlohmann::json
ParseJson(std::string text)
{
  for (const char * word : { "NaN", "Infinity" })
    itksys::SystemTools::ReplaceString(text, word, "0");
  return nlohmann::json::parse(text, nullptr, false);
}
} // namespace gpudistance::app

#endif
