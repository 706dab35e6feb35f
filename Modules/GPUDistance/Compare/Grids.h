#ifndef gpudistance_app_Grids_h
#define gpudistance_app_Grids_h

#include "Compare/Case.h"
#include "Support/Errors.h"

namespace gpudistance::app
{
/** Settles the geometries by which the two images of a case are compared. A picture takes what it lacks from the other
 * image, and a file with two geometries takes the one that suits the other image. Sets the case's unit as OpenCase()
 * describes, and the options' placements and sampling. Needs no pixels. Throws if the images cannot share a grid. */
void
ShareGrid(LoadedCase & loaded, const Scoring & scoring, double unit);

/** Whether two images have the same voxels in the same order, and in the same places. */
bool
AreOnOneGrid(const Volume & one, const Volume & other);

/** The frame of a case's reference, once ShareGrid() has settled it. */
Frame
FrameOf(const LoadedCase & loaded);

/** An error that names both files of a case. */
class CannotCompare : public Failure
{
public:
  CannotCompare(const CaseFiles & files, const std::string & cause);

  /** The cause alone. It may go on with a line for the grid of each image. */
  [[nodiscard]] const char *
  GetCause() const
  {
    return m_Cause.what();
  }

private:
  /** Unlike a string, this is copied without throwing. */
  std::runtime_error m_Cause;
};
} // namespace gpudistance::app

#endif
