include(${CMAKE_CURRENT_LIST_DIR}/cmake/ProgramModules.cmake)

itk_module(GPUDistance
  DEPENDS
    ITKCommon
  TEST_DEPENDS
    ${GPUDistance_PROGRAM_MODULES}
  DESCRIPTION
    "Exact Euclidean distance maps and feature transforms, on NVIDIA GPUs or on the CPU."
  EXCLUDE_FROM_DEFAULT
)
