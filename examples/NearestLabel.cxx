// Gives each pixel of a plain array its nearest label, through the engine and without ITK.
#include "gpudistance/Distance.h"

#include <iostream>

int
main()
{
  const std::vector<std::uint16_t> labels{ 7, 0, 0, 0, 0, 9 };
  std::vector<std::uint16_t> nearest(labels.size());
  std::vector<float> distance(labels.size());

  gpudistance::ConstView input(labels.data(), { 6 });
  input.spacing = { 0.5 };
  gpudistance::Features outputs;
  outputs.label = gpudistance::View(nearest.data(), input.size);
  outputs.distance = gpudistance::View(distance.data(), input.size);
  try
  {
    gpudistance::FeatureTransform(input, outputs);
  }
  catch (const gpudistance::Error & error)
  {
    std::cerr << error.what() << '\n';
    return 1;
  }

  for (std::size_t x = 0; x < labels.size(); ++x)
    std::cout << nearest[x] << " at " << distance[x] << '\n';
}
