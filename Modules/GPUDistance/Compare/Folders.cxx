#include "Compare/Folders.h"

#include "Compare/Fold.h"
#include "IO/Reader.h"
#include "Support/Errors.h"

#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <map>
#include <set>

namespace gpudistance::app
{
namespace
{
/** A folder's images, by their cases' names. */
using Images = std::map<std::string, std::set<Path>>;

struct Listing
{
  Images images;
  /** The files in unknown formats, by the names of the cases that they may belong to. */
  std::map<std::string, Path> others;
  std::set<Path> subfolders;
};

bool
IsDataFile(const Path & file)
{
  return FormatOf(file).suffix.substr(0, 4) == ".img";
}

bool
IsHeader(const Path & file)
{
  return !FormatOf(file).companion.empty() && !IsDataFile(file);
}

/** Whether the file is one of the notes and tables that lie beside images, or a file that the system hides. */
bool
IsNeverACase(const Path & file)
{
  const std::string name = itksys::SystemTools::LowerCase(file.string());
  const std::set<Path> extensions{ ".json", ".txt", ".csv", ".md", ".log" };
  return extensions.count(Path(name).extension()) > 0 || name == "thumbs.db" || name == "desktop.ini";
}

/** The case of a file in an unknown format, such as `a` for `a.npz`, `a.seg.xz`, `a.mat.gz` or `a.nii.gz.bak`. */
std::string
OtherCaseName(const Path & file)
{
  const Path stem = (file.extension() == ".gz" ? file.stem() : file).stem();
  return CaseName(FindFormat(stem) != nullptr ? stem : Path(stem) += ".nrrd");
}

/** Removes a detached header's data files, which may have any names, from the files in unknown formats. */
void
ForgetDataFiles(const Path & folder, const Path & header, Listing & listing)
{
  try
  {
    for (const Path & file : Reader(folder / header, true).GetFiles())
      listing.others.erase(OtherCaseName(file.filename()));
  }
  catch (const Failure &) // NOLINT(bugprone-empty-catch): the header's own case reports this when it is read.
  {
  }
}

Listing
List(const Path & folder)
{
  Listing listing;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
  {
    const Path name = entry->path().filename();
    if (name.string().front() == '.')
      continue;
    if (std::error_code unknown; entry->is_directory(unknown))
      listing.subfolders.insert(folder / name);
    else if (FindFormat(name) != nullptr)
      listing.images[CaseName(name)].insert(name);
    else if (!IsNeverACase(name))
      listing.others.emplace(OtherCaseName(name), folder / name);
  }
  if (error)
    throw Failure("cannot read the folder {}: {}", folder, error.message());

  for (auto & [name, files] : listing.images)
    if (std::any_of(files.begin(), files.end(), IsHeader))
      for (auto file = files.begin(); file != files.end();)
        file = IsDataFile(*file) ? files.erase(file) : std::next(file);
  for (const auto & images : listing.images)
    listing.others.erase(images.first);
  for (const auto & images : listing.images)
    for (const Path & file : images.second)
      if (IsHeader(file) && !listing.others.empty())
        ForgetDataFiles(folder, file, listing);
  return listing;
}

bool
IsPreview(const Path & file)
{
  return file.filename().string().rfind("preview", 0) == 0 &&
         (FindFormat(file) == nullptr || FormatOf(file).family == Family::Png);
}

Path
FolderOfMasks(const Path & caseFolder)
{
  std::error_code error;
  return is_directory(caseFolder / "segmentations", error) ? caseFolder / "segmentations" : caseFolder;
}

/** Returns the label map of a case's folder that holds no other image but the scan. Any other path stays as it is. */
Path
LabelMapOr(const Path & side)
{
  if (std::error_code error; !is_directory(side, error))
    return side;
  try
  {
    std::vector<Path> images = MasksIn(side);
    const auto isScan = [](const Path & file) { return CaseName(file) == "imaging"; };
    images.erase(std::remove_if(images.begin(), images.end(), isScan), images.end());
    const std::string name = images.size() == 1 ? CaseName(images.front()) : "";
    return name == "segmentation" || name == "segmentations" ? images.front() : side;
  }
  catch (const Failure &) // The case reports this when it is opened.
  {
    return side;
  }
}

bool
HoldsMasks(const Path & folder)
{
  try
  {
    return !MasksIn(folder).empty();
  }
  catch (const Failure &)
  {
    return false;
  }
}

/** Returns the sub-folders that are cases, which they are if the other folder has that case. Where all cases are
 * sub-folders, one with masks that the other folder lacks is a case too, so that it cannot vanish from the scores. */
std::set<Path>
CaseFolders(const Listing & own, const Listing & other, const Path & otherFolder)
{
  std::set<Path> cases;
  for (const Path & folder : own.subfolders)
  {
    const std::string name = folder.filename().string();
    const Path partner = otherFolder / name;
    if (own.images.count(name) == 0 && (other.images.count(name) > 0 || (other.subfolders.count(partner) > 0 &&
                                                                         (HoldsMasks(folder) || HoldsMasks(partner)))))
      cases.insert(folder);
  }
  if (own.images.empty() && !cases.empty())
    for (const Path & folder : own.subfolders)
      if (cases.count(folder) == 0 && HoldsMasks(folder))
        cases.insert(folder);
  return cases;
}

/** Lists these sub-folders among the images. Throws if the folder then has no case. */
void
AddCases(Listing & listing, const Path & folder, const std::set<Path> & cases)
{
  for (const Path & subfolder : cases)
  {
    listing.images[subfolder.filename().string()].insert(subfolder.filename());
    listing.others.erase(subfolder.filename().string());
    listing.subfolders.erase(subfolder);
  }
  if (listing.images.empty())
    throw Failure(
      "there is no NRRD, NIfTI or other image that can be read in {}{}; name the folder that holds the images",
      folder,
      listing.subfolders.empty() ? "" : ", and none of its sub-folders has the name of a case in the other folder");
}

/** Whether an image or a sub-folder of one listing has the name of one in the other. */
bool
ShareAName(const Listing & one, const Listing & other)
{
  std::set<std::string> names;
  for (const auto & images : one.images)
    names.insert(images.first);
  for (const Path & folder : one.subfolders)
    names.insert(folder.filename().string());
  const auto isImage = [&](const auto & images) { return names.count(images.first) > 0; };
  const auto isFolder = [&](const Path & folder) { return names.count(folder.filename().string()) > 0; };
  return std::any_of(other.images.begin(), other.images.end(), isImage) ||
         std::any_of(other.subfolders.begin(), other.subfolders.end(), isFolder);
}

void
ForgetPreviews(Listing & listing)
{
  for (auto images = listing.images.begin(); images != listing.images.end();)
    images = IsPreview(*images->second.begin()) ? listing.images.erase(images) : std::next(images);
}

/** If the predictions are the validation of an nnU-Net fold, forgets the references of the fold's training cases. */
void
ForgetTrainingCases(Images & references, const Images & predictions, const Path & folder, const Reporter & reporter)
{
  std::set<std::string> fold;
  for (const Path & file : PredictionsOfFold(folder))
    fold.insert(CaseName(file));
  if (fold.empty())
    return;
  const std::size_t all = references.size();
  for (auto images = references.begin(); images != references.end();)
  {
    const bool isScored = fold.count(images->first) > 0 || predictions.count(images->first) > 0;
    images = isScored ? std::next(images) : references.erase(images);
  }
  if (references.size() < all)
    reporter.Warn("{} shows that nnU-Net validated this fold on {} of the {} references, so the others are left out",
                  folder / "summary.json",
                  references.size(),
                  all);
}

FailedCase
Unpaired(const std::string & name, const Path & file, const Path & otherFolder, bool isAmbiguous)
{
  if (!isAmbiguous)
    return { name, Message("{} has no partner in {}", file, otherFolder) };
  return {
    file.filename().string(),
    Message(
      "{} has no partner of its whole name in {}, which it needs since one folder has several images of that case",
      file,
      otherFolder)
  };
}
} // namespace

std::string
CaseName(const Path & file)
{
  const Path name = WithSuffix(file.filename(), "");
  return (itksys::SystemTools::LowerCase(name.extension().string()) == ".seg" ? name.stem() : name).string();
}

std::vector<Path>
MasksIn(const Path & caseFolder)
{
  const Path folder = FolderOfMasks(caseFolder);
  std::vector<Path> masks;
  for (const auto & [name, files] : List(folder).images)
    for (const Path & file : files)
      if (!IsPreview(file))
        masks.push_back(folder / file);
  return masks;
}

void
CheckMasksAreReadable(const Path & caseFolder)
{
  for (const auto & [name, file] : List(FolderOfMasks(caseFolder)).others)
    if (!IsPreview(file))
      throw Failure("{} is in no format that can be read; convert it or, if it is no mask, move it away", file);
}

Pairing
PairFolders(const Path & referenceFolder, const Path & predictionFolder, const Reporter & reporter)
{
  Path reference = referenceFolder;
  Path prediction = predictionFolder;
  Listing references = List(reference);
  Listing predictions = List(prediction);
  if (!ShareAName(references, predictions))
    for (auto [folder, listing] : { std::pair(&reference, &references), std::pair(&prediction, &predictions) })
      if (const Path masks = FolderOfMasks(*folder); masks != *folder)
      {
        *folder = masks;
        *listing = List(masks);
        ForgetPreviews(references);
        ForgetPreviews(predictions);
      }
  const std::set<Path> referenceCases = CaseFolders(references, predictions, prediction);
  const std::set<Path> predictionCases = CaseFolders(predictions, references, reference);
  AddCases(references, reference, referenceCases);
  AddCases(predictions, prediction, predictionCases);
  const std::string examples = Message("{} and {}",
                                       reference / *references.images.begin()->second.begin(),
                                       prediction / *predictions.images.begin()->second.begin());
  ForgetTrainingCases(references.images, predictions.images, prediction, reporter);
  std::map<std::string, Path> & unread = references.others;
  unread.merge(predictions.others);
  for (const auto & images : predictions.images)
    references.images.try_emplace(images.first);

  Pairing pairing;
  for (const auto & [name, files] : references.images)
  {
    if (unread.count(name) > 0)
      continue;
    std::set<Path> & others = predictions.images[name];
    if (files.size() == 1 && others.size() == 1)
    {
      pairing.cases.push_back(
        { name, LabelMapOr(reference / *files.begin()), LabelMapOr(prediction / *others.begin()) });
      continue;
    }
    const bool isAmbiguous = !files.empty() && !others.empty();
    for (const Path & file : files)
    {
      if (others.erase(file) != 0)
        pairing.cases.push_back({ file.string(), reference / file, prediction / file });
      else
        pairing.unpaired.push_back(Unpaired(name, reference / file, prediction, isAmbiguous));
    }
    for (const Path & file : others)
      pairing.unpaired.push_back(Unpaired(name, prediction / file, reference, isAmbiguous));
  }
  for (const auto & [name, file] : unread)
    pairing.unpaired.push_back(
      { name, Message("{} is in no format that can be read; convert it or, if it is no case, move it away", file) });
  if (pairing.cases.empty())
    throw Failure("no files of the two folders pair up; give a case's two files one name, unlike " + examples);
  for (const Listing * listing : { &references, &predictions })
    if (!listing->subfolders.empty())
      reporter.Warn("sub-folders that are no case of both folders, such as {}, are not searched",
                    *listing->subfolders.begin());
  return pairing;
}
} // namespace gpudistance::app
