#include "Slicer/TextOutput.h"

#include "IO/Staging.h"
#include "Support/Errors.h"
#include "Support/Text.h"

#include <fstream>

namespace gpudistance::app
{
void
CheckTextOutput(const Path & path)
{
  if (path.empty())
    return;
  if (FindFormat(FollowLinks(path)) != nullptr)
    throw UsageError(Text(path, " is the name of an image, and would get text; choose another"));
  Staging().Add({ path });
}

void
WriteText(const std::string & text, const Path & path)
{
  if (path.empty())
    return;
  Staging staging;
  std::ofstream file(staging.Add({ path }), std::ios::binary);
  file << text;
  file.close();
  if (!file)
    throw Failure(Text("cannot write ", path, "; free some space there, or choose another folder"));
  staging.Commit();
}
} // namespace gpudistance::app
