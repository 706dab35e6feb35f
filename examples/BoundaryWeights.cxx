// Labels half of an image, and prints the weights across its boundary.
#include "BoundaryWeights.h"
#include "gpudistance/Runtime.h"

#include <iostream>

int
main()
{
  using Labels = itk::Image<short, 3>;
  auto labels = Labels::New();
  labels->SetRegions(Labels::SizeType::Filled(64));
  labels->Allocate(true);
  std::fill_n(labels->GetBufferPointer(), 64 * 64 * 32, 7);

  const BoundaryWeights<Labels> weights(labels);
  try
  {
    weights.add->Update();
  }
  catch (const itk::ExceptionObject & error)
  {
    std::cerr << error.GetDescription() << '\n';
    return 1;
  }

  std::cout.precision(4);
  for (itk::IndexValueType z = 21; z <= 41; z += 5)
    std::cout << weights.add->GetOutput()->GetPixel({ { 32, 32, z } }) << ' ';
  const gpudistance::Transfers transfers = gpudistance::CountTransfers();
  std::cout << "\nfrom the " << weights.add->GetBackendUsed() << " back end, with " << transfers.uploads << " up and "
            << transfers.downloads << " down\n";
}
