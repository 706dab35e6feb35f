// Images, expected values and a watched filter, for the tests of vtkGPUDistanceMap.
#ifndef gpudistance_test_vtk_Support_h
#define gpudistance_test_vtk_Support_h

#include "support/BruteForce.h"
#include "support/Route.h"
#include "vtkGPUDistanceMap.h"
#include "vtkImageData.h"
#include "vtkNew.h"

#include <array>

namespace gpudistance::test
{
using Image = vtkSmartPointer<vtkImageData>;
using Box = std::array<int, 6>;

Image
MakeImage(Box extent, const Values & values, int type = VTK_UNSIGNED_CHAR);

Image
MakeRow(const Values & values, int type = VTK_UNSIGNED_CHAR);

/** Scattered labels 1 to 4 and a block of 5, with unequal spacing and an extent that starts at (-7, 3, 100). */
Image
MakeScattered();

Box
ExtentOf(vtkImageData * image);

/** The scalars, or nothing if there are none. */
Values
ValuesOf(vtkImageData * image);

Values
ValuesIn(vtkImageData * image, const Box & part);

Space
SpaceOf(vtkImageData * image);

Mask
NonZero(vtkImageData * image);

/** The distance to the nearest site, by brute force, as the scalars of an image like this one. */
Image
DistancesTo(const Mask & sites, vtkImageData * image);

void
ExpectClose(const Values & found, const Values & expected, double relativeError = 1e-6);

/** A filter on the route's back end, and its events. An error or a warning that is not taken fails the test. */
class FilterTest : public RouteTest
{
protected:
  void
  SetUp() override;

  void
  TearDown() override;

  /** Updates the filter, on this image if there is one. */
  Values
  Map(vtkImageData * input = nullptr);

  /** An update fails in VTK's way, with `part` in its message. */
  void
  ExpectFailure(const std::string & part);

  /** Returns the errors and warnings so far, and forgets them. */
  std::string
  TakeMessages();

  vtkNew<vtkGPUDistanceMap> filter;
  Values progress;
  /** How often the engine has been at work. */
  int computations = 0;
  /** Called with each progress event that is neither 0 nor 1. */
  std::function<void()> midway;

private:
  void
  Record(vtkObject * source, unsigned long event, void * data);

  std::string m_Messages;
};
} // namespace gpudistance::test

#endif
