#ifndef gpudistance_app_LabelNames_h
#define gpudistance_app_LabelNames_h

#include <cstdint>
#include <map>
#include <string>

namespace itk
{
class MetaDataDictionary;
}

namespace gpudistance::app
{
using LabelNames = std::map<std::int64_t, std::string>;

/** The names of the segments in the header of a 3D Slicer segmentation with one layer. Empty for other headers. */
LabelNames
SegmentNames(const itk::MetaDataDictionary & header);
} // namespace gpudistance::app

#endif
