#include "IO/LabelTable.h"

#include "Support/Numbers.h"
#include "Support/Text.h"

#include "itksys/RegularExpression.hxx"

#include <sstream>

namespace gpudistance::app
{
std::optional<Triple>
ParseColour(const std::string & text)
{
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  Triple colour{};
  for (double & part : colour)
    if (!(stream >> part) || part < 0 || part > 1)
      return std::nullopt;
  return colour;
}

std::string
ColourText(const Triple & colour)
{
  return Message("{} {} {}", colour[0], colour[1], colour[2]);
}

LabelTable
LabelTableIn(const Fields & fields)
{
  itksys::RegularExpression form("^Label(-?[0-9]+)_Name$");
  LabelTable table;
  for (const auto & [key, name] : fields)
    if (const auto number = form.find(key) ? ParseInteger<std::int64_t>(form.match(1)) : std::nullopt;
        number && !Trim(name).empty())
    {
      const auto colour = fields.find(Message("Label{}_Color", *number));
      table[*number] = { Trim(name), colour == fields.end() ? std::nullopt : ParseColour(colour->second) };
    }
  return table;
}

Fields
FieldsOf(const LabelTable & table)
{
  Fields fields;
  for (const auto & [number, label] : table)
  {
    fields[Message("Label{}_Name", number)] = label.name;
    if (label.colour)
      fields[Message("Label{}_Color", number)] = ColourText(*label.colour);
  }
  return fields;
}
} // namespace gpudistance::app
