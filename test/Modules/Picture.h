#ifndef Picture_h
#define Picture_h

#include "Support/Volume.h"
#include "TestImage.h"

#include <array>
#include <functional>

namespace gpudistance::cli_test
{
using Rgb = std::array<std::uint8_t, 3>;

struct Rectangle
{
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
};

/** A preview, as a viewer sees it. */
class Picture
{
public:
  explicit Picture(const TestImage & image);
  explicit Picture(const app::Volume & volume);

  [[nodiscard]] Rgb
  At(int x, int y) const;

  /** The insides of the frames around the slices, row by row. */
  [[nodiscard]] std::vector<Rectangle>
  Panels() const;

  /** The pixels across a panel's middle. */
  [[nodiscard]] std::vector<Rgb>
  MiddleRow(const Rectangle & panel) const;

  /** The smallest rectangle around a panel's pixels of one kind, from the panel's corner. Its width is 0 if there are
   * none. */
  [[nodiscard]] Rectangle
  Extent(const Rectangle & panel, const std::function<bool(const Rgb &)> & isWanted) const;

  /** Whether a text stands in this part of the picture, or anywhere in it. */
  [[nodiscard]] bool
  Says(const std::string & text, const Rectangle & part) const;
  [[nodiscard]] bool
  Says(const std::string & text) const;

  /** The letters of the patient's sides on the left, right, top and bottom of a panel. */
  [[nodiscard]] std::string
  SidesOf(const Rectangle & panel) const;

  std::vector<Rgb> pixels;
  int width;
  int height;
};
} // namespace gpudistance::cli_test

#endif
