#ifndef gpudistance_transform_Transform_h
#define gpudistance_transform_Transform_h

#include "run/Run.h"
#include "run/Workspace.h"
#include "transform/Region.h"

namespace gpudistance
{
/** What a transform must produce. */
struct TransformOutputs
{
  /** Where the distances go, if they are wanted. */
  std::optional<Layout> distance;
  /** Whether to record the way from each voxel to its nearest site. */
  bool tracksNearest = false;
  /** An image of vectors that the caller writes only after the transform. If its components are dense int32 images in
   * the back end's memory, the transform keeps intermediate values there instead of in scratch. */
  std::optional<Layout> spareVectors{};
};

/** One exact distance transform, in three steps between which a job may do work of its own:
 *
 * 1. Choose the voxels, with Select() or by writing `Bits().selected`. The spec's rule turns them into sites.
 * 2. Call RunPasses().
 * 3. Call DeliverDistances().
 *
 * The transform reports its progress over the whole call, or over the current part of a Progress::Parts. Its image must
 * have voxels. */
class Transform
{
public:
  /** Allocates the large scratch, so that a lack of memory shows before any work is done. */
  Transform(const TransformSpec & spec, const TransformOutputs & outputs, const Call & call);

  [[nodiscard]] const SiteBits &
  Bits() const
  {
    return m_Passes.front().task.bits;
  }

  /** Writes the selected bits. Returns the input, or the copy of it that the back end needed. */
  Layout
  Select(const Layout & input, const Selection & selection);

  /** For a stage that does not begin with the first axis: takes the previous stage's values in place of sites. */
  void
  ContinueFrom(const Layout & intermediate);

  void
  RunPasses();

  /** Runs passes under SiteRule::OtherKind in which the kinds differ from axis to axis. `markKinds` is called with the
   * axis of the rows and then of each pass, and must write the selected bits. Only the voxels that are set in `wanted`
   * get a defined value, and their kinds must make every other voxel another kind. */
  void
  RunPasses(const std::function<void(int axis)> & markKinds, const std::uint32_t * wanted);

  /** The finished distances as a dense image in the back end's memory. They exist only if there is a distance output,
   * and a job may change them before they are delivered. */
  [[nodiscard]] const Layout &
  Values() const
  {
    return m_Values;
  }

  /** Copies the values to the distance output, unless they were computed there, and frees their scratch. */
  void
  DeliverDistances();

  /** The sites, and the way from each voxel to its nearest one. They stay valid as long as the transform exists. */
  [[nodiscard]] NearestTask
  Nearest() const;

private:
  void
  AllocateValues(const TransformSpec & spec, const TransformOutputs & outputs);

  void
  AllocateBits();

  void
  FindSites(const std::uint32_t * surveyed);

  void
  RunEachPass(const std::function<void(int axis)> & beforePass);

  Call m_Call;
  std::vector<PlannedPass> m_Passes;
  Workspace m_Workspace;
  std::optional<ExtentRule> m_Region;
  /** The last pass writes the values. The passes before it write cells, which often share the same memory. */
  Layout m_Values{};
  std::vector<Executor::Scratch> m_ValueScratch;
  /** The distance output, if the values cannot be computed in it. */
  std::optional<Layout> m_CopiedOutput;
};
} // namespace gpudistance

#endif
