#ifndef gpudistance_app_Job_h
#define gpudistance_app_Job_h

#include "IO/Format.h"
#include "Jobs/Measure.h"

namespace gpudistance::app
{
/** One file in, one file out. */
struct Job
{
  Path input;
  Path output;
  std::optional<Path> preview;
  bool compress = false;
  Measurement measurement;
};

struct JobSummary
{
  Geometry geometry;
  Backend backend = Backend::Auto;
  double readSeconds = 0;
  double measureSeconds = 0;
  double writeSeconds = 0;
};

/** Refuses what cannot work as early as that can be known; then reads, measures and writes. Throws Failure. */
JobSummary
RunJob(const Job & job, Reporter & reporter);
} // namespace gpudistance::app

#endif
