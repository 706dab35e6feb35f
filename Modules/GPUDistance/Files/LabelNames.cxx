#include "Files/LabelNames.h"

#include "itkMetaDataObject.h"
#include "itksys/RegularExpression.hxx"

#include <sstream>

namespace gpudistance::app
{
LabelNames
SegmentNames(const itk::MetaDataDictionary & header)
{
  LabelNames names;
  itksys::RegularExpression nameKey("^(Segment[0-9]+_)Name$");
  for (const std::string & key : header.GetKeys())
  {
    std::string name;
    if (!nameKey.find(key) || !itk::ExposeMetaData(header, key, name) || name.empty())
      continue;
    // Before segments could share a layer, each was a mask without this key.
    std::string value = "1";
    itk::ExposeMetaData(header, nameKey.match(1) + "LabelValue", value);
    if (std::int64_t label = 0; std::istringstream(value) >> label)
      names.emplace(label, name);
  }
  return names;
}
} // namespace gpudistance::app
