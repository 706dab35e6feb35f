#ifndef gpudistance_app_KeptNames_h
#define gpudistance_app_KeptNames_h

#include "Input/LabelInput.h"

/** \file
 * How an output that holds the input's labels keeps their names and colours. */

namespace gpudistance::app
{
/** The arguments of Write() that hold names. Only one of the two is used. */
struct KeptNames
{
  Fields fields;
  LabelTable table;
};

/** Whether the file's format can hold the names of labels. */
bool
CanKeepNames(const Path & output);

/** A NIfTI gets a label table. A NRRD gets segments if the input has them or the output is named as a segmentation, and
 * otherwise a label table in its fields. */
KeptNames
NamesToKeep(const LabelInput & input, const Volume & labels, const Path & output);
} // namespace gpudistance::app

#endif
