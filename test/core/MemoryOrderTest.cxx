// Images whose axes lie in memory in any order, large enough to span several tiles, and selections of many labels.
#include "gpudistance/Pointwise.h"
#include "support/RandomCase.h"

#include <algorithm>
#include <numeric>

namespace gpudistance::test
{
namespace
{
std::vector<PixelType>
OneTypeOfEachSize()
{
  return { PixelType::UInt8, PixelType::Int16, PixelType::Float32, PixelType::Int64 };
}

/** Has short axes, as those of channels are, and sides on either side of a word and of a tile. */
Extents
RandomSize(Random & random)
{
  for (;;)
  {
    Extents size(Between(random, 1, 4));
    for (std::int64_t & side : size)
      side =
        Chance(random, 0.4) ? Between(random, 1, 7) : OneOf<std::int64_t>(random, { 0, 17, 32, 33, 64, 71, 130, 301 });
    if (Count(size) < 40'000)
      return size;
  }
}

/** An image without gaps whose axes are stored in a random order, some of them flipped. */
class Permuted
{
public:
  Permuted(PixelType type, const Extents & size, Random & random)
    : storage(type, { Count(size) })
    , m_Size(size)
    , m_Stride(size.size())
  {
    std::vector<std::size_t> order;
    for (std::size_t axis = 0; axis < size.size(); ++axis)
      order.insert(order.begin() + Between(random, 0, static_cast<std::int64_t>(axis)), axis);
    std::int64_t step = Count(size) > 0 ? 1 : 0;
    for (const std::size_t axis : order)
    {
      m_Stride[axis] = Chance(random, 0.2) ? -step : step;
      m_First += m_Stride[axis] < 0 ? (size[axis] - 1) * step : 0;
      step *= size[axis];
    }
  }

  /** Where in the storage the pixel with this linear index is. */
  [[nodiscard]] std::int64_t
  Place(std::int64_t index) const
  {
    const Extents position = Position(index, m_Size);
    return std::inner_product(position.begin(), position.end(), m_Stride.begin(), m_First);
  }

  void
  Fill(const Values & values)
  {
    for (std::int64_t index = 0; index < Count(m_Size); ++index)
      storage.Set(Place(index), values[index]);
  }

  [[nodiscard]] Values
  All() const
  {
    Values values;
    for (std::int64_t index = 0; index < Count(m_Size); ++index)
      values.push_back(storage.Get(Place(index)));
    return values;
  }

  [[nodiscard]] View
  ViewIn(const Placed & placed) const
  {
    View view = placed.view;
    view.data = static_cast<std::byte *>(view.data) + m_First * static_cast<std::int64_t>(Bytes(view.type));
    view.size = m_Size;
    view.stride = m_Stride;
    return view;
  }

  TestImage storage;

private:
  Extents m_Size;
  Extents m_Stride;
  std::int64_t m_First = 0;
};

class MemoryOrder : public RouteTest
{
};

TEST_P(MemoryOrder, FeaturesEqualBruteForceInAnyOrder)
{
  for (int number = 0; number < CaseCount(150) && !HasFailure(); ++number)
  {
    Random random(7'000'000 + number);
    const Extents size = RandomSize(random);
    const PixelType type = OneOf(random, OneTypeOfEachSize());
    SCOPED_TRACE("case " + std::to_string(number) + ", size " + testing::PrintToString(size));

    DistanceOptions options;
    Space space{ size, std::vector<long double>(size.size(), 1) };
    if (size.size() > 1 && Chance(random, 0.4))
    {
      options.batchAxes = { static_cast<int>(Between(random, 0, static_cast<std::int64_t>(size.size()) - 1)) };
      space.weight[options.batchAxes[0]] = 0;
    }
    const double share = OneOf(random, Values{ 0, 0.003, 0.05, 0.5, 0.95 });
    Values pixels;
    Mask sites;
    for (std::int64_t index = 0; index < Count(size); ++index)
    {
      sites.push_back(Chance(random, share));
      pixels.push_back(sites.back() ? static_cast<double>(Between(random, 1, 255)) : 0);
    }

    Values labels, indices, squares;
    const std::vector<std::int64_t> nearest = NearestSites(space, sites);
    for (std::int64_t index = 0; index < Count(size); ++index)
    {
      const std::int64_t site = nearest[index];
      labels.push_back(site < 0 ? 0 : pixels[site]);
      squares.push_back(site < 0 ? Infinity : static_cast<double>(space.Squared(index, site)));
      for (std::size_t axis = 0; axis < size.size(); ++axis)
        if (space.weight[axis] != 0)
          indices.push_back(site < 0 ? -1 : static_cast<double>(Position(site, size)[axis]));
    }

    Extents vectors = size;
    vectors.insert(vectors.begin(), static_cast<std::int64_t>(size.size() - options.batchAxes.size()));
    Permuted input(type, size, random), label(type, size, random);
    Permuted index(Chance(random, 0.7) ? PixelType::Int32 : PixelType::Int64, vectors, random);
    Permuted distance(Chance(random, 0.5) ? PixelType::Float32 : PixelType::Float64, size, random);
    input.Fill(pixels);
    options.squared = true;
    {
      const Memory memory = engine.route.output;
      const Placed in(input.storage, engine.route.input), labelOut(label.storage, memory);
      const Placed indexOut(index.storage, memory), distanceOut(distance.storage, memory);
      Features outputs;
      outputs.label = label.ViewIn(labelOut);
      outputs.index = index.ViewIn(indexOut);
      outputs.distance = distance.ViewIn(distanceOut);
      FeatureTransform(input.ViewIn(in), outputs, options, engine.context);
    }
    EXPECT_TRUE(label.All() == labels);
    EXPECT_TRUE(index.All() == indices);
    EXPECT_TRUE(distance.All() == squares);
  }
}

TEST_P(MemoryOrder, CopiesKeepEveryPixel)
{
  for (int number = 0; number < CaseCount(150) && !HasFailure(); ++number)
  {
    Random random(7'100'000 + number);
    const Extents size = RandomSize(random);
    const PixelType type = Chance(random, 0.1) ? PixelType::Complex128 : OneOf(random, OneTypeOfEachSize());
    SCOPED_TRACE("case " + std::to_string(number) + ", size " + testing::PrintToString(size));
    Values pixels(Count(size));
    std::generate(pixels.begin(), pixels.end(), [&] { return Between(random, 0, 255); });
    Permuted input(type, size, random);
    TestImage output(type, size, &random);
    input.Fill(pixels);
    {
      const Placed in(input.storage, engine.route.input), out(output, engine.route.output);
      Convert(input.ViewIn(in), out.view, {}, engine.context);
    }
    EXPECT_TRUE(output.All() == pixels);
    EXPECT_TRUE(output.GapsAreUntouched());
  }
}

/** Runs of one value are searched for among the labels, and noise is compared with each label. */
TEST_P(MemoryOrder, AnyNumberOfLabelsSelectsTheirVoxels)
{
  const std::vector<std::pair<PixelType, int>> types{ { PixelType::UInt8, 255 },   { PixelType::Int8, 127 },
                                                      { PixelType::Int16, 9000 },  { PixelType::Float16, 2000 },
                                                      { PixelType::UInt32, 9000 }, { PixelType::Float32, 9000 },
                                                      { PixelType::Int64, 9000 },  { PixelType::Float64, 9000 } };
  for (int number = 0; number < CaseCount(120) && !HasFailure(); ++number)
  {
    Random random(7'200'000 + number);
    const Extents size = RandomSize(random);
    const auto [type, highest] = types[number % types.size()];
    const int lowest = type == PixelType::UInt8 || type == PixelType::UInt32 ? 0 : -highest;
    SCOPED_TRACE("case " + std::to_string(number) + ", size " + testing::PrintToString(size));

    Values chosen(OneOf<std::size_t>(random, { 2, 8, 9, 17, 100, 504, 505, 5000 }));
    std::generate(chosen.begin(), chosen.end(), [&, highest = highest] { return Between(random, lowest, highest); });
    chosen.front() = Chance(random, 0.5) ? 0 : chosen.front();
    DistanceOptions options;
    options.labels.assign(chosen.begin(), chosen.end());
    options.to = Chance(random, 0.5) ? Target::Foreground : Target::Background;
    std::sort(chosen.begin(), chosen.end());

    const double changes = OneOf(random, Values{ 0.01, 0.2, 1 });
    Values pixels(Count(size));
    double value = -0.0;
    for (double & pixel : pixels)
    {
      if (Chance(random, changes))
        value = Chance(random, 0.5) ? OneOf(random, chosen) : static_cast<double>(Between(random, lowest, highest));
      pixel = value;
    }
    const Values map = engine.Map({ type, size, pixels, Chance(random, 0.5) ? &random : nullptr }, options);
    for (std::size_t index = 0; index < pixels.size(); ++index)
      ASSERT_EQ(map[index] == 0,
                std::binary_search(chosen.begin(), chosen.end(), pixels[index]) == (options.to == Target::Foreground));
  }
}

GPUDISTANCE_ON_ROUTES(MemoryOrder, Cpu, CudaOnHost, CudaOnDevice, CpuOnDevice);
} // namespace
} // namespace gpudistance::test
