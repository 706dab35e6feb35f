#ifndef gpudistance_test_RandomJob_h
#define gpudistance_test_RandomJob_h

#include "support/EnvironmentScope.h"
#include "support/SlantedLabels.h"

namespace gpudistance::test
{
/** A seeded call of the engine, whose results the contract fixes on both back ends, up to rounding. Consecutive seeds
 * take the kinds of call in turn. There is a kind for each job, and for each way through a job. */
class RandomJob
{
public:
  static int
  KindCount();

  /** Gets the engine's call alone, without the making and moving of its images. */
  using Around = std::function<void(const std::function<void()> &)>;

  /** Without a `size` the image is small. */
  explicit RandomJob(std::uint64_t seed, const Extents & size = {});

  /** Whether a call on host images succeeds however little memory the GPU has. */
  [[nodiscard]] bool
  CanStream() const
  {
    return m_Kind.canStream;
  }

  [[nodiscard]] const char *
  Name() const
  {
    return m_Kind.name;
  }

  /** While the result lives, the engine takes the method that this kind is meant to test. */
  [[nodiscard]] EnvironmentScope
  ForceMethod() const
  {
    return { "GPUDISTANCE_METHOD", m_Kind.method };
  }

  /** All that the call writes. A dry run gets views without pixels. */
  [[nodiscard]] Values
  Run(const Engine & engine, const Around & around = std::mem_fn(&std::function<void()>::operator())) const;

  [[nodiscard]] testing::AssertionResult
  Agree(const Values & actual, const Values & expected) const;

private:
  using Views = std::vector<View>;

  struct Kind
  {
    const char * name;
    void (*choose)(RandomJob &);
    /** `sparse`, `dense`, or empty for the engine's own choice. */
    const char * method = "";
    bool canStream = true;
  };

  enum class Growth : std::uint8_t
  {
    /** One ball, which grows or shrinks any choice of labels. */
    AnyBall,
    /** All labels grow, and so compete for the voxels between them. */
    Contest,
    /** All labels grow, and each side has its own margin. */
    Sides,
    /** Several labels grow, each by its own margin. */
    ByLabel,
    /** All labels shrink. */
    Shrink
  };

  static const std::vector<Kind> &
  Kinds();

  template <typename TOptions>
  void
  Choose(TOptions & options);
  template <typename TOptions>
  void
  UseMap(Report (*map)(const ConstView &, const View &, const TOptions &, const Context &), TOptions options);
  void
  UseSigned(Boundary boundary);
  void
  UseLevel();
  void
  UseFeatures();
  MarginOptions
  ChooseMargin(Boundary boundary, Growth growth);
  void
  UseMargin(Boundary boundary, Growth growth);
  void
  UsePadding();
  void
  UseSmoothing(bool closes);
  void
  UseThickness();
  /** With `usesAll`, the call has regions, an ignored label and lists of points. Otherwise each is left to chance. */
  void
  UseMetrics(bool byArea, bool usesAll);
  void
  UseClearance(bool isAlone);
  void
  UseConvert();
  void
  UseMath();
  void
  UseScan();
  void
  UseEqualSpacing();
  /** Replaces the input by one of at most three axes, which is smaller, since these jobs take longer. */
  RandomJob &
  OnVolume(Slant slant = Slant::None);
  void
  AddSecondInput();
  void
  AddOutput(PixelType type, const Extents & size);

  std::uint64_t m_Seed;
  const Kind & m_Kind;
  Random m_Random;
  /** Whether the size was given. Few such calls are made, so each must have every label, and real work to do. */
  bool m_IsLarge;
  RandomLabels m_Labels;
  std::vector<TestImage> m_Inputs;
  std::vector<TestImage> m_Outputs;
  /** Takes the inputs, then the outputs, and returns the results that are no image. */
  std::function<Values(const Views &, const Context &)> m_Call;
  double m_RelativeError = 0;
  std::size_t m_ComparedOutputs = 1;
  bool m_IsSheared = false;
  /** Where rounding decides near ties between labels, the results say only which voxels have changed. */
  bool m_HasNearTies = false;
};
} // namespace gpudistance::test

#endif
