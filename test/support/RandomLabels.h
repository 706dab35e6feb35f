#ifndef gpudistance_test_RandomLabels_h
#define gpudistance_test_RandomLabels_h

#include "gpudistance/Margin.h"
#include "support/RandomCase.h"

namespace gpudistance::test
{
/** A small, seeded label image: boxes of the values 0 to 4, and some noise. */
struct RandomLabels
{
  /** Without a `given` size, it has 1 to 4 axes. */
  explicit RandomLabels(Random & random, Extents given = {});

  /** Of any real type and strides. A float's zeros have either sign. */
  TestImage
  Image(Random & random) const;

  /** Picks a background, and perhaps labels and batch axes. */
  template <typename TOptions>
  void
  Choose(Random & random, TOptions & options)
  {
    options.background = background = OneOf<double>(random, { 0, 0, 2 });
    chosen = OneOf<Values>(random, { {}, {}, { 1 }, { 1, 3 } });
    options.labels.assign(chosen.begin(), chosen.end());
    for (std::size_t axis = 0; axis < size.size(); ++axis)
      if (options.batchAxes.size() + 1 < size.size() && Chance(random, 0.15))
      {
        options.batchAxes.push_back(static_cast<int>(axis));
        isBatch[axis] = true;
      }
  }

  /** Picks margins of one sign, perhaps by label, and returns whether they grow. A `kind` of 0 gives balls, 1 gives
   * ellipsoids, and 2 gives each side its own margin. Call Choose() first. */
  bool
  ChooseMargins(Random & random, int kind, MarginOptions & options);

  [[nodiscard]] bool
  IsChosen(std::int64_t voxel) const;

  Extents size;
  Values spacing;
  /** Empty, unless SlantedLabels has set them. */
  Directions directions;
  Values values;
  std::vector<Extents> positions;
  Mask isBatch;
  double background = 0;
  Values chosen;
};
} // namespace gpudistance::test

#endif
