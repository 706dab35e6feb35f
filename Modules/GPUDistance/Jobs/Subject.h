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

  /** Also pads the image, if that is asked for. Throws if a chosen label is neither a segment nor among the voxels. */
  Census
  Read(Reporter & reporter);

  /** Call it once, since it may move segments to other layers. */
  [[nodiscard]] Measured
  Measure(bool forPreview, Reporter & reporter);

  /** The header's fields for a result. Empty unless GivesSegments(). */
  [[nodiscard]] Fields
  GetFieldsFor(const Volume & result) const;

private:
  [[nodiscard]] bool
  GoesByLayers() const;

  /** Whether segments grow into a segmentation, where they need not make way for each other. */
  [[nodiscard]] bool
  GrowsSegmentsApart() const;

  [[nodiscard]] bool
  IsChosen(const Segment & segment) const;

  void
  ChooseByName();

  /** The chosen segments of a layer, with the others that are in it. Nothing if none of them is chosen. */
  [[nodiscard]] std::optional<Volume>
  PaintIfChosen(unsigned int layer) const;

  void
  Pad();

  [[nodiscard]] Measured
  GrowApart(Reporter & reporter);

  [[nodiscard]] Volume
  PaintAll(const Volume & layers) const;

  [[nodiscard]] Measured
  MeasureLayers(Reporter & reporter) const;

  const Reader & m_Reader;
  Measurement m_Measurement;
  /** The labels that were given as numbers. */
  std::vector<Value> m_TypedLabels;
  Segments m_Segments;
  Fields m_Fields;
  Volume m_Input;
  Volume m_Labels;
};
} // namespace gpudistance::app

#endif
