// The texts that lie in an image file or beside it. The input's first byte says which parser gets the rest. The images
// around the texts are those that seeds.py writes into the working folder.
#include "Commands/Shared/Margins.h"
#include "Compare/Dataset.h"
#include "Fuzzer.h"
#include "IO/Reader.h"

#include <iterator>

namespace gpudistance::app
{
namespace
{
/** Copies an image of seeds.py, and puts `text` into the room that is marked with `@`. Returns the copy's name. */
std::string
Filled(const std::string & name, std::string text)
{
  constexpr std::size_t room = 2048;
  std::ifstream file(name, std::ios::binary);
  std::string bytes(std::istreambuf_iterator<char>(file), {});
  text.resize(room);
  return SavedAs("filled-" + name, bytes.replace(bytes.find(std::string(room, '@')), room, text));
}

void
ReadImage(const std::string & name, bool withChannels)
{
  if (const Reader reader(name, withChannels); PixelBytes(reader.GetHeader()) <= MostPixelBytes)
    static_cast<void>(reader.Read());
}

void
Parse(const std::string & bytes)
{
  if (bytes.empty())
    return;
  const std::string text = bytes.substr(1);
  const bool isEven = text.size() % 2 == 0;
  switch (bytes[0])
  {
    case 'D':
    {
      const Dataset dataset = ReadDataset(SavedAs("dataset.json", text));
      for (const RegionChoice & region : dataset.regions)
        static_cast<void>(dataset.OwnLabelsOf(region));
      break;
    }
    case 'J':
      SavedAs("beside.json", text);
      ReadImage("beside.tif", isEven);
      break;
    case 'L':
      ReadImage(Filled("extended.nii", text), false);
      break;
    case 'M':
    {
      Settings settings;
      MarginOptions options;
      const std::string argument = text.substr(0, text.find('\0')); // No real argument holds a null character.
      ResolveTypedMargins(ParseMargins("--mm", argument), Reader("named.nrrd"), settings, options);
      break;
    }
    case 'P':
      ReadImage(Filled("page.tif", text), isEven);
      break;
    case 'R':
      ReadImage(Filled("planes.tif", text), isEven);
      break;
    default:
      ReadImage(Filled("stack.tif", text), isEven);
  }
}
} // namespace

GPUDISTANCE_FUZZ(Parse)
} // namespace gpudistance::app
