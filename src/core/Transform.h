#ifndef gpudistance_core_Transform_h
#define gpudistance_core_Transform_h

#include "core/Plan.h"
#include "core/Progress.h"
#include "core/Workspace.h"

namespace gpudistance
{
/** Picks the sites, runs the axis passes, and delivers the outputs. The job must have voxels, and outlive it. */
class Transform
{
public:
  Transform(const Job & job, Executor & executor, Progress & progress);

  void
  Run();

  /** What Run() allocates for such a job, given dense outputs in the back end's memory that it cannot borrow from. */
  static std::size_t
  ScratchBytes(const Job & job, bool hasDistanceOutput);

  /** After Run(), and while this lasts: the sites, and the way from each voxel to its own. */
  [[nodiscard]] NearestTask
  Nearest() const;

private:
  /** The type that the last pass writes. */
  [[nodiscard]] PixelType
  ValuesType() const;

  [[nodiscard]] bool
  ExportsValues() const;

  void
  AllocateValues();

  /** A component of the output that is written last, if it is a dense image of int32 in the back end's memory. Until
   * then it can hold cells, or the last pass's best j, which each voxel reads only for itself. */
  [[nodiscard]] std::int32_t *
  SpareComponent(std::size_t number) const;

  void
  PickSites();

  void
  RunPasses(const void * source);

  void
  FinishLabels();

  void
  WriteFeature(Feature feature, const std::optional<Layout> & output);

  const Job & m_Job;
  Executor & m_Executor;
  Progress & m_Progress;
  std::vector<PlannedPass> m_Passes;
  Workspace m_Workspace;
  /** The input, or its copy once one has been needed. */
  Layout m_Input;

  /** Where the last pass writes, and where the others do. Often both are the output itself. */
  void * m_Values = nullptr;
  void * m_Cells = nullptr;
  std::vector<Executor::Scratch> m_ValueScratch;
};

/** As a call of its own. */
Report
RunTransform(const Job & job, const Context & context);
} // namespace gpudistance

#endif
