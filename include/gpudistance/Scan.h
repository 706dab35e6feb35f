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
  Axis,
  /** One line through all the voxels, x first. */
  Flattened,
  /** Each axis in turn, which makes a summed-area table. */
  AllAxes
};

GPUDISTANCE_EXPORT std::ostream &
operator<<(std::ostream & stream, ScanMode mode);

struct ScanOptions
{
  ScanMode mode = ScanMode::Axis;
  int axis = 0;
  /** Leave each voxel out of its own sum. */
  bool exclusive = false;
  /** Each line's total, in the output's type. Its size is 1 along the axes that are scanned. */
  std::optional<View> totals;
};

/** Prefix sums, in the output's type: a 32- or 64-bit integer, which wraps, or float32 or float64, whose error is at
 * most 1e-5 of the sum of the magnitudes. One back end always gives the same bits. The output may be the input. */
GPUDISTANCE_EXPORT Report
Scan(const ConstView & input, const View & output, const ScanOptions & = {}, const Context & = {});
} // namespace gpudistance

#endif
