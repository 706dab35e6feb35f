#ifndef gpudistance_app_CsvLine_h
#define gpudistance_app_CsvLine_h

#include "Compare/Case.h"

namespace gpudistance::app
{
/** Three fields, of which those beyond the image's axes are empty. */
inline std::string
AxisFields(const std::vector<double> & values)
{
  std::string text;
  for (std::size_t axis = 0; axis < AxisNames.size(); ++axis)
    text += (axis == 0 ? "" : ",") + (axis < values.size() ? RealText(values[axis]) : "");
  return text;
}

/** One line of a CSV file, with the name of each field's column. */
struct CsvLine
{
  void
  Add(const std::string & column, const std::string & field)
  {
    const char * const separator = header.empty() ? "" : ",";
    header += separator + column;
    fields += separator + field;
  }

  void
  Add(const std::vector<NamedFigure> & figures)
  {
    for (const auto & [name, value] : figures)
      Add(name, RealText(value));
  }

  /** Adds a place's index as the columns i, j and k, and its coordinates as x, y and z, each name after a prefix. */
  void
  AddPlace(const char * prefix, const std::vector<double> & index, const Frame & frame)
  {
    Add(Message("{0}i,{0}j,{0}k", prefix), index.empty() ? ",," : AxisFields(frame.IndexOf(index.data())));
    Add(Message("{0}x,{0}y,{0}z", prefix), index.empty() ? ",," : AxisFields(frame.PointOf(index.data())));
  }

  std::string header;
  std::string fields;
};
} // namespace gpudistance::app

#endif
