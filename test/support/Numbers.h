// The pixel types as the tests know them, without any of the engine's own conversions.
#ifndef gpudistance_test_Numbers_h
#define gpudistance_test_Numbers_h

#include "gpudistance/View.h"

namespace gpudistance::test
{
/** Holds every value of every pixel type, where it has 64 digits or more. */
using Exact = long double;

#define GPUDISTANCE_SKIP_WITHOUT_EXACT()       \
  if (std::numeric_limits<Exact>::digits < 64) \
  GTEST_SKIP() << "the reference needs a long double of 64 digits"

extern const std::vector<PixelType> IntegerTypes;
extern const std::vector<PixelType> FloatTypes;
/** Both together. */
extern const std::vector<PixelType> RealTypes;

struct TypeFacts
{
  bool isInteger;
  int digits;
  Exact lowest;
  Exact highest;
  /** The least positive value. */
  Exact tiniest;
};

/** A complex type has those of its parts. */
TypeFacts
FactsOf(PixelType type);

std::size_t
Bytes(PixelType type);

/** The value of a float type that is nearest, with ties to even. */
Exact
RoundTo(PixelType type, Exact value);

/** What a cast must give. */
Exact
CastTo(PixelType type, Exact value, bool roundsToNearest = false);

Exact
Decode(PixelType type, const void * pixel);

/** An integer type must hold the value's integral part. */
void
Encode(PixelType type, Exact value, void * pixel);

/** Equal with equal signs, or both NaN. */
bool
AreSame(Exact a, Exact b);
} // namespace gpudistance::test

#endif
