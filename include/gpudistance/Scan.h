#ifndef gpudistance_Scan_h
#define gpudistance_Scan_h

#include "gpudistance/Context.h"
#include "gpudistance/Error.h"
#include "gpudistance/View.h"

namespace gpudistance
{
/** The lines that a scan runs along. */
enum class ScanMode : std::uint8_t
{
  /** The lines along ScanOptions::axis. */
  Axis,
  /** One line through all the voxels, in the order of their linear index. */
  Flattened,
  /** Each axis in turn, which makes a summed-area table. */
  AllAxes
};

GPUDISTANCE_EXPORT std::ostream &
operator<<(std::ostream & stream, ScanMode mode);

/** The options of Scan(). */
struct ScanOptions
{
  /** Which lines are summed. */
  ScanMode mode = ScanMode::Axis;
  /** The axis to sum along if the mode is Axis. Axis 0 is x. */
  int axis = 0;
  /** Whether each voxel is left out of its own sum. */
  bool exclusive = false;
  /** Receives each line's total, if this view is set. It has the output's type, and size 1 along the scanned axes. */
  std::optional<View> totals;
};

/** Computes prefix sums. One back end always gives the same bits for the same call.
 *
 * \code
 * const std::uint8_t counts[] = { 1, 2, 3 };
 * std::int32_t sums[3];
 * Scan(ConstView(counts, { 3 }), View(sums, { 3 })); // sums is 1 3 6
 * \endcode
 *
 * \param input An image of any real type.
 * \param output Receives the sums, and may be the same view as the input. Its type is a 32- or 64-bit integer, whose
 *   sums wrap, or float32 or float64, whose error is at most 1e-5 of the sum of the magnitudes.
 * \param options The lines to sum along, and whether the sums are exclusive.
 * \param context Where and how the call runs.
 * \return The back end that ran, and the memory that it used. */
GPUDISTANCE_EXPORT Report
Scan(const ConstView & input, const View & output, const ScanOptions & options = {}, const Context & context = {});
} // namespace gpudistance

#endif
