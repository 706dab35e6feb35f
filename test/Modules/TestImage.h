#ifndef TestImage_h
#define TestImage_h

#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

namespace gpudistance::cli_test
{
using Numbers = std::vector<double>;

/** An image as a file holds it. It is read and written by ITK alone, so that the tests do not lean on our own code. */
struct TestImage
{
  std::vector<std::size_t> size;
  /** As ITK names it: `unsigned_char`, `float` and so on. */
  std::string type;
  std::string bytes;
  unsigned int components = 1;
  /** Empty for the default. */
  Numbers spacing{};
  Numbers origin{};
  std::vector<Numbers> axes{};

  template <typename T>
  [[nodiscard]] std::vector<T>
  Pixels() const
  {
    std::vector<T> pixels(bytes.size() / sizeof(T));
    std::memcpy(pixels.data(), bytes.data(), pixels.size() * sizeof(T));
    return pixels;
  }

  /** The pixels of any type. */
  [[nodiscard]] Numbers
  Values() const;
};

template <typename T>
std::string
ItkTypeName();

/** Without a size, one row. */
template <typename T = std::uint8_t>
TestImage
MakeImage(const std::vector<T> & pixels, const std::vector<std::size_t> & size = {})
{
  return { size.empty() ? std::vector<std::size_t>{ pixels.size(), 1 } : size,
           ItkTypeName<T>(),
           std::string(reinterpret_cast<const char *>(pixels.data()), pixels.size() * sizeof(T)) };
}

/** One-byte labels from 1 to 5 in about a tenth of the voxels, the same on every run. */
TestImage
ScatteredLabels(const std::vector<std::size_t> & size);

/** Between two voxels' centres, by their linear indices. */
double
DistanceBetween(const TestImage & image, std::size_t first, std::size_t second);

/** Each voxel's distance to the nearest one that is not 0, by trying them all. */
Numbers
BruteForceDistances(const TestImage & image);

void
Save(const TestImage & image, const std::string & path, bool compress = false);

TestImage
Load(const std::string & path);

std::string
LoadBytes(const std::string & path);

void
SaveBytes(const std::string & bytes, const std::string & path);
} // namespace gpudistance::cli_test

#endif
