#ifndef gpudistance_app_Names_h
#define gpudistance_app_Names_h

#include "Compare/Case.h"

/** \file
 * Translates between the names and the numbers of a case's labels. Names come from the files, from the names of masks,
 * or from the data set. */

namespace gpudistance::app
{
/** Decides whether the data set describes the case, lends its names to each image that has none, and decides whether
 * labels are paired by name. Needs no pixels. */
void
SettleNames(LoadedCase & loaded, const Scoring & scoring);

/** Returns a placeholder label for a name that the file lacks. No voxel has that label, so it is scored as absent. */
std::int64_t
AbsentNumber(Segmentation & side, const std::string & name);

/** Returns the name of a label, or an empty text. */
std::string
NameOf(const Segmentation & side, std::int64_t number);

/** Returns the label that the user has chosen in one of the case's images. A name that the image lacks gets a
 * placeholder and a warning. Throws if the choice cannot mean one label. */
std::int64_t
NumberOf(const LoadedCase & loaded,
         Segmentation & side,
         const std::string & option,
         const LabelChoice & choice,
         const Reporter & reporter);

/** Whether nothing shows that the image numbers its labels in another way than the data set. */
bool
NumbersAlike(const Dataset & dataset, const Segmentation & side);

/** Says which names each of the two images has, for a message. */
std::string
WhatBothHave(const LoadedCase & loaded);

/** Throws if a folder of masks faces an image without names, so that nothing tells which label a mask is. */
void
CheckMasksHavePartners(const LoadedCase & loaded);
} // namespace gpudistance::app

#endif
