// The values that math and casts are tried on.
#ifndef gpudistance_test_Samples_h
#define gpudistance_test_Samples_h

#include "support/TestImage.h"

namespace gpudistance::test
{
using Samples = std::vector<Exact>;

/** Enough to fill two of a kernel's blocks, and to leave a tail. */
constexpr std::size_t SampleCount = 8192 + 37;

/** The type's zeros, ones, ties and extremes; for a float also its subnormals, infinities and NaN. */
Samples
SpecialValues(PixelType type);

/** Those, then the edges of every other type, then random values of every magnitude. */
Samples
ManyValues(PixelType type, Random & random);

/** Every pair of the special values, then random pairs. */
std::pair<Samples, Samples>
ManyPairs(PixelType type, Random & random);

/** A row of these values. With `scatter`, it has a stride or an offset. */
TestImage
Row(PixelType type, const Samples & values, Random * scatter = nullptr);
} // namespace gpudistance::test

#endif
