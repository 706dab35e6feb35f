#include "IO/Nrrd/NrrdHeader.h"

#include "Support/System.h"
#include "Support/Text.h"

#include "itksys/RegularExpression.hxx"

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace gpudistance::app
{
namespace
{
std::string
TakeError()
{
  const std::unique_ptr<char, void (*)(void *)> message(biffGetDone(NRRD), std::free);
  return CauseOf(message.get());
}

/** The lines that hold something, without what an editor may leave at their ends. */
std::string
Tidied(std::string text)
{
  std::replace(text.begin(), text.end(), '\r', '\n');
  std::string tidy;
  for (const std::string & line : Split(text, '\n'))
    if (const std::size_t last = line.find_last_not_of(" \t\x1a"); last != std::string::npos)
      tidy += line.substr(0, last + 1) + '\n';
  return tidy;
}
} // namespace

std::string
NrrdHeaderText(std::istream & file)
{
  std::string text;
  bool isLineEmpty = true;
  for (char character = 0; file.get(character);)
  {
    text += character;
    if (character == '\r' && file.peek() == '\n')
      continue;
    const bool endsLine = character == '\r' || character == '\n';
    if (endsLine && isLineEmpty)
      break;
    isLineEmpty = endsLine;
  }
  return text;
}

std::string
LoadNrrd(const Path & path, Nrrd & nrrd, NrrdIoState & state)
{
  std::ifstream file(path, std::ios::binary);
  const std::string text = NrrdHeaderText(file);
  const std::string tidy = Tidied(text);
  if (tidy == text || !itksys::RegularExpression("\ndata ?file: ").find(tidy))
    return nrrdLoad(&nrrd, path.string().c_str(), &state) == 0 ? "" : TakeError();

  // The library reads voxels only if it has the header from a file.
  const File copy(std::tmpfile());
  if (!copy || std::fwrite(tidy.data(), 1, tidy.size(), copy.get()) != tidy.size() ||
      std::fseek(copy.get(), 0, SEEK_SET) != 0)
    return "it needs tidying, and no temporary file can be written; end each line with a bare line feed";
  state.path = airStrdup(path.has_parent_path() ? path.parent_path().string().c_str() : ".");
  return nrrdRead(&nrrd, copy.get(), &state) == 0 ? "" : TakeError();
}
} // namespace gpudistance::app
