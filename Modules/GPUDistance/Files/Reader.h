#ifndef gpudistance_app_Reader_h
#define gpudistance_app_Reader_h

#include "Files/Inspection.h"
#include "Files/LabelNames.h"

#include "itkImageIOBase.h"

namespace gpudistance::app
{
/** Reads a 2-D or 3-D image in its own pixel type. The header comes first, so that a job can be refused early. */
class Reader
{
public:
  /** Reads the header. */
  explicit Reader(Path path);

  [[nodiscard]] const Path &
  GetPath() const
  {
    return m_Path;
  }

  /** Has no pixels. A negative spacing has become a flipped axis, and one that is 0 or not finite has become 1. */
  [[nodiscard]] const Volume &
  GetHeader() const
  {
    return m_Header;
  }

  /** The spacing in the file, where it had to be replaced. */
  [[nodiscard]] std::optional<double>
  GetBadSpacing(unsigned int axis) const
  {
    return m_Inspection.badSpacing[axis];
  }

  /** Whether the file states a voxel size that the header does not have. */
  [[nodiscard]] bool
  StatesUnreadSpacing() const
  {
    return m_Inspection.statesUnreadSpacing;
  }

  [[nodiscard]] LabelNames
  GetLabelNames() const
  {
    return SegmentNames(m_IO->GetMetaDataDictionary());
  }

  /** The file itself, and those that hold its voxels. */
  [[nodiscard]] std::vector<Path>
  GetFiles() const;

  /** Throws unless all the voxels are there, without making room for them. */
  void
  CheckWhole() const;

  /** Calls CheckWhole() before it allocates. */
  [[nodiscard]] Volume
  Read() const;

private:
  void
  ReadHeader();

  Path m_Path;
  Inspection m_Inspection;
  itk::ImageIOBase::Pointer m_IO;
  Volume m_Header;
};
} // namespace gpudistance::app

#endif
