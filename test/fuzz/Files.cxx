// The checks of every format's header and data, and the decoding of what passes them.
#include "IO/Reader.h"
#include "Fuzzer.h"

namespace gpudistance::app
{
namespace
{
std::string
NameFor(const std::string & bytes)
{
  switch (bytes.empty() ? 0 : bytes[0])
  {
    case 'N':
      return "in.nrrd";
    case 'O':
      return "in.mha";
    case 'I':
    case 'M':
      return "in.tif";
    case '\x89':
      return "in.png";
    case '\x1f':
      return "zipped.nii.gz";
    default:
      return "in.nii";
  }
}

void
Read(const std::string & bytes)
{
  constexpr double mostBytes = 4e6; // The programs too ask the header first whether the image fits.
  const Reader reader(SavedAs(NameFor(bytes), bytes), /*withChannels=*/bytes.size() % 2 == 0);
  if (PixelBytes(reader.GetHeader()) <= mostBytes)
    static_cast<void>(reader.Read());
}
} // namespace

GPUDISTANCE_FUZZ(Read)
} // namespace gpudistance::app
