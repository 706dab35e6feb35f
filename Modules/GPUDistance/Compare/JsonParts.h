#ifndef gpudistance_app_JsonParts_h
#define gpudistance_app_JsonParts_h

#include "Compare/Case.h"
#include "Support/AsPixel.h"
#include "Support/Escape.h"

#include <nlohmann/json.hpp>

/** \file
 * What the reports in JSON share. */

namespace gpudistance::app
{
using Json = nlohmann::ordered_json;

/** Converts what JSON cannot hold, throughout a document. Numbers that are not finite become the strings that Python's
 * float() and JavaScript's Number() read, and invalid UTF-8 is spelled out. Whole numbers lose their decimal point. */
inline Json
Cleaned(const Json & json)
{
  if (json.is_string())
    return ValidUtf8(json.get<std::string>());
  if (json.is_number_float())
  {
    const auto value = json.get<double>();
    if (!std::isfinite(value))
      return std::isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity";
    const auto whole = AsPixel<std::int64_t>(value);
    return whole ? Json(*whole) : json;
  }
  Json cleaned = json;
  if (json.is_structured())
    for (Json & member : cleaned)
      member = Cleaned(member);
  return cleaned;
}

constexpr auto ToJson = [](const auto & value) { return Json(value); };

template <typename T>
Json
OrNull(const std::optional<T> & value)
{
  return value ? Json(*value) : Json();
}

/** Adds the figures to a JSON object. */
inline Json
WithFigures(Json object, const std::vector<NamedFigure> & figures)
{
  for (const auto & [name, value] : figures)
    object[name] = value;
  return object;
}

/** A place's index and its coordinates, or null if there is no place. */
inline Json
PlaceJson(const std::vector<double> & index, const Frame & frame)
{
  if (index.empty())
    return {};
  return { { "index", frame.IndexOf(index.data()) }, { "point", frame.PointOf(index.data()) } };
}

/** Writes a whole document. */
inline std::string
JsonText(const Json & json)
{
  return PrintableJson(Cleaned(json).dump(2)) + '\n';
}
} // namespace gpudistance::app

#endif
