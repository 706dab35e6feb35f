#ifndef gpudistance_app_Description_h
#define gpudistance_app_Description_h

#include <string>
#include <vector>

/** \file
 * A module's XML is the one list of its parameters and their defaults, for 3D Slicer and for the module itself. */

namespace gpudistance::app
{
struct Parameter
{
  std::string name;
  std::string description;
  std::string defaultValue;
  bool isPositional = false;
  bool isSwitch = false;
};

/** The XML of the module that is linked. The build makes this from its file. */
extern const char * const ModuleXml;

/** What the first such element holds, or nothing. It is for our own XML, which has no comments or entities. */
std::string
ElementText(const std::string & xml, const std::string & tag);

/** Those that the module takes, in their order: not the values that it returns. A long flag is its parameter's name. */
std::vector<Parameter>
ParametersIn(const std::string & xml);
} // namespace gpudistance::app

#endif
