// A margin's shape is the set of steps from a site to the voxels that it reaches. Along each row of x it is one run of
// voxels around dx = 0, and a run that lies nearer the middle holds all the runs that lie further out.
//
// A margin from the surface has such a shape too. The crossings of a voxel lie half a step from it, so its shape holds
// each step that is within the margin once it is shortened by a half along one axis. If the crossing on that side does
// not exist, since the neighbour has the same label, then another crossing lies on the way, and that is nearer still.
#ifndef gpudistance_jobs_margin_Shape_h
#define gpudistance_jobs_margin_Shape_h

#include "base/Atomic.h"
#include "jobs/margin/Groups.h"

namespace gpudistance
{
constexpr double HighestMarginCost = MarginSlack * MarginSlack;

/** The most steps towards lower and towards higher indices. */
struct Reach
{
  int down;
  int up;
};

struct ShapeRow
{
  int dy;
  int dz;
  Reach x;
};

/** The shape along an image's first three axes, without the steps that are too long to fit in the image. */
class Shape
{
public:
  explicit Shape(const MarginGroup & group);

  /** Whether the shape is the group's whole margin, which it is unless a further axis moves. */
  [[nodiscard]] bool
  IsWhole() const
  {
    return m_IsWhole;
  }

  [[nodiscard]] Reach
  Along(int axis) const
  {
    return m_Reach[axis];
  }

  /** Returns shapes whose union is this one, and whose runs are nested. */
  [[nodiscard]] std::vector<Shape>
  Parts() const;

  /** Returns the number of rows in the shape's bounding box. */
  [[nodiscard]] std::int64_t
  RowsInBox() const;

  [[nodiscard]] bool
  Holds(int dx, int dy, int dz) const;

  [[nodiscard]] std::vector<ShapeRow>
  Rows() const;

  /** Returns whether every step lies so far inside or outside the margin that float32 decides as double does. */
  [[nodiscard]] bool
  IsSafeInFloat32() const;

private:
  [[nodiscard]] double
  Cost(int dx, int dy, int dz) const;

  /** Returns the most steps along an axis in a `direction` of 1 or -1, from the middle of the row (dy, dz). */
  [[nodiscard]] int
  MostSteps(int axis, int direction, int dy, int dz) const;

  /** For each axis, the cost of one step down and of one step up. */
  double m_Weights[3][2]{};
  int m_Size[3]{ 1, 1, 1 };
  Reach m_Reach[3]{};
  /** One bit for each axis along which a step may be shortened by a half. */
  unsigned int m_HalvedAxes;
  bool m_IsWhole = true;
  bool m_HasEqualSteps;
};
} // namespace gpudistance

#endif
