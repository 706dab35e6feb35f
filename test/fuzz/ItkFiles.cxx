// Our checks around ITK's readers of the formats that are only read. The input's first byte picks the format.
#include "Fuzzer.h"
#include "IO/Reader.h"

namespace gpudistance::app
{
namespace
{
/** ITK refuses an MGH of any other type without closing the file, so the fuzzer would run out of open files. */
bool
HasKnownMghType(const std::string & file)
{
  constexpr std::size_t type = 20;
  return file.size() > type + 3 && file.compare(type, 3, std::string(3, '\0')) == 0 &&
         std::string_view("\0\1\3\4", 4).find(file[type + 3]) != std::string_view::npos;
}

void
Read(const std::string & bytes)
{
  constexpr std::array names{ "in.bmp", "in.gipl", "in.mgh", "in.mrc", "in.vtk" }; // As in seeds.py.
  if (bytes.empty())
    return;
  const std::string name = names[static_cast<unsigned char>(bytes[0]) % names.size()], file = bytes.substr(1);
  if (name == "in.mgh" && !HasKnownMghType(file))
    return;
  const Reader reader(SavedAs(name, file));
  if (PixelBytes(reader.GetHeader()) <= MostPixelBytes)
    static_cast<void>(reader.Read());
}
} // namespace

GPUDISTANCE_FUZZ(Read)
} // namespace gpudistance::app
