#ifndef gpudistance_app_Subject_h
#define gpudistance_app_Subject_h

#include "Jobs/Measure.h"
#include "Segments/Segments.h"

namespace gpudistance::app
{
/** The image of a job, be it plain labels or a segmentation with any number of layers, and what is measured of it. */
class Subject
{
public:
  /** Needs only the header. Throws if the chosen labels or segments cannot be in it. */
  Subject(const Reader & reader, Measurement measurement);

  /** Its labels include the numbers of the chosen segments. */
  [[nodiscard]] const Measurement &
  GetMeasurement() const
  {
    return m_Measurement;
  }

  /** One label a voxel: where segments overlap, the later one's, and a chosen one's before all. No pixels until Read().
   */
  [[nodiscard]] const Volume &
  GetLabels() const
  {
    return m_Labels;
  }

  /** Whether the result is made of the input's segments. */
  [[nodiscard]] bool
  GivesSegments() const;

  [[nodiscard]] Volume
  GetResultHeader() const;

  /** All the memory that reading and measuring take. */
  [[nodiscard]] double
  GetBytesNeeded(bool forPreview) const;

  /** Throws if a chosen label is neither a segment nor among the voxels. */
  Census
  Read(Reporter & reporter);

  [[nodiscard]] Measured
  Measure(bool forPreview, Reporter & reporter) const;

  /** The header's fields for a result. Empty unless GivesSegments(). */
  [[nodiscard]] Fields
  GetFieldsFor(const Volume & result) const;

private:
  [[nodiscard]] bool
  GoesByLayers() const;

  [[nodiscard]] bool
  IsChosen(const Segment & segment) const;

  void
  ChooseByName();

  [[nodiscard]] Volume
  PaintAll(const Volume & layers) const;

  [[nodiscard]] Measured
  MeasureLayers(bool forPreview, Reporter & reporter) const;

  const Reader & m_Reader;
  Measurement m_Measurement;
  /** The labels that were given as numbers. */
  std::vector<Value> m_TypedLabels;
  Segments m_Segments;
  Volume m_Input;
  Volume m_Labels;
};
} // namespace gpudistance::app

#endif
