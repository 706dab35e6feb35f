// Which classes the factory replaces.
#include "itkGPUSignedMaurerDistanceMapImageFilterFactory.h"
#include "itkSignedMaurerDistanceMapImageFilter.h"

#include <gtest/gtest.h>

#include <typeinfo>

namespace gpudistance::test
{
namespace
{
using Factory = itk::GPUSignedMaurerDistanceMapImageFilterFactory;

std::vector<itk::ObjectFactoryBase *>
OurFactories()
{
  std::vector<itk::ObjectFactoryBase *> ours;
  for (itk::ObjectFactoryBase * factory : itk::ObjectFactoryBase::GetRegisteredFactories())
    if (dynamic_cast<Factory *>(factory) != nullptr)
      ours.push_back(factory);
  return ours;
}

/** Asks as New() does, but without compiling ITK's filter for each type. */
template <typename TInput, typename TOutput, unsigned int VDimension>
bool
IsReplaced()
{
  using Stock =
    itk::SignedMaurerDistanceMapImageFilter<itk::Image<TInput, VDimension>, itk::Image<TOutput, VDimension>>;
  const auto made = itk::ObjectFactoryBase::CreateAllInstance(typeid(Stock).name());
  return made.size() == 1 && std::string(made.front()->GetNameOfClass()) == "GPUSignedMaurerDistanceMapImageFilter";
}

template <typename... TInputs>
bool
AreAllReplaced()
{
  return ((IsReplaced<TInputs, float, 2>() && IsReplaced<TInputs, double, 2>() && IsReplaced<TInputs, float, 3>() &&
           IsReplaced<TInputs, double, 3>()) &&
          ...);
}

class MaurerFactory : public testing::Test
{
protected:
  void
  TearDown() override
  {
    for (itk::ObjectFactoryBase * factory : OurFactories())
      itk::ObjectFactoryBase::UnRegisterFactory(factory);
  }
};

TEST_F(MaurerFactory, OneCallReplacesThePromisedTypes)
{
  EXPECT_FALSE(AreAllReplaced<short>());
  Factory::RegisterOneFactory();
  EXPECT_TRUE((AreAllReplaced<bool, char, float>()));
  EXPECT_TRUE((AreAllReplaced<signed char, short, int, long, long long>()));
  EXPECT_TRUE((AreAllReplaced<unsigned char, unsigned short, unsigned int, unsigned long, unsigned long long>()));
}

TEST_F(MaurerFactory, OtherTypesKeepITKsFilter)
{
  Factory::RegisterOneFactory();
  EXPECT_FALSE((IsReplaced<double, double, 3>()));
  EXPECT_FALSE((IsReplaced<short, float, 4>()));
}

TEST_F(MaurerFactory, ASecondCallAddsNothing)
{
  Factory::RegisterOneFactory();
  Factory::RegisterOneFactory();
  EXPECT_EQ(OurFactories().size(), 1U);
}
} // namespace
} // namespace gpudistance::test
