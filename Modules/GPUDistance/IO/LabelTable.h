#ifndef gpudistance_app_LabelTable_h
#define gpudistance_app_LabelTable_h

#include "Support/Volume.h"

#include <optional>

/** \file
 * The names that a label map gives its labels. Unlike segments, they change nothing about how the voxels are read. */

namespace gpudistance::app
{
struct NamedLabel
{
  /** The name, which is not empty. */
  std::string name;
  /** Red, green and blue, each from 0 to 1. */
  std::optional<Triple> colour{};
};

/** The named labels, by their numbers. */
using LabelTable = std::map<std::int64_t, NamedLabel>;

/** Reads three numbers from 0 to 1 with spaces between them. Returns nothing for any other text. */
std::optional<Triple>
ParseColour(const std::string & text);

std::string
ColourText(const Triple & colour);

/** A NRRD holds a table as fields such as `Label5_Name` and `Label5_Color`. */
LabelTable
LabelTableIn(const Fields & fields);

Fields
FieldsOf(const LabelTable & table);
} // namespace gpudistance::app

#endif
