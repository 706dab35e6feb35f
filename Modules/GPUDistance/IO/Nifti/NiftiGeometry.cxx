// Converts between a NIfTI header and a Geometry. A header states its geometry three times: as the spacings in pixdim,
// as a rotation of those (the qform), and as any affine matrix (the sform). NIfTI's coordinates run right, anterior and
// superior (RAS), and ITK's run left, posterior and superior (LPS).

#include "IO/Nifti/Nifti.h"
#include "Support/Text.h"

#include "gpudistance/Margin.h"
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace gpudistance::app
{
namespace
{
/** How far rounding alone can take an sform from a rotation of pixdim: three decimals, at a spacing of 0.5 mm. */
constexpr double Rounding = 2e-3;

/** How far ITK allows two transforms to differ, or the axes of one to be from right angles. */
constexpr double ItkTolerance = 1e-4;

constexpr std::array<std::pair<int, double>, 3> NiftiUnits{
  { { NIFTI_UNITS_MM, 1 }, { NIFTI_UNITS_MICRON, 1e-3 }, { NIFTI_UNITS_METER, 1000 } }
};

using Axes = std::array<Triple, 3>;

struct Transform
{
  /** The vector from a voxel to the next along each axis, in LPS. */
  Axes steps = Geometry().axes;
  Triple origin{};
};

Transform
FromRows(const float * x, const float * y, const float * z)
{
  const auto column = [&](int at) { return Triple{ 0.0 - x[at], 0.0 - y[at], z[at] }; };
  return { { column(0), column(1), column(2) }, column(3) };
}

std::optional<Transform>
IfValid(const Transform & transform)
{
  const double volume = Determinant(transform.steps);
  if (std::isfinite(volume) && volume != 0 && std::isfinite(Length(transform.origin)))
    return transform;
  return std::nullopt;
}

std::optional<Transform>
SformOf(const nifti_1_header & header, const Geometry & geometry)
{
  if (header.sform_code <= 0)
    return std::nullopt;
  Transform sform = FromRows(header.srow_x, header.srow_y, header.srow_z);
  if (geometry.size[2] == 1 && Length(sform.steps[2]) == 0)
    sform.steps[2] = Normal(sform.steps[0], sform.steps[1]);
  return IfValid(sform);
}

/** The steps of the result have length 1, since the spacing is in pixdim. */
std::optional<Transform>
QformOf(const nifti_1_header & header)
{
  if (header.qform_code <= 0)
    return std::nullopt;
  const mat44 matrix = nifti_quatern_to_mat44(header.quatern_b,
                                              header.quatern_c,
                                              header.quatern_d,
                                              header.qoffset_x,
                                              header.qoffset_y,
                                              header.qoffset_z,
                                              1,
                                              1,
                                              1,
                                              header.pixdim[0]);
  return IfValid(FromRows(matrix.m[0], matrix.m[1], matrix.m[2]));
}

/** The largest cosine between two of the directions, which need not have length 1. */
double
ShearOf(const Axes & axes)
{
  double shear = 0;
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const Triple & next = axes[(axis + 1) % 3];
    shear = std::max(shear, std::abs(Dot(axes[axis], next)) / Length(axes[axis]) / Length(next));
  }
  return shear;
}

bool
AreAlike(const Transform & sform, const Transform & qform)
{
  for (unsigned int axis = 0; axis < 3; ++axis)
    for (unsigned int row = 0; row < 3; ++row)
      if (std::abs(sform.steps[axis][row] / Length(sform.steps[axis]) - qform.steps[axis][row]) > ItkTolerance ||
          std::abs(sform.origin[row] - qform.origin[row]) > ItkTolerance)
        return false;
  return true;
}

/** Whether ITK places the image by the sform, in a header that has both transforms. */
bool
ItkTakesSform(const nifti_1_header & header, const Transform & sform)
{
  return header.sform_code == NIFTI_XFORM_SCANNER_ANAT && ShearOf(sform.steps) <= ItkTolerance;
}

/** Restores the right angles between directions that rounding has tilted, moving all three alike. A real shear stays.
 */
void
Straighten(Axes & axes)
{
  if (ShearOf(axes) > Rounding)
    return;
  // Newton's method converges on the nearest orthonormal matrix. Each step squares the error.
  for (int step = 0; step < 3; ++step)
  {
    const Axes before = axes;
    for (unsigned int axis = 0; axis < 3; ++axis)
      for (unsigned int other = 0; other < 3; ++other)
      {
        const double error = Dot(before[axis], before[other]) - (axis == other ? 1 : 0);
        for (unsigned int component = 0; component < 3; ++component)
          axes[axis][component] -= error / 2 * before[other][component];
      }
  }
}

/** A 2-D image stays 2-D if it lies in a plane of x and y. Otherwise it becomes a volume of one slice. */
void
ChooseDimension(Geometry & geometry)
{
  Axes & axes = geometry.axes;
  if (std::abs(axes[0][2]) > 1e-6 || std::abs(axes[1][2]) > 1e-6)
  {
    geometry.dimension = 3;
    return;
  }
  axes[0][2] = axes[1][2] = geometry.origin[2] = 0;
  axes[2] = { 0, 0, 1 };
  geometry.spacing[2] = 1;
}

void
ApplyTransform(Inspection & inspection, const Transform & transform, const Triple & spacing)
{
  Geometry & geometry = inspection.header.geometry;
  for (unsigned int axis = 0; axis < 3; ++axis)
    SetAxis(inspection, axis, spacing[axis], transform.steps[axis]);
  geometry.origin = transform.origin;
  Straighten(geometry.axes);
  if (geometry.dimension == 2)
    ChooseDimension(geometry);
}

/** Whether the sform is sheared, and `gap` is the distance between the planes of its slices. For a tilted gantry, some
 * writers put that distance into pixdim, although the step from one slice to the next is longer. */
bool
IsGapBetweenTiltedSlices(double gap, const Transform & sform)
{
  const auto & [x, y, z] = sform.steps;
  return ShearOf(sform.steps) > Rounding && std::abs(std::abs(Dot(z, Normal(x, y))) - gap) <= Rounding * gap;
}

/** Fills in from the sform the spacings that pixdim lacks. Returns the sform's spacing if it contradicts pixdim. */
std::optional<Triple>
Reconcile(Triple & spacing, const Transform & sform, const Geometry & geometry)
{
  Triple lengths{};
  bool differ = false;
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    lengths[axis] = Length(sform.steps[axis]);
    const double gap = std::abs(lengths[axis] - spacing[axis]);
    const bool isStated = std::isfinite(spacing[axis]) && spacing[axis] != 0;
    const bool agrees =
      gap <= Rounding * std::max(lengths[axis], 0.5 / geometry.unit) && gap <= 10 * Rounding * lengths[axis];
    if (!isStated || (!agrees && geometry.size[axis] == 1))
      spacing[axis] = lengths[axis];
    else
      differ = differ || !agrees;
  }
  return differ ? std::optional(lengths) : std::nullopt;
}

