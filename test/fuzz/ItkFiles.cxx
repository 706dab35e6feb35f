// Our checks around ITK's readers of the formats that are only read. The input's first byte picks the format.
#include "Fuzzer.h"
#include "IO/Reader.h"

namespace gpudistance::app
{
namespace
{
void
Read(const std::string & bytes)
{
  constexpr std::array names{ "in.bmp", "in.gipl", "in.mgh", "in.mrc", "in.vtk" }; // As in seeds.py.
  if (bytes.empty())
    return;
  const Reader reader(SavedAs(names[static_cast<unsigned char>(bytes[0]) % names.size()], bytes.substr(1)));
  if (PixelBytes(reader.GetHeader()) <= MostPixelBytes)
    static_cast<void>(reader.Read());
}
} // namespace

GPUDISTANCE_FUZZ(Read)
} // namespace gpudistance::app
