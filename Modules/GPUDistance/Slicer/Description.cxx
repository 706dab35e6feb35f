#include "Slicer/Description.h"

#include "Support/Text.h"

#include "itksys/RegularExpression.hxx"

namespace gpudistance::app
{
std::string
ElementText(const std::string & xml, const std::string & tag)
{
  itksys::RegularExpression element(Text('<', tag, ">([^<]*)<"));
  return element.find(xml) ? element.match(1) : "";
}

std::vector<Parameter>
ParametersIn(const std::string & xml)
{
  std::vector<Parameter> parameters;
  itksys::RegularExpression start("<([-a-z]+)[^<>]*>[ \r\n]*<name>");
  for (std::string rest = xml; start.find(rest); rest.erase(0, start.end()))
  {
    const std::string type = start.match(1);
    const std::string element = rest.substr(start.start(), rest.find("</" + type + '>', start.end()) - start.start());
    const bool isPositional = !ElementText(element, "index").empty();
    if (isPositional || !ElementText(element, "longflag").empty())
      parameters.push_back({ ElementText(element, "name"),
                             ElementText(element, "description"),
                             ElementText(element, "default"),
                             isPositional,
                             type == "boolean" });
  }
  return parameters;
}
} // namespace gpudistance::app