Directions
DirectionsOf(const Transform & transform)
{
  Directions directions;
  for (const Triple & axis : transform.steps)
    directions.emplace_back(axis.begin(), axis.end());
  return directions;
}

/** Moves both transforms of a header from the first voxel of `from` to that of `to`, as after padding. */
void
MoveFirstVoxel(nifti_1_header & header, const Geometry & from, const Geometry & to)
{
  const Triple move{ to.origin[0] - from.origin[0], to.origin[1] - from.origin[1], to.origin[2] - from.origin[2] };
  const std::optional<Transform> qform = QformOf(header);
  const std::array<float *, 3> rows{ header.srow_x, header.srow_y, header.srow_z };
  const std::array<float *, 3> offsets{ &header.qoffset_x, &header.qoffset_y, &header.qoffset_z };
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const Triple across = Normal(from.axes[(axis + 1) % 3], from.axes[(axis + 2) % 3]);
    const double length = Dot(move, across) / Dot(from.axes[axis], across);
    const double voxels = length / from.spacing[axis];
    const float pixdim = std::abs(header.pixdim[axis + 1]);
    const double byQform = std::isnormal(pixdim) ? voxels * pixdim : length;
    for (unsigned int row = 0; row < 3; ++row)
    {
      rows[row][3] += static_cast<float>(rows[row][axis] * voxels);
      if (qform)
        *offsets[row] += static_cast<float>((row < 2 ? -byQform : byQform) * qform->steps[axis][row]);
    }
  }
}

void
StoreGeometry(nifti_1_header & header, const Geometry & geometry)
{
  // A unit that NIfTI has is kept. Smaller units become microns, and the others millimetres.
  const auto [code, unit] = NiftiUnits[geometry.unit >= 1000 ? 2 : geometry.unit <= 1e-3 ? 1 : 0];
  const double scale = geometry.unit == 0 ? 1 : geometry.unit / unit;
  header.xyzt_units = static_cast<char>(geometry.unit == 0 ? NIFTI_UNITS_UNKNOWN : code);
  for (unsigned int axis = 0; axis < 3; ++axis)
    header.pixdim[axis + 1] = static_cast<float>(geometry.spacing[axis] * scale);
  // A transform claims an orientation. An image without one gets a transform only if its origin or axes need it.
  if (const Geometry plain;
      !geometry.whyNoSides.empty() && geometry.origin == plain.origin && geometry.axes == plain.axes)
    return;

  mat44 matrix{};
  const std::array<float *, 3> rows{ header.srow_x, header.srow_y, header.srow_z };
  for (unsigned int row = 0; row < 3; ++row)
  {
    const auto inRas = [&](double lps) { return static_cast<float>(scale * (row < 2 ? 0 - lps : lps)); };
    for (unsigned int axis = 0; axis < 3; ++axis)
      matrix.m[row][axis] = inRas(geometry.axes[axis][row] * geometry.spacing[axis]);
    matrix.m[row][3] = inRas(geometry.origin[row]);
    std::copy_n(matrix.m[row], 4, rows[row]);
  }
  nifti_mat44_to_quatern(matrix,
                         &header.quatern_b,
                         &header.quatern_c,
                         &header.quatern_d,
                         &header.qoffset_x,
                         &header.qoffset_y,
                         &header.qoffset_z,
                         nullptr,
                         nullptr,
                         nullptr,
                         &header.pixdim[0]);
  header.qform_code = header.sform_code = NIFTI_XFORM_SCANNER_ANAT;
}
} // namespace

