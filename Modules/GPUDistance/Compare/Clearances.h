#ifndef gpudistance_app_Clearances_h
#define gpudistance_app_Clearances_h

#include "Compare/Case.h"

#include "gpudistance/Clearance.h"

/** \file
 * The work of the command `clearance`, which reads its images as a case: the first as the reference, and the other as
 * the prediction. */

namespace gpudistance::app
{
struct ClearanceRequest
{
  Path image;
  /** Empty if the other labels are those of `image`. */
  Path other;
  /** Only the settings and `ignoreGeometry` are used. */
  Scoring reading;
  /** The structure. Unset for the only one that the image has. */
  std::optional<LabelChoice> label;
  /** The labels to measure to, as they were typed. Only the file can tell which commas are a part of a name. */
  std::vector<std::string> others;
  /** A bare number is in the unit of the results. */
  std::optional<TypedLength> margin;
  bool inside = false;
  std::vector<double> quantiles = ClearanceOptions().quantiles;
};

/** A structure as its file knows it. A mask in a folder has no number, and a name may be empty. */
struct Structure
{
  std::optional<std::int64_t> label;
  std::string name;
};

struct Clearances
{
  ClearanceRequest request;
  /** The engine's options, whose lengths are in `unit`. */
  ClearanceOptions options;
  double unit = 1;
  Frame frame;
  Backend backend = Backend::CPU;
  Structure from;
  std::vector<std::pair<Structure, ClearanceRow>> rows;
};

/** Reads the images and measures them. Throws Failure. */
Clearances
MeasureClearances(const ClearanceRequest & request, const Reporter & reporter);

/** These write the rows as their namesakes in Output.h write scores. */
std::string
ClearancesTable(const Clearances & clearances);

std::string
ClearancesCsv(const Clearances & clearances);

std::string
ClearancesJson(const Clearances & clearances);
} // namespace gpudistance::app

#endif
