// How Backend::Auto chooses between the CPU and the GPU for a distance transform of images on the host.
#ifndef gpudistance_run_AutoPolicy_h
#define gpudistance_run_AutoPolicy_h

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace gpudistance
{
/** All that the choice depends on. */
struct AutoSituation
{
  std::int64_t voxels = 0;
  unsigned int threads = 1;
  /** The caller's limit on GPU memory in bytes, or 0 for none. */
  std::size_t gpuMemory = 0;
  bool cudaHasStarted = false;
  /** The nanoseconds that the GPU would have saved in this process's earlier calls, had CUDA been started. */
  double missedSaving = 0;
};

struct AutoChoice
{
  bool usesGpu = false;
  /** Whether an image that does not fit on the GPU is streamed through it. Otherwise it goes to the CPU. */
  bool mayStream = false;
  /** The nanoseconds that a running GPU would save in this call, or 0 if it would be slower. */
  double saving = 0;
};

inline AutoChoice
ChooseForAuto(const AutoSituation & situation)
{
  // A rough model of the times in nanoseconds, fitted on the machine of docs/performance.md. The first two costs are
  // divided among the threads.
  constexpr double cpuPerVoxel = 8;
  constexpr double gpuHostWorkPerVoxel = 1.8;
  constexpr double busPerVoxel = 0.1;
  constexpr double gpuPerCall = 1e5;
  constexpr double cudaStart = 3.3e8;
  // With more threads than this, the CPU waits for memory.
  constexpr unsigned int mostUsefulThreads = 16;
  // On fewer voxels than this, starting a thread costs as much as the thread saves.
  constexpr std::int64_t voxelsForThread = 1 << 17;
  // With less GPU memory than this for each thread, the pieces are so small that the CPU is faster.
  constexpr std::size_t leastPayingPiece = std::size_t{ 1 } << 22;

  const unsigned int threads = std::min(situation.threads, mostUsefulThreads);
  const auto busyThreads = std::clamp<std::int64_t>(situation.voxels / voxelsForThread, 1, threads);
  const double perVoxel = (cpuPerVoxel - gpuHostWorkPerVoxel) / static_cast<double>(busyThreads) - busPerVoxel;
  const double saving = std::max(0.0, static_cast<double>(situation.voxels) * perVoxel - gpuPerCall);
  // A process starts CUDA once that would have saved as much time as the start costs.
  return { saving > 0 && (situation.cudaHasStarted || situation.missedSaving + saving >= cudaStart),
           situation.gpuMemory == 0 || situation.gpuMemory >= leastPayingPiece * threads,
           saving };
}
} // namespace gpudistance

#endif
