#ifndef gpudistance_test_RandomJob_h
#define gpudistance_test_RandomJob_h

#include "support/SlantedLabels.h"

namespace gpudistance::test
{
/** A seeded call of the engine, whose results the contract fixes on both back ends, up to rounding. Consecutive seeds
 * take the engine's jobs in turn. */
class RandomJob
{
public:
  static constexpr int Kinds = 16;

  /** Gets the engine's call alone, without the making and moving of its images. */
  using Around = std::function<void(const std::function<void()> &)>;

  /** Without a `size` the image is small. */
  explicit RandomJob(std::uint64_t seed, const Extents & size = {});

  /** All can, but the last three kinds: scans, casts and math. */
  [[nodiscard]] bool
  CanStream() const
  {
    return m_Seed % Kinds < Kinds - 3;
  }

  /** All that the call writes. */
  [[nodiscard]] Values
  Run(const Engine & engine, const Around & around = std::mem_fn(&std::function<void()>::operator())) const;

  [[nodiscard]] testing::AssertionResult
  Agree(const Values & actual, const Values & expected) const;

private:
  using Views = std::vector<View>;

  template <typename TOptions>
  void
  UseMap(Report (*map)(const ConstView &, const View &, const TOptions &, const Context &), TOptions options);
  void
  UseFeatures();
  void
  UseMargin(Boundary boundary);
  void
  UseSmoothing();
  void
  UseThickness();
  void
  UseSurface();
  void
  UseClearance();
  void
  UseScan();
  void
  UseEqualSpacing();
  /** Replaces the input by one of at most three axes, which is smaller, since these jobs take longer. */
  void
  UseVolume(Slant slant);
  void
  AddOutput(PixelType type, const Extents & size);

  std::uint64_t m_Seed;
  Random m_Random;
  RandomLabels m_Labels;
  std::vector<TestImage> m_Inputs;
  std::vector<TestImage> m_Outputs;
  /** Takes the inputs, then the outputs, and returns the results that are no image. */
  std::function<Values(const Views &, const Context &)> m_Call;
  double m_RelativeError = 0;
};
} // namespace gpudistance::test

#endif
