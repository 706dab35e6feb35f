#ifndef Scores_h
#define Scores_h

#include "Program.h"

/** \file
 * Inputs for `compare`, and a reader of its CSV. */

namespace gpudistance::cli_test
{
/** 24 x 3, with the label on x = 1 to `last` of the middle row. */
TestImage
Bar(std::size_t last, std::uint8_t label = 1);

/** As a 3D Slicer segmentation with one layer. The names are as a NRRD header has them, so `\n` is two characters. */
void
SaveSegments(const TestImage & image, const std::map<int, std::string> & names, const std::string & path);

/** The lines of CSV that has no quotes, each split at its commas. */
std::vector<Words>
SplitCsv(const std::string & text);

/** Cuts each line of CSV after its unit, which must be millimetres. */
std::string
UpToUnit(const std::string & text);

/** The five figures of a line of CSV that ends with the unit. */
Numbers
FiguresIn(const Words & cells);

/** One column of CSV that has no quotes, without the header. */
Words
Column(const std::string & text, std::size_t column);
} // namespace gpudistance::cli_test

#endif
