#include "TestImage.h"

#include "itkMetaImageIO.h"
#include "itkNiftiImageIO.h"
#include "itkNrrdImageIO.h"
#include "itkPNGImageIO.h"
#include "itkTIFFImageIO.h"

#include <random>

namespace gpudistance::cli_test
{
namespace
{
itk::ImageIOBase::Pointer
ImageIOFor(const std::string & path)
{
  const std::vector<itk::ImageIOBase::Pointer> all{ itk::NrrdImageIO::New(),
                                                    itk::NiftiImageIO::New(),
                                                    itk::MetaImageIO::New(),
                                                    itk::TIFFImageIO::New(),
                                                    itk::PNGImageIO::New() };
  for (const auto & io : all)
    if (io->CanWriteFile(path.c_str()))
    {
      io->SetFileName(path);
      return io;
    }
  throw std::invalid_argument("no format for " + path);
}

void
SelectAll(itk::ImageIOBase & io)
{
  itk::ImageIORegion region(io.GetNumberOfDimensions());
  for (unsigned int axis = 0; axis < io.GetNumberOfDimensions(); ++axis)
    region.SetSize(axis, io.GetDimensions(axis));
  io.SetIORegion(region);
}

template <typename... TPixels>
Numbers
ValuesAs(const TestImage & image)
{
  Numbers values;
  const auto take = [&](auto zero)
  {
    if (image.type == ItkTypeName<decltype(zero)>())
      for (const auto pixel : image.Pixels<decltype(zero)>())
        values.push_back(pixel);
  };
  (take(TPixels{}), ...);
  return values;
}
} // namespace

template <typename T>
std::string
ItkTypeName()
{
  return itk::ImageIOBase::GetComponentTypeAsString(itk::ImageIOBase::MapPixelType<T>::CType);
}

template std::string
ItkTypeName<std::uint8_t>();
template std::string
ItkTypeName<std::int8_t>();
template std::string
ItkTypeName<std::uint16_t>();
template std::string
ItkTypeName<std::int16_t>();
template std::string
ItkTypeName<std::uint32_t>();
template std::string
ItkTypeName<std::int32_t>();
template std::string
ItkTypeName<std::uint64_t>();
template std::string
ItkTypeName<std::int64_t>();
template std::string
ItkTypeName<float>();
template std::string
ItkTypeName<double>();

Numbers
TestImage::Values() const
{
  return ValuesAs<std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::int32_t, float, double>(*this);
}

TestImage
ScatteredLabels(const std::vector<std::size_t> & size)
{
  std::size_t count = 1;
  for (const std::size_t side : size)
    count *= side;
  std::mt19937 random(static_cast<unsigned int>(count));
  std::vector<std::uint8_t> pixels(count);
  for (std::uint8_t & pixel : pixels)
    pixel = static_cast<std::uint8_t>(random() % 10 == 0 ? 1 + random() % 5 : 0);
  return MakeImage(pixels, size);
}

double
DistanceBetween(const TestImage & image, std::size_t first, std::size_t second)
{
  double squared = 0;
  std::size_t stride = 1;
  for (std::size_t axis = 0; axis < image.size.size(); stride *= image.size[axis++])
  {
    const auto along = [&](std::size_t at) { return static_cast<double>(at / stride % image.size[axis]); };
    const double apart = (along(first) - along(second)) * (image.spacing.empty() ? 1 : image.spacing[axis]);
    squared += apart * apart;
  }
  return std::sqrt(squared);
}

Numbers
BruteForceDistances(const TestImage & image)
{
  const Numbers labels = image.Values();
  Numbers distances(labels.size(), std::numeric_limits<double>::infinity());
  for (std::size_t site = 0; site < labels.size(); ++site)
    for (std::size_t voxel = 0; labels[site] != 0 && voxel < labels.size(); ++voxel)
      distances[voxel] = std::min(distances[voxel], DistanceBetween(image, site, voxel));
  return distances;
}

void
Save(const TestImage & image, const std::string & path, bool compress)
{
  const auto io = ImageIOFor(path);
  const auto dimension = static_cast<unsigned int>(image.size.size());
  io->SetNumberOfDimensions(dimension);
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    io->SetDimensions(axis, image.size[axis]);
    io->SetSpacing(axis, image.spacing.empty() ? 1 : image.spacing[axis]);
    io->SetOrigin(axis, image.origin.empty() ? 0 : image.origin[axis]);
    io->SetDirection(axis, image.axes.empty() ? io->GetDefaultDirection(axis) : image.axes[axis]);
  }
  io->SetPixelType(image.components == 1 ? itk::IOPixelEnum::SCALAR : itk::IOPixelEnum::RGB);
  io->SetNumberOfComponents(image.components);
  io->SetComponentType(itk::ImageIOBase::GetComponentTypeFromString(image.type));
  io->SetUseCompression(compress);
  SelectAll(*io);
  io->Write(image.bytes.data());
}

TestImage
Load(const std::string & path)
{
  const auto io = ImageIOFor(path);
  io->ReadImageInformation();
  TestImage image{ {},
                   itk::ImageIOBase::GetComponentTypeAsString(io->GetComponentType()),
                   std::string(io->GetImageSizeInBytes(), '\0'),
                   io->GetNumberOfComponents() };
  for (unsigned int axis = 0; axis < io->GetNumberOfDimensions(); ++axis)
  {
    image.size.push_back(io->GetDimensions(axis));
    image.spacing.push_back(io->GetSpacing(axis));
    image.origin.push_back(io->GetOrigin(axis));
    image.axes.push_back(io->GetDirection(axis));
  }
  SelectAll(*io);
  io->Read(image.bytes.data());
  return image;
}

std::string
LoadBytes(const std::string & path)
{
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

void
SaveBytes(const std::string & bytes, const std::string & path)
{
  std::ofstream(path, std::ios::binary) << bytes;
}
} // namespace gpudistance::cli_test
