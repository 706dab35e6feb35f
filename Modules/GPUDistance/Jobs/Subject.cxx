#include "Jobs/Subject.h"

#include "IO/Nrrd/SegmentationGrid.h"
#include "Jobs/GrowSegments.h"
#include "Jobs/Input.h"
#include "Jobs/Margins.h"
#include "Jobs/MergedWarnings.h"
#include "Segments/Layers.h"
#include "Support/Errors.h"
#include "Support/PartReporter.h"
#include "Support/System.h"
#include "Support/Text.h"

#include <cstring>

namespace gpudistance::app
{
namespace
{
bool
Has(const std::vector<Value> & labels, std::int64_t number)
{
  return std::any_of(
    labels.begin(), labels.end(), [&](const Value & label) { return AsPixel<std::int64_t>(label) == number; });
}

bool
Grows(const Margins & margins)
{
  const auto isPositive = [](double margin) { return margin > 0; };
  return std::any_of(margins.low.begin(), margins.low.end(), isPositive) ||
         std::any_of(margins.high.begin(), margins.high.end(), isPositive);
}

bool
Grows(const MarginOptions & options)
{
  const auto grows = [](const LabelMargins & own) { return Grows(own.margins); };
  return Grows(options.margins) || std::any_of(options.labelMargins.begin(), options.labelMargins.end(), grows);
}

/** A voxel in several segments gets the greatest of its depths. 0 stands for none. */
template <typename TReal>
void
KeepDeeper(const Volume & depths, const Volume & more)
{
  auto * kept = static_cast<TReal *>(depths.pixels.get());
  const auto deeper = [](TReal a, TReal b) { return a == 0 || (b != 0 && b > a) ? b : a; };
  std::transform(kept, kept + VoxelCount(depths.geometry), static_cast<const TReal *>(more.pixels.get()), kept, deeper);
}
} // namespace

Subject::Subject(const Reader & reader, Measurement measurement)
  : m_Reader(reader)
  , m_Measurement(std::move(measurement))
  , m_TypedLabels(m_Measurement.foreground.labels)
  , m_Segments(SegmentsOf(reader))
  , m_Fields(reader.GetSegmentFields())
  , m_Input(reader.GetHeader())
  , m_Labels(m_Input.components > 1 ? PaintedHeader(m_Input, m_Segments) : m_Input)
{
  ChooseByName();
  CheckValuesFit(m_Measurement.foreground, m_Labels.type);
}

void
Subject::ChooseByName()
{
  const std::set<std::string> known = NamesOf(m_Segments);
  for (const std::string & name : SplitNames(m_Measurement.segments, known))
  {
    const std::string start = Text("--segment names \"", name, "\", ");
    if (known.empty())
      throw Failure(Text(start, "and ", m_Reader.GetPath(), " holds no names; choose by number with --label"));
    if (known.count(name) == 0)
      throw Failure(Text(start, "which is not in ", m_Reader.GetPath(), "; that has ", NamesText(m_Segments)));
    for (const Segment & segment : m_Segments)
      if (segment.name == name && !Has(m_Measurement.foreground.labels, segment.number))
        m_Measurement.foreground.labels.emplace_back(segment.number);
  }
}

bool
Subject::IsChosen(const Segment & segment) const
{
  return m_Measurement.foreground.labels.empty() || Has(m_Measurement.foreground.labels, segment.number);
}

bool
Subject::GivesSegments() const
{
  return !m_Segments.empty() && HasLabels(m_Measurement.quantity);
}

bool
Subject::GoesByLayers() const
{
  return m_Input.components > 1 && IsPerLabel(m_Measurement.quantity);
}

bool
Subject::GrowsSegmentsApart() const
{
  if (m_Measurement.quantity != Quantity::Margin || m_Segments.empty() ||
      !Grows(MarginOptionsOf(m_Labels.geometry, m_Measurement)))
    return false;
  if (m_Input.components > 1)
    return true;
  if (!IsNamedAsSegmentation(m_Measurement.output) || AsPixel<std::int64_t>(m_Measurement.foreground.background) != 0)
    return false;
  // A label that is no segment would be lost among layers.
  const std::set<std::int64_t> labels = LabelsIn(m_Labels);
  const auto isKnown = [&](std::int64_t label) { return label == 0 || FindSegment(m_Segments, label) != nullptr; };
  return std::all_of(labels.begin(), labels.end(), isKnown);
}

Volume
Subject::GetResultHeader() const
{
  return m_Measurement.quantity == Quantity::Margin
           ? Volume{ m_Input.geometry, m_Input.type, m_Input.components, nullptr }
           : ResultHeader(m_Labels, m_Measurement);
}

double
Subject::GetBytesNeeded(bool forPreview) const
{
  const double layers = m_Input.components > 1 ? PixelBytes(m_Input) : 0;
  const double besideALayer = GoesByLayers() ? PixelBytes(m_Labels) + PixelBytes(GetResultHeader()) : 0;
  return BytesToMeasure(m_Labels, m_Measurement, forPreview) + layers + besideALayer;
}

Volume
Subject::PaintAll(const Volume & layers) const
{
  Segments order = m_Segments;
  std::stable_partition(order.begin(), order.end(), [&](const Segment & segment) { return !IsChosen(segment); });
  return Paint(m_Labels, layers, order);
}

std::optional<Volume>
Subject::PaintIfChosen(unsigned int layer) const
{
  if (m_Input.components == 1)
    return m_Labels;
  const Segments segments = SegmentsIn(m_Segments, layer);
  if (std::none_of(segments.begin(), segments.end(), [&](const Segment & segment) { return IsChosen(segment); }))
    return std::nullopt;
  return Paint(m_Labels, m_Input, segments);
}

void
Subject::Pad()
{
  Box box = BoxOf(m_Input.geometry);
  for (unsigned int layer = 0; layer < m_Input.components; ++layer)
    if (const std::optional<Volume> labels = PaintIfChosen(layer))
      box = Union(box, BoxForMargin(*labels, m_Measurement));

  const Volume input = m_Input;
  const Geometry padded = m_Input.geometry = m_Labels.geometry = GeometryOf(box, input.geometry);
  if (*std::max_element(padded.size.begin(), padded.size.end()) > MaximumSide ||
      GetBytesNeeded(false) > static_cast<double>(MemoryBytes()))
    throw Failure(Text("--pad would enlarge ",
                       m_Reader.GetPath(),
                       " to ",
                       SizeText(padded),
                       " voxels, which is too large; give a smaller margin, or leave --pad out"));
  m_Input = CutOut(input, box, m_Measurement.foreground.background);
  m_Labels = m_Input.components > 1 ? PaintAll(m_Input) : m_Input;
  MoveFirstVoxel(m_Fields, box.first);
}

Census
Subject::Read(Reporter & reporter)
{
  m_Input = ReadLabels(m_Reader, m_Measurement);
  m_Labels = m_Input.components > 1 ? PaintAll(m_Input) : m_Input;

  std::vector<Value> required;
  for (const Value & label : m_TypedLabels)
    if (const auto number = AsPixel<std::int64_t>(label); !number || FindSegment(m_Segments, *number) == nullptr)
      required.push_back(label);
  const Census census = TakeCensus(m_Labels, m_Measurement.foreground, required);

  for (const Segment & segment : m_Segments)
    if (Has(m_TypedLabels, segment.value) && !IsChosen(segment))
      reporter.Warn(Text("--label ",
                         segment.value,
                         " leaves out \"",
                         segment.name,
                         "\", which has that value in another layer; it is label ",
                         segment.number,
                         ", or choose by name with --segment"));
  if (m_Measurement.pad)
    Pad();
  return census;
}

Measured
Subject::Measure(bool forPreview, Reporter & reporter)
{
  const bool growsApart = GrowsSegmentsApart();
  if (!growsApart && !GoesByLayers())
    return app::Measure(m_Labels, m_Measurement, forPreview, reporter);
  MergedWarnings warnings(reporter);
  Measured measured = growsApart ? GrowApart(warnings) : MeasureLayers(warnings);
  warnings.Flush();
  const bool isPainted = forPreview && m_Measurement.quantity == Quantity::Margin;
  measured.shown = isPainted ? PaintAll(measured.result) : measured.result;
  return measured;
}

Measured
Subject::GrowApart(Reporter & reporter)
{
  std::vector<bool> chosen;
  for (const Segment & segment : m_Segments)
    chosen.push_back(IsChosen(segment));
  return GrowSegments(m_Reader, m_Input, m_Segments, chosen, m_Measurement, reporter);
}

Measured
Subject::MeasureLayers(Reporter & reporter) const
{
  const bool isMargin = m_Measurement.quantity == Quantity::Margin;
  Measured whole{ GetResultHeader(), {}, Backend::CPU };
  Volume & result = whole.result;
  Allocate(result);
  const auto bytes = static_cast<std::size_t>(PixelBytes(result));
  if (isMargin)
    std::memcpy(result.pixels.get(), m_Input.pixels.get(), bytes);
  else
    std::memset(result.pixels.get(), 0, bytes);

  PartReporter progress(reporter, m_Input.components);
  for (unsigned int layer = 0; layer < m_Input.components; ++layer, progress.Advance())
  {
    const std::optional<Volume> labels = PaintIfChosen(layer);
    if (!labels)
      continue;
    const Measured part = app::Measure(*labels, m_Measurement, false, progress);
    whole.backend = part.backend;
    if (isMargin)
      SetLayer(result, layer, part.result, SegmentsIn(m_Segments, layer));
    else
      (result.type == PixelType::Float64 ? KeepDeeper<double> : KeepDeeper<float>)(result, part.result);
  }
  return whole;
}

Fields
Subject::GetFieldsFor(const Volume & result) const
{
  return GivesSegments() ? FieldsFor(result, m_Segments, m_Fields) : Fields();
}
} // namespace gpudistance::app
