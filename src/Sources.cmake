# The engine's sources, relative to this folder: one list for both ways of building.
set(GPUDistance_SOURCES
  core/BackendChoice.cxx
  core/Distance.cxx
  core/Layout.cxx
  core/Plan.cxx
  core/Runtime.cxx
  core/Selection.cxx
  core/System.cxx
  core/Team.cxx
  core/Transform.cxx
  core/Validation.cxx
  cpu/AxisPass.cxx
  cpu/Backend.cxx
  cpu/Copy.cxx
  cpu/PackBits.cxx
)
set(GPUDistance_CUDA_SOURCES
  cuda/AxisPassDouble.cu
  cuda/AxisPassFloat.cu
  cuda/AxisPassInteger.cu
  cuda/Device.cxx
  cuda/Outputs.cu
  cuda/Sites.cu
  cuda/Transfer.cxx
  cuda/Backend.cxx
)
set(GPUDistance_NO_CUDA_SOURCES cuda/Absent.cxx)
