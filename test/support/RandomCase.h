#ifndef gpudistance_test_RandomCase_h
#define gpudistance_test_RandomCase_h

#include "support/BruteForce.h"
#include "support/Route.h"

namespace gpudistance::test
{
/** A seeded image with seeded options, and the checks of each job on it against brute force. */
class RandomCase
{
public:
  /** A small image of 1 to 5 axes. */
  explicit RandomCase(std::uint64_t seed);

  /** If the case `isConfined`, its foreground or its background lies in a random box, and it is often clipped. */
  RandomCase(std::uint64_t seed, const Extents & size, bool isConfined = false);

  void
  CheckDistance(const Engine & engine);

  void
  CheckSigned(const Engine & engine, Boundary boundary);

  void
  CheckFeatures(const Engine & engine);

  void
  CheckAll(const Engine & engine);

private:
  using Sites = std::vector<std::int64_t>;

  void
  ChooseSpace();

  void
  ChooseForeground();

  void
  Confine();

  void
  ChoosePixels();

  TestImage
  MakeImage(PixelType type, const Extents & size);

  TestImage
  MakeDistanceImage(bool isSigned);

  [[nodiscard]] Mask
  SitesOf(Target target) const;

  /** `negative` is empty for an unsigned map. */
  void
  ExpectDistances(TestImage & output, const Sites & nearest, const Mask & negative) const;

  Random m_Random;
  std::string m_Description;
  Space m_Space;
  /** The one spacing of all the axes that matter, or 0. The space's weights are then 1. */
  double m_EqualSpacing = 0;
  Values m_Spacing;
  Mask m_Foreground;
  MapOptions m_Options;
  double m_Background = 0;
  TestImage m_Input{ PixelType::UInt8, {} };
};

/** How many cases a property test runs: `usual`, times GPUDISTANCE_TEST_EFFORT if that is set. */
int
CaseCount(int usual);
} // namespace gpudistance::test

#endif
