#include "support/Samples.h"

#include <cmath>

namespace gpudistance::test
{
namespace
{
Exact
RandomValue(PixelType type, Random & random)
{
  const TypeFacts facts = FactsOf(type);
  const int least = facts.isInteger ? 0 : std::ilogb(facts.tiniest);
  // Half of them lie where the functions have their roots, poles and domains' ends.
  const auto exponent =
    Chance(random, 0.5) ? Between(random, 0, 6) : Between(random, least, std::ilogb(facts.highest) + 1);
  const Exact magnitude = std::ldexp(Exact(random()), static_cast<int>(exponent) - 64);
  return CastTo(type, facts.lowest < 0 && Chance(random, 0.5) ? -magnitude : magnitude);
}
} // namespace

Samples
SpecialValues(PixelType type)
{
  const TypeFacts facts = FactsOf(type);
  Samples magnitudes{ 0, 1, 2, 3, 6, 7, 10, 63, 100, facts.highest, facts.highest - 1 };
  if (!facts.isInteger)
    magnitudes.insert(magnitudes.end(),
                      { 0.5,
                        1.5,
                        2.5,
                        0.1L,
                        3.14159265358979324L,
                        facts.tiniest,
                        300 * facts.tiniest,
                        std::ldexp(facts.tiniest, facts.digits - 1),
                        std::numeric_limits<Exact>::infinity(),
                        std::numeric_limits<Exact>::quiet_NaN() });
  Samples values{ facts.lowest };
  for (const Exact magnitude : magnitudes)
    values.insert(values.end(), { CastTo(type, magnitude), CastTo(type, -magnitude) });
  return values;
}

Samples
ManyValues(PixelType type, Random & random)
{
  Samples values = SpecialValues(type);
  for (const PixelType other : RealTypes)
  {
    const TypeFacts facts = FactsOf(other);
    // Around the ends of its range, and just past a tie of its own, where rounding twice would go wrong.
    for (const Exact edge : { facts.lowest, facts.highest, std::ldexp(Exact(1), facts.digits) + 1 })
      for (const Exact step : { -1.0, -0.5, 0.0, 0x1p-20, 0.5, 1.0, 15.0, 16.0 })
        values.push_back(CastTo(type, edge + step));
    values.push_back(CastTo(type, 0x1p62L + std::ldexp(Exact(1), 62 - facts.digits) + 1));
  }
  while (values.size() < SampleCount)
    values.push_back(RandomValue(type, random));
  return values;
}

std::pair<Samples, Samples>
ManyPairs(PixelType type, Random & random)
{
  const Samples specials = SpecialValues(type);
  Samples first, second;
  for (const Exact value : specials)
  {
    first.insert(first.end(), specials.size(), value);
    second.insert(second.end(), specials.begin(), specials.end());
  }
  for (Samples * values : { &first, &second })
    while (values->size() < SampleCount)
      values->push_back(RandomValue(type, random));
  return { first, second };
}

TestImage
Row(PixelType type, const Samples & values, Random * scatter)
{
  TestImage row(type, { static_cast<std::int64_t>(values.size()) }, scatter);
  for (std::size_t k = 0; k < values.size(); ++k)
    row.SetExact(k, values[k]);
  return row;
}
} // namespace gpudistance::test
