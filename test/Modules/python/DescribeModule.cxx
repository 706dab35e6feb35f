// Gives a module's node its description, as 3D Slicer does when it finds a module. slicer_app.py compiles this. The
// slicer-core package has Slicer's libraries but no headers, so the few functions that are needed are declared here.
#include <string>

class ModuleDescription
{
public:
  void
  SetType(const std::string & type);

  void
  SetTarget(const std::string & target);
};

class ModuleDescriptionParser
{
public:
  int
  Parse(const std::string & xml, ModuleDescription & description);
};

class vtkMRMLCommandLineModuleNode
{
public:
  ModuleDescription &
  GetModuleDescription();
};

/** Returns 0 if Slicer's parser accepts the description. */
extern "C" int
DescribeModule(vtkMRMLCommandLineModuleNode * node, const char * xml, const char * program)
{
  ModuleDescription & description = node->GetModuleDescription();
  description.SetType("CommandLineModule");
  description.SetTarget(program);
  return ModuleDescriptionParser().Parse(xml, description);
}
