#ifndef gpudistance_app_LabelTables_h
#define gpudistance_app_LabelTables_h

#include "Segments/Segments.h"

/** \file
 * Converts between segments and the label table of a label map. A table's labels are held as segments without a prefix,
 * so that users choose them by name in the same way. The file is still a label map: its labels cannot overlap, and a
 * name is no promise that the image has that label. */

namespace gpudistance::app
{
/** One segment for each named label. */
Segments
SegmentsOf(const LabelTable & table);

/** Whether these are the segments of a 3D Slicer segmentation, and not only names for labels. */
bool
IsSegmentation(const Segments & segments);

/** The names and colours of a segmentation's segments, by their numbers. */
LabelTable
LabelTableOf(const Segments & segments, const Fields & fields);

/** The header fields that make a label map a 3D Slicer segmentation. Since Slicer drops a value that belongs to no
 * segment, labels without a name get a segment too. Returns no fields if Slicer cannot hold one of the labels. */
Fields
SegmentFieldsFor(const Volume & labels, LabelTable table);

/** Finds a name that both files have, but for different labels. Returns an empty text if there is none. */
std::string
FindRenumbered(const Segments & one, const Segments & other);
} // namespace gpudistance::app

#endif
