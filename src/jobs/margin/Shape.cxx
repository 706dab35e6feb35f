#include "jobs/margin/Shape.h"

namespace gpudistance
{
namespace
{
/** The contract's error for a transform in float32. */
constexpr double Float32Error = 1e-6;

/** A larger shape takes long to check, and nearly always has a step within that error of the margin. */
constexpr std::int64_t MostRowsToCheck = 1 << 16;
} // namespace

Shape::Shape(const MarginGroup & group)
  : m_HalvedAxes(group.isFromSurface ? 0b111 : 0)
  , m_HasEqualSteps(group.hasEqualSteps && !group.isFromSurface)
{
  const Domain & domain = group.spec.domain;
  for (std::size_t axis = 0; axis < domain.size.size(); ++axis)
    if (axis >= 3)
      m_IsWhole = m_IsWhole && !domain.measured[axis];
    else if (domain.measured[axis])
    {
      m_Weights[axis][0] = group.stepAfter[axis] * group.stepAfter[axis];
      m_Weights[axis][1] = group.stepBefore[axis] * group.stepBefore[axis];
      m_Size[axis] = static_cast<int>(domain.size[axis]);
    }
  for (int axis = 0; axis < 3; ++axis)
    m_Reach[axis] = { MostSteps(axis, -1, 0, 0), MostSteps(axis, 1, 0, 0) };
}

double
Shape::Cost(int dx, int dy, int dz) const
{
  const int steps[3] = { dx, dy, dz };
  double cost = 0, squares = 0, weight = 0, saving = 0;
  for (int axis = 0; axis < 3; ++axis)
  {
    const double own = m_Weights[axis][steps[axis] > 0 ? 1 : 0], square = 1.0 * steps[axis] * steps[axis];
    cost += own * square;
    squares += square;
    weight = Max(weight, own);
    if ((m_HalvedAxes >> axis & 1) != 0)
      saving = Max(saving, own * (std::abs(steps[axis]) - 0.25));
  }
  // With equal steps, the cost has the transform's own rounding, so that both methods agree.
  return m_HasEqualSteps ? static_cast<float>(squares) * static_cast<float>(weight) : cost - saving;
}

bool
Shape::Holds(int dx, int dy, int dz) const
{
  return std::abs(dx) < m_Size[0] && std::abs(dy) < m_Size[1] && std::abs(dz) < m_Size[2] &&
         Cost(dx, dy, dz) <= HighestMarginCost;
}

int
Shape::MostSteps(int axis, int direction, int dy, int dz) const
{
  if (m_Size[axis] == 1)
    return 0;
  const auto holds = [&](int steps)
  {
    int step[3] = { 0, dy, dz };
    step[axis] = direction * steps;
    return Holds(step[0], step[1], step[2]);
  };
  // Rounding may leave the root a little short.
  const double root = std::sqrt((HighestMarginCost - Cost(0, dy, dz)) / m_Weights[axis][direction > 0 ? 1 : 0]);
  auto steps = static_cast<int>(Min<double>(m_Size[axis] - 1, root * (1 + Float32Error) + 1));
  while (!holds(steps))
    --steps;
  return steps;
}

std::vector<Shape>
Shape::Parts() const
{
  // Where the two sides of x differ, a half step along x and one across it may each give the longer run on one side.
  if (m_HalvedAxes == 0 || m_Weights[0][0] == m_Weights[0][1])
    return { *this };
  std::vector<Shape> parts(2, *this);
  parts[0].m_HalvedAxes = 0b001;
  parts[1].m_HalvedAxes = 0b110;
  return parts;
}

std::int64_t
Shape::RowsInBox() const
{
  return std::int64_t{ m_Reach[1].down + 1 + m_Reach[1].up } * (m_Reach[2].down + 1 + m_Reach[2].up);
}

std::vector<ShapeRow>
Shape::Rows() const
{
  const bool isSymmetric = m_Weights[0][0] == m_Weights[0][1];
  std::vector<ShapeRow> rows;
  rows.reserve(RowsInBox());
  for (int dz = -m_Reach[2].down; dz <= m_Reach[2].up; ++dz)
    for (int dy = -m_Reach[1].down; dy <= m_Reach[1].up; ++dy)
      if (Holds(0, dy, dz))
      {
        const int down = MostSteps(0, -1, dy, dz);
        rows.push_back({ dy, dz, { down, isSymmetric ? down : MostSteps(0, 1, dy, dz) } });
      }
  return rows;
}

bool
Shape::IsSafeInFloat32() const
{
  if (!m_IsWhole || RowsInBox() > MostRowsToCheck)
    return false;
  const auto isDoubtful = [&](int dx, int dy, int dz)
  { return std::abs(Cost(dx, dy, dz) - HighestMarginCost) <= Float32Error; };
  // Only symmetric shapes take the transform in float32, so one quadrant of the rows stands for all.
  for (int dz = 0; dz <= m_Reach[2].up + 1; ++dz)
    for (int dy = 0; dy <= m_Reach[1].up + 1; ++dy)
    {
      const int last = Holds(0, dy, dz) ? MostSteps(0, 1, dy, dz) : 0;
      if (isDoubtful(last, dy, dz) || isDoubtful(last + 1, dy, dz))
        return false;
    }
  return true;
}
} // namespace gpudistance
