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
thread_local std::array<char, 256> complaint{};

void
Note(const char *, const char * format, va_list arguments)
{
  if (complaint[0] == '\0')
    std::vsnprintf(complaint.data(), complaint.size(), format, arguments);
}

TIFF *
Open(const Path & path, const char * mode)
{
  TIFFSetErrorHandler(Note);
  TIFFSetWarningHandler(Note);
  complaint[0] = '\0';
  return TIFFOpen(path.string().c_str(), mode);
}
} // namespace

TiffFile::TiffFile(const Path & path, const char * mode)
  : m_Tiff(Open(path, mode), TIFFClose)
{
  if (!m_Tiff && mode[0] == 'r')
    ThrowDamaged(TakeComplaint());
  if (!m_Tiff)
    throw Failure(TakeComplaint());
}

std::string
TiffFile::TakeComplaint()
{
  return std::exchange(complaint, {}).data();
}

bool
TiffLayout::operator!=(const TiffLayout & other) const
{
  return std::tie(width, height, bits, samples, format, photometric) !=
         std::tie(other.width, other.height, other.bits, other.samples, other.format, other.photometric);
}

TiffLayout
LayoutOf(const TiffFile & file)
{
  const TiffLayout usual;
  return { file.Get(TIFFTAG_IMAGEWIDTH, usual.width),    file.Get(TIFFTAG_IMAGELENGTH, usual.height),
           file.Get(TIFFTAG_BITSPERSAMPLE, usual.bits),  file.Get(TIFFTAG_SAMPLESPERPIXEL, usual.samples),
           file.Get(TIFFTAG_SAMPLEFORMAT, usual.format), file.Get(TIFFTAG_PHOTOMETRIC, usual.photometric) };
}

bool
IsPlanar(const TiffFile & file)
{
  return file.Get<std::uint16_t>(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_SEPARATE;
}

bool
IsWrittenBy(const TiffFile & file, const char * software)
{
  return std::string_view(file.Get(TIFFTAG_SOFTWARE, "")).rfind(software, 0) == 0;
}
} // namespace gpudistance::app
