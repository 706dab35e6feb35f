#ifndef gpudistance_app_Volume_h
#define gpudistance_app_Volume_h

#include "gpudistance/PixelTypes.h"

#include <array>
#include <map>
#include <memory>
#include <string>

namespace gpudistance::app
{
using Triple = std::array<double, 3>;

double
Dot(const Triple & a, const Triple & b);

double
Length(const Triple & vector);

double
Determinant(const std::array<Triple, 3> & rows);

/** The unit vector at right angles to both. */
Triple
Normal(const Triple & a, const Triple & b);

constexpr std::array<char, 3> AxisNames{ 'x', 'y', 'z' };

/** Where an image's voxels lie. A 2-D image is held as one slice. */
struct Geometry
{
  unsigned int dimension = 3;
  std::array<std::size_t, 3> size{ 1, 1, 1 };
  Triple spacing{ 1, 1, 1 };
  Triple origin{};
  /** Each axis's direction. */
  std::array<Triple, 3> axes{ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };
  /** The millimetres in the unit of the spacing and the origin. 0 for a file that states no size, and so is in pixels.
   */
  double unit = 1;
  /** Why the patient's left, front and top are unknown, in words that follow the file's name. Empty if they are known.
   */
  std::string whyNoSides{};
};

/** An image whose pixel type is known only at run time. Copies share the pixels, and a header alone has none. */
struct Volume
{
  Geometry geometry;
  PixelType type = PixelType::UInt8;
  unsigned int components = 1;
  std::shared_ptr<void> pixels;
};

/** Texts in a header, by their keys. */
using Fields = std::map<std::string, std::string>;

/** Calls `function` with a zero of the C++ type that stores `type`. */
template <typename TFunction>
auto
WithPixelType(PixelType type, const TFunction & function)
{
  // No reader gives float16, so `function` need not compile for it.
  return VisitPixelType(type,
                        [&](auto zero)
                        {
                          using T = decltype(zero);
                          return function(std::conditional_t<std::is_same_v<T, Half>, double, T>{});
                        });
}

/** Such as `512 x 512 x 630`. */
std::string
SizeText(const Geometry & geometry);

std::size_t
VoxelCount(const Geometry & geometry);

/** The memory that the pixels take. It is a double so that no header can overflow it. */
double
PixelBytes(const Volume & volume);

/** Gives the volume pixels, without filling them. */
void
Allocate(Volume & volume);
} // namespace gpudistance::app

#endif
