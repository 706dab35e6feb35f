#ifndef gpudistance_app_Arguments_h
#define gpudistance_app_Arguments_h

#include "Compare/Comparison.h"
#include "Jobs/Job.h"

namespace gpudistance::app
{
enum class Command : std::uint8_t
{
  /** The help or the version was asked for, and has been printed. */
  None,
  Measure,
  Compare,
  Demo,
  Info
};

enum class ScoreFormat : std::uint8_t
{
  Table,
  Csv,
  Json
};

struct Arguments
{
  Command command = Command::None;
  Job job;
  Comparison comparison;
  ScoreFormat format = ScoreFormat::Table;
  Path demoFolder = "gpudistance-demo";
  bool verbose = false;
};

/** Throws UsageError. */
Arguments
ParseArguments(int argc, const char * const * argv);
} // namespace gpudistance::app

#endif
