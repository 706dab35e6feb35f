#ifndef gpudistance_app_Reader_h
#define gpudistance_app_Reader_h

#include "IO/Inspection.h"

namespace gpudistance::app
{
/** Reads a 2-D or 3-D image in its own pixel type, and a picture's colours as one label a pixel. The header comes
 * first, so that a job can be refused early. */
class Reader
{
public:
  /** Reads the header. A fourth axis, or a voxel's several values, become the volume's components. The pages that a
   * TIFF calls channels do so only `withChannels`, since they may be slices under a wrong name. */
  explicit Reader(Path path, bool withChannels = false);

  [[nodiscard]] const Path &
  GetPath() const
  {
    return m_Path;
  }

  /** Has no pixels. A negative spacing has become a flipped axis, and one that is 0 or not finite has become 1. */
  [[nodiscard]] const Volume &
  GetHeader() const
  {
    return m_Inspection.header;
  }

  /** The second place that a file gives its image, if it is not the header's: a NIfTI file has a qform and an sform. */
  [[nodiscard]] std::optional<Geometry>
  GetOtherGeometry() const
  {
    return m_Inspection.otherGeometry;
  }

  /** The spacing in the file, where it had to be replaced. */
  [[nodiscard]] std::optional<double>
  GetBadSpacing(unsigned int axis) const
  {
    return m_Inspection.badSpacing[axis];
  }

  /** Why the spacing may not be the one that was meant, in words that follow the file's name. Mostly empty. */
  [[nodiscard]] const std::string &
  GetSpacingDoubt() const
  {
    return m_Inspection.spacingDoubt;
  }

  /** Why 0 may not be the background, in words that follow the file's name. Mostly empty. Valid after Read(). */
  [[nodiscard]] const std::string &
  GetBackgroundDoubt() const
  {
    return m_BackgroundDoubt;
  }

  /** Where else the file can be understood in two ways, and which was taken. */
  [[nodiscard]] const Remarks &
  GetRemarks() const
  {
    return m_Inspection.remarks;
  }

  /** Such as `time points` or `channels`, where that is what the file calls the slices. Otherwise empty. */
  [[nodiscard]] const std::string &
  GetSlicesAre() const
  {
    return m_Inspection.slicesAre;
  }

  [[nodiscard]] const StoredGeometry &
  GetStoredGeometry() const
  {
    return m_Inspection.stored;
  }

  /** What 3D Slicer says of a segmentation and its segments. Empty for any other image. If there are such fields, a
   * voxel's components are the layers. */
  [[nodiscard]] Fields
  GetSegmentFields() const;

  /** The file itself, and those that hold its voxels. */
  [[nodiscard]] std::vector<Path>
  GetFiles() const;

  /** Throws unless all the voxels are there, without making room for them. */
  void
  CheckWhole() const;

  /** Calls CheckWhole() before it allocates. A voxel's components lie next to each other. */
  [[nodiscard]] Volume
  Read() const;

private:
  Path m_Path;
  Inspection m_Inspection;
  mutable std::string m_BackgroundDoubt;
};
} // namespace gpudistance::app

#endif
