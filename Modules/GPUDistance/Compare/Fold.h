#ifndef gpudistance_app_Fold_h
#define gpudistance_app_Fold_h

#include "IO/Format.h"

#include <set>

namespace gpudistance::app
{
/** nnU-Net validates each fold on a part of a data set's cases, and lists those in a `summary.json` beside the
 * predictions. Returns the names of those predictions' files, or none if the folder has no such summary. */
std::set<Path>
PredictionsOfFold(const Path & predictionFolder);
} // namespace gpudistance::app

#endif
