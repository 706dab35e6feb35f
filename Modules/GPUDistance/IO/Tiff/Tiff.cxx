#include "IO/Tiff/Tiff.h"

#include "Support/Errors.h"

#include <cstdarg>
#include <cstdio>
#include <tuple>
#include <utility>

namespace gpudistance::app
{
namespace
{
thread_local std::string messages;

void
CollectMessage(const char *, const char * format, va_list arguments)
{
  std::array<char, 256> line{};
  std::vsnprintf(line.data(), line.size(), format, arguments);
  messages.append(messages.empty() ? "" : "\n").append(line.data());
}

/** libtiff ignores the tags and pages that lie past the end of a file, so a cut-off stack would read as a shorter one.
 * It therefore reads through a stream, which stays in the failed state after any such read. */
TIFF *
OpenStream(const Path & path, const char * mode, std::ifstream & stream)
{
  static constexpr auto streamOf = [](thandle_t handle) -> auto &
  {
    return *static_cast<std::ifstream *>(handle);
  };
  const auto read = [](thandle_t handle, void * bytes, tmsize_t count) -> tmsize_t
  { return streamOf(handle).read(static_cast<char *>(bytes), count).gcount(); };
  const auto seek = [](thandle_t handle, toff_t offset, int from) -> toff_t
  {
    const auto origin = from == SEEK_SET ? std::ios::beg : from == SEEK_CUR ? std::ios::cur : std::ios::end;
    return streamOf(handle).seekg(static_cast<std::streamoff>(offset), origin).tellg();
  };
  // libtiff limits its allocations by the file's size. A failed stream would give -1, so ask the stream's buffer.
  const auto size = [](thandle_t handle) -> toff_t
  {
    std::filebuf & buffer = *streamOf(handle).rdbuf();
    const std::streampos position = buffer.pubseekoff(0, std::ios::cur), end = buffer.pubseekoff(0, std::ios::end);
    buffer.pubseekpos(position);
    return end;
  };
  const auto write = [](thandle_t, void *, tmsize_t) -> tmsize_t { return -1; };
  const auto close = [](thandle_t) { return 0; };
  stream.open(path, std::ios::binary);
  return TIFFClientOpen(path.string().c_str(), mode, &stream, read, write, seek, close, size, nullptr, nullptr);
}

TIFF *
OpenByName(const Path & path, const char * mode)
{
#ifdef _WIN32
  return TIFFOpenW(path.c_str(), mode); // TIFFOpen() would not take the name for UTF-8.
#else
  return TIFFOpen(path.c_str(), mode);
#endif
}
} // namespace

TiffFile::TiffFile(const Path & path, const char * mode)
{
  TIFFSetErrorHandler(CollectMessage);
  TIFFSetWarningHandler(CollectMessage);
  messages.clear();
  const bool reads = mode[0] == 'r';
  m_Tiff.reset(reads ? OpenStream(path, mode, m_Input) : OpenByName(path, mode));
  if (!m_Tiff && !reads)
    throw Failure(OneLine(messages));
  if (messages.rfind("Not a TIFF", 0) == 0)
    throw Failure("it does not start as a TIFF file does; give it the name of its real format");
  CheckPageWasRead(m_Tiff != nullptr);
}

bool
TiffFile::NextPage()
{
  if (TIFFLastDirectory(*this) != 0)
    return false;
  messages.clear();
  CheckPageWasRead(TIFFReadDirectory(*this) != 0);
  return true;
}

void
TiffFile::CheckPageWasRead(bool succeeded) const
{
  if (!m_Input)
    ThrowCutOff("a part of a page lies past the end of the file");
  if (!succeeded)
    ThrowDamaged(Message("a page cannot be read ({})", messages.substr(messages.rfind('\n') + 1)));
}

std::string
TiffFile::TakeMessages()
{
  return std::exchange(messages, {});
}

TiffLayout
TiffFile::GetLayout() const
{
  const TiffLayout usual;
  return { Get(TIFFTAG_IMAGEWIDTH, usual.width),    Get(TIFFTAG_IMAGELENGTH, usual.height),
           Get(TIFFTAG_BITSPERSAMPLE, usual.bits),  Get(TIFFTAG_SAMPLESPERPIXEL, usual.samples),
           Get(TIFFTAG_SAMPLEFORMAT, usual.format), Get(TIFFTAG_PHOTOMETRIC, usual.photometric) };
}

bool
TiffFile::IsPlanar() const
{
  return Get<std::uint16_t>(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_SEPARATE;
}

bool
TiffFile::IsWrittenBy(const char * software) const
{
  return std::string_view(Get(TIFFTAG_SOFTWARE, "")).rfind(software, 0) == 0;
}

bool
TiffLayout::operator!=(const TiffLayout & other) const
{
  return std::tie(width, height, bits, samples, format, photometric) !=
         std::tie(other.width, other.height, other.bits, other.samples, other.format, other.photometric);
}
} // namespace gpudistance::app
