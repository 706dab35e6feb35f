// What to run for a job, and in which number types, so that it keeps the contract with the least work.
#ifndef gpudistance_core_Plan_h
#define gpudistance_core_Plan_h

#include "core/Job.h"
#include "core/PassTask.h"

namespace gpudistance
{
struct NumberTypes
{
  Arithmetic arithmetic;
  /** Between the passes. Where it has the results' size, they share the output's memory. */
  PixelType cell;
  /** What the last pass writes: Float32 or Float64. */
  PixelType result;
};

/** Reads only the job's geometry, options and distance type, and whether it is staged. */
NumberTypes
ChooseNumberTypes(const Job & job);

/** No axis is marked as measured. The axes before `rowAxis` must have one voxel. */
Rows
RowsAlong(int rowAxis, const Layout & image);

/** Along the input's first axis that has more than one voxel. */
Rows
MakeRows(const Job & job);

/** The longest axis that the job measures along; without `withRows`, apart from the one that needs no pass. */
std::int64_t
LongestColumn(const Job & job, bool withRows = false);

struct PlannedPass
{
  /** -1 for a pass over columns of one voxel, which moves the values where no axis is left to do so. */
  int axis;
  /** Whole, but for its pointers. */
  PassTask task;
};

/** At least one pass. The job must have voxels. */
std::vector<PlannedPass>
PlanPasses(const Job & job);
} // namespace gpudistance

#endif
