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

/** The unit vector that is perpendicular to both vectors. */
Triple
Normal(const Triple & a, const Triple & b);

constexpr std::array<char, 3> AxisNames{ 'x', 'y', 'z' };

/** The size of an image, and where its voxels lie in space. A 2-D image is held as one slice. */
struct Geometry
{
  unsigned int dimension = 3;
  std::array<std::size_t, 3> size{ 1, 1, 1 };
  Triple spacing{ 1, 1, 1 };
  Triple origin{};
  /** Each axis's direction. */
  std::array<Triple, 3> axes{ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };
  /** The unit of the spacing and the origin, in millimetres. It is 0 if the file states no size and is in pixels. */
  double unit = 1;
  /** Why the patient's sides are unknown, worded to follow the file's name in a message. Empty if they are known. */
  std::string whyNoSides{};
};

/** An image whose pixel type is known only at run time. Copies share the pixels. A volume without pixels is
 * called a header. */
struct Volume
{
  Geometry geometry;
  PixelType type = PixelType::UInt8;
  unsigned int components = 1;
  std::shared_ptr<void> pixels;
};

/** The key-value pairs in a file's header. */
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

/** Expresses a vector in space as steps along the image's axes, by Cramer's rule. */
Triple
StepsAlong(const Geometry & image, const Triple & vector);

/** Writes an image's size, such as `512 x 512 x 630`. */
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
