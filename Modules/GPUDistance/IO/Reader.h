#ifndef gpudistance_app_Reader_h
#define gpudistance_app_Reader_h

#include "IO/Inspection.h"

namespace gpudistance::app
{
/** Reads a 2-D or 3-D image of any supported format in its own pixel type. A picture's colours become one label a
 * pixel. The constructor reads only the header, so that a job can be refused before memory is taken for the voxels. */
class Reader
{
public:
  /** A fourth axis, or a voxel's several values, become the volume's components. The pages that a TIFF calls channels
   * do so only `withChannels`, since they may be slices under a wrong name. */
  explicit Reader(Path path, bool withChannels = false);

  [[nodiscard]] const Path &
  GetPath() const
  {
    return m_Path;
  }

  /** The image without its pixels. */
  [[nodiscard]] const Volume &
  GetHeader() const
  {
    return m_Inspection.header;
  }

  /** All that the header says, with the warnings about it. */
  [[nodiscard]] const Inspection &
  GetInspection() const
  {
    return m_Inspection;
  }

  /** The fields in which 3D Slicer describes a segmentation, whose layers are then the components. Empty for any other
   * image. */
  [[nodiscard]] Fields
  GetSegmentFields() const;

  /** The file itself, and the files that hold its voxels. */
  [[nodiscard]] std::vector<Path>
  GetFiles() const;

  /** Reads the voxels. If a picture's 0 may not be its background, `backgroundDoubt` gets the reason. Several threads
   * may read at once. */
  [[nodiscard]] Volume
  Read(std::string * backgroundDoubt = nullptr) const;

private:
  Path m_Path;
  Inspection m_Inspection;
};
} // namespace gpudistance::app

#endif
