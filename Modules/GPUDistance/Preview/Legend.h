#ifndef gpudistance_app_Legend_h
#define gpudistance_app_Legend_h

#include "Preview/Canvas.h"

namespace gpudistance::app
{
constexpr Colour Ink{ 40, 44, 52 };

/** Gives values their colours, and draws the key to them. */
class Legend
{
public:
  /** The height of what Draw() draws. */
  static constexpr int Height = 40;

  Legend() = default;
  Legend(const Legend &) = delete;
  Legend &
  operator=(const Legend &) = delete;
  virtual ~Legend() = default;

  /** Each voxel that is shown is noted before any gets its colour. */
  virtual void
  Note(std::size_t voxel) = 0;

  [[nodiscard]] virtual Colour
  ColourOf(std::size_t voxel) const = 0;

  virtual void
  Draw(Canvas & canvas, int left, int top, int width) const = 0;
};

/** A scale from 0, which diverges where there are negative values. What is not finite is grey. */
std::unique_ptr<Legend>
MakeDistanceLegend(const Volume & distances);

/** One colour a label. */
std::unique_ptr<Legend>
MakeLabelLegend(const Volume & labels);
} // namespace gpudistance::app

#endif
