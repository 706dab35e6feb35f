#include "Files/Nifti.h"
#include "Support/Text.h"

#include "vnl/vnl_det.h"

#include <algorithm>
#include <cmath>

// A header has three statements of its geometry: the spacings in pixdim, a rotation of those (the qform), and any
// affine matrix (the sform). They run right, anterior and superior, and ITK's space runs left, posterior and superior.

namespace gpudistance::app
{
namespace
{
/** How far an sform may be from a rotation of pixdim by rounding alone: that of three decimals, at 0.5 mm. */
constexpr double Rounding = 2e-3;

using Directions = std::array<Triple, 3>;

struct Transform
{
  /** From a voxel to the next, along each axis. */
  Directions steps = Geometry().axes;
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
  const double volume = vnl_det(transform.steps[0].data(), transform.steps[1].data(), transform.steps[2].data());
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

/** With steps of length 1. */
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

/** Sets directions that rounding has tilted at right angles again, moving all three alike. A real shear stays. */
void
Straighten(Directions & axes)
{
  for (unsigned int axis = 0; axis < 3; ++axis)
    if (std::abs(Dot(axes[axis], axes[(axis + 1) % 3])) > Rounding)
      return;
  // Newton's steps toward the nearest orthonormal matrix. Each squares the error.
  for (int step = 0; step < 3; ++step)
  {
    const Directions before = axes;
    for (unsigned int axis = 0; axis < 3; ++axis)
      for (unsigned int other = 0; other < 3; ++other)
      {
        const double error = Dot(before[axis], before[other]) - (axis == other ? 1 : 0);
        for (unsigned int component = 0; component < 3; ++component)
          axes[axis][component] -= error / 2 * before[other][component];
      }
  }
}

double
MillimetresInUnit(const nifti_1_header & header)
{
  const int unit = XYZT_TO_SPACE(header.xyzt_units);
  return unit == NIFTI_UNITS_METER ? 1000 : unit == NIFTI_UNITS_MICRON ? 0.001 : 1;
}

std::string
SpacingText(const Triple & spacing, unsigned int dimension, double unit)
{
  const std::string plane = Text(spacing[0] * unit, ',', spacing[1] * unit);
  return dimension == 2 ? plane : Text(plane, ',', spacing[2] * unit);
}

/** A 2-D image stays one where it lies in a plane of x and y. Any other is a volume of one slice. */
void
SettlePlane(Geometry & geometry)
{
  Directions & axes = geometry.axes;
  if (std::abs(axes[0][2]) > 1e-6 || std::abs(axes[1][2]) > 1e-6)
  {
    geometry.dimension = 3;
    return;
  }
  axes[0][2] = axes[1][2] = geometry.origin[2] = 0;
  axes[2] = { 0, 0, 1 };
  geometry.spacing[2] = 1;
}
} // namespace

void
PlaceAsNifti(Inspection & inspection, const nifti_1_header & header)
{
  Geometry & geometry = inspection.header.geometry;
  const double unit = MillimetresInUnit(header);
  const std::optional<Transform> sform = SformOf(header, geometry);
  const std::optional<Transform> qform = QformOf(header);
  Transform chosen = sform.value_or(qform.value_or(Transform()));
  Triple spacing{ std::abs(header.pixdim[1]), std::abs(header.pixdim[2]), std::abs(header.pixdim[3]) };
  if (sform)
  {
    Triple lengths{};
    bool differ = false;
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      lengths[axis] = Length(sform->steps[axis]);
      const bool isStated = std::isfinite(spacing[axis]) && spacing[axis] != 0;
      const bool agrees = std::abs(lengths[axis] - spacing[axis]) <= Rounding * std::max(lengths[axis], 0.5 / unit) &&
                          std::abs(lengths[axis] - spacing[axis]) <= 10 * Rounding * lengths[axis];
      if (!isStated || (!agrees && geometry.size[axis] == 1))
        spacing[axis] = lengths[axis];
      else
        differ = differ || !agrees;
    }
    if (differ)
    {
      // Beside a qform, such an sform is mostly a registration to a template. Alone, it is all that was set.
      inspection.spacingDoubt = Text("states two spacings, ",
                                     SpacingText(spacing, geometry.dimension, unit),
                                     " in pixdim and ",
                                     SpacingText(lengths, geometry.dimension, unit),
                                     " in its sform, and the ",
                                     qform ? "first" : "second",
                                     " was used");
      chosen = qform.value_or(*sform);
      spacing = qform ? spacing : lengths;
    }
  }
  else if (!qform && (header.sform_code > 0 || header.qform_code > 0))
  {
    inspection.remarks.emplace_back("has no valid sform or qform, so its place and orientation are unknown");
  }

  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    // As float32 again, so that it is the very spacing of the same file in millimetres.
    const double millimetres = unit == 1 ? spacing[axis] : static_cast<float>(WithoutFloatNoise(spacing[axis] * unit));
    SetAxis(inspection, axis, millimetres, chosen.steps[axis]);
    geometry.origin[axis] = chosen.origin[axis] * unit;
  }
  Straighten(geometry.axes);
  if (geometry.dimension == 2)
    SettlePlane(geometry);
}

void
PlaceNifti(nifti_1_header & header, const Geometry & geometry, const StoredGeometry & stored)
{
  if (const nifti_1_header * like = stored.nifti.get())
  {
    using Header = nifti_1_header;
    std::copy_n(like->pixdim, 4, header.pixdim);
    header.xyzt_units = XYZT_TO_SPACE(like->xyzt_units);
    header.qform_code = like->qform_code;
    header.sform_code = like->sform_code;
    for (const auto field : { &Header::quatern_b,
                              &Header::quatern_c,
                              &Header::quatern_d,
                              &Header::qoffset_x,
                              &Header::qoffset_y,
                              &Header::qoffset_z })
      header.*field = like->*field;
    for (const auto row : { &Header::srow_x, &Header::srow_y, &Header::srow_z })
      std::copy_n(like->*row, 4, header.*row);
    return;
  }

  mat44 matrix{};
  const std::array<float *, 3> rows{ header.srow_x, header.srow_y, header.srow_z };
  for (unsigned int row = 0; row < 3; ++row)
  {
    const auto inRas = [row](double lps) { return static_cast<float>(row < 2 ? 0 - lps : lps); };
    for (unsigned int axis = 0; axis < 3; ++axis)
      matrix.m[row][axis] = inRas(geometry.axes[axis][row] * geometry.spacing[axis]);
    matrix.m[row][3] = inRas(geometry.origin[row]);
    std::copy_n(matrix.m[row], 4, rows[row]);
    header.pixdim[row + 1] = static_cast<float>(geometry.spacing[row]);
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
  header.xyzt_units = NIFTI_UNITS_MM;
  header.qform_code = header.sform_code = NIFTI_XFORM_SCANNER_ANAT;
}
} // namespace gpudistance::app
