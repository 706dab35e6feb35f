#include "Commands/Shared/KeptNames.h"

#include "IO/Format.h"
#include "Segments/LabelTables.h"
#include "Segments/Layers.h"

namespace gpudistance::app
{
bool
CanKeepNames(const Path & output)
{
  const Family family = FormatOf(output).family;
  return family == Family::Nrrd || family == Family::Nifti;
}

KeptNames
NamesToKeep(const LabelInput & input, const Volume & labels, const Path & output)
{
  if (input.segments.empty() || !CanKeepNames(output))
    return {};
  const bool isNifti = FormatOf(output).family == Family::Nifti;
  if (IsSegmentation(input.segments))
    return isNifti ? KeptNames{ {}, LabelTableOf(input.segments, input.fields) }
                   : KeptNames{ FieldsFor(labels, input.segments, input.fields), {} };

  const LabelTable & table = input.reader.GetInspection().labelTable;
  if (isNifti)
    return { {}, table };
  const bool mayHaveSegments =
    IsNamedAsSegmentation(output) && AsPixel<std::int64_t>(input.settings.foreground.background) == 0;
  const Fields segments = mayHaveSegments ? SegmentFieldsFor(labels, table) : Fields();
  return { segments.empty() ? FieldsOf(table) : segments, {} };
}
} // namespace gpudistance::app
