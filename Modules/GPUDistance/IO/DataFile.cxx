// Chooses and checks the name of a detached header's data file. The user did not choose that name, so the file must
// never replace one that belongs to another image.

#include "IO/Reader.h"
#include "IO/Staging.h"
#include "Support/Errors.h"

#include "itksys/RegularExpression.hxx"

#include <algorithm>

namespace gpudistance::app
{
namespace
{
/** Whether `file` is one of the files of `image`. False if `image` cannot be read. */
bool
Uses(const Path & image, const Path & file)
{
  try
  {
    const std::vector<Path> files = Reader(image).GetFiles();
    std::error_code error;
    return std::any_of(files.begin(), files.end(), [&](const Path & own) { return equivalent(own, file, error); });
  }
  catch (const Failure &)
  {
    return false;
  }
}

/** Whether writing `file` along with `output` harms no other image. */
bool
IsFree(const Path & file, const Path & output)
{
  std::error_code error;
  if (!exists(file, error))
    return true;
  if (!Uses(output, file))
    return false;
  for (const auto & entry : std::filesystem::directory_iterator(absolute(FollowLinks(output)).parent_path(), error))
  {
    const Path & other = entry.path();
    const Format * format = FindFormat(other);
    const bool mayNameIt =
      format != nullptr && !format->companion.empty() &&
      (format->family != Family::Nifti || WithSuffix(other.filename(), "") == WithSuffix(output.filename(), ""));
    if (mayNameIt && !equivalent(other, output, error) && !equivalent(other, file, error) && Uses(other, file))
      return false;
  }
  return true;
}
} // namespace

std::vector<Path>
FreeFilesFor(const Path & path, bool compress)
{
  std::vector<Path> files = FilesWritten(path, compress);
  const Format & format = FormatOf(path);
  for (int number = 2; files.size() > 1 && !IsFree(files.front(), path); ++number)
  {
    if (format.family == Family::Nifti)
      throw Failure(
        "writing {} would destroy {}, which is not a part of that image alone; choose another name, or use .nii",
        path,
        files.front());
    files.front() =
      WithSuffix(FollowLinks(path), Message(".{}{}", number, compress ? format.compressedCompanion : format.companion));
  }
  return files;
}

void
CheckHeaderCanName(const Path & path)
{
  const Family family = FormatOf(path).family;
  if (family == Family::Nifti)
  {
    FreeFilesFor(path, false);
    return;
  }
  // These match what each library would take for a list, a pattern or an absolute path, or would drop from the line.
  itksys::RegularExpression special(family == Family::Nrrd ? "^(LIST|[ \t]|.:)|%[0-9]*d|[\r\n]"
                                                           : "^(LIST|[ \t=:~])|[\\\r\n]");
  const std::string name = path.filename().string();
  std::string part = special.find(name) ? special.match(0) : "";
  if (family == Family::Meta && path.string().find('%') != std::string::npos) // even in a folder's name
    part = "%";
  if (!part.empty())
    throw UsageError(
      "cannot write {}: {} gives {} in a data file's name a special meaning; choose another name, or use .nrrd or .mha",
      path,
      FamilyName(family),
      Path(part));
}
} // namespace gpudistance::app