void
ReadNiftiGeometry(Inspection & inspection, const nifti_1_header & header)
{
  Geometry & geometry = inspection.header.geometry;
  for (const auto & [code, millimetres] : NiftiUnits)
    if (code == XYZT_TO_SPACE(header.xyzt_units))
      geometry.unit = millimetres;
  const std::optional<Transform> sform = SformOf(header, geometry);
  const std::optional<Transform> qform = QformOf(header);
  Triple spacing{ std::abs(header.pixdim[1]), std::abs(header.pixdim[2]), std::abs(header.pixdim[3]) };
  const double gap = spacing[2];
  const bool statesGap = sform && IsGapBetweenTiltedSlices(gap, *sform);
  if (statesGap)
    spacing[2] = Length(sform->steps[2]);
  const std::optional<Triple> otherSpacing = sform ? Reconcile(spacing, *sform, geometry) : std::nullopt;
  // Beside a qform, an sform with another spacing is usually a registration to a template, so pixdim is used. Without a
  // qform, the sform is all that the writer set.
  if (otherSpacing)
    inspection.spacingDoubt = Message("states two spacings, {:g} in pixdim and {:g} in its sform, and the {} was used",
                                      fmt::join(spacing.begin(), spacing.begin() + geometry.dimension, ","),
                                      fmt::join(otherSpacing->begin(), otherSpacing->begin() + geometry.dimension, ","),
                                      qform ? "first" : "second");
  if (!sform && !qform)
  {
    geometry.whyNoSides = "has no qform or sform to give its orientation";
    if (header.sform_code > 0 || header.qform_code > 0)
      inspection.warnings.emplace_back("has no valid sform or qform, so its place and orientation are unknown");
  }
  if (!sform || !qform || (!otherSpacing && AreAlike(*sform, *qform)))
    return ApplyTransform(inspection, sform.value_or(qform.value_or(Transform())), otherSpacing.value_or(spacing));

  // Choose as ITK does, but keep a sheared sform, as from a tilted gantry, since no qform can state a shear.
  const bool takesSform = ItkTakesSform(header, *sform) || (!otherSpacing && ShearOf(sform->steps) > Rounding);
  if (!AgreeOnSides(DirectionsOf(*sform), DirectionsOf(*qform)))
    geometry.whyNoSides = "has two orientations that disagree, a qform and an sform";
  Inspection other = inspection;
  const Triple qformSpacing{ spacing[0], spacing[1], statesGap ? gap : spacing[2] };
  ApplyTransform(inspection, takesSform ? *sform : *qform, takesSform ? spacing : qformSpacing);
  ApplyTransform(
    other, takesSform && !otherSpacing ? *qform : *sform, otherSpacing.value_or(takesSform ? qformSpacing : spacing));
  inspection.otherGeometry = other.header.geometry;
  inspection.isPlacedBySform = takesSform;
}

void
WriteNiftiGeometry(nifti_1_header & header, const Geometry & geometry, const StoredGeometry & stored)
{
  const Geometry & read = stored.geometry;
  const nifti_1_header * input = stored.nifti.get();
  const bool isMoved = geometry.origin != read.origin;
  if (input == nullptr || geometry.spacing != read.spacing || geometry.axes != read.axes ||
      geometry.unit != read.unit || (isMoved && input->qform_code <= 0 && input->sform_code <= 0))
    return StoreGeometry(header, geometry);
  std::copy_n(input->pixdim, 4, header.pixdim);
  header.xyzt_units = XYZT_TO_SPACE(input->xyzt_units);
  // The fields of both transforms are consecutive, from their codes to the last row of the sform.
  constexpr std::size_t begin = offsetof(nifti_1_header, qform_code);
  constexpr std::size_t end = offsetof(nifti_1_header, intent_name);
  std::copy_n(reinterpret_cast<const char *>(input) + begin, end - begin, reinterpret_cast<char *>(&header) + begin);
  if (isMoved)
    MoveFirstVoxel(header, read, geometry);
}
} // namespace gpudistance::app
