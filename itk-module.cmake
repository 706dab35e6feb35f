include(${CMAKE_CURRENT_LIST_DIR}/cmake/ProgramModules.cmake)

# Only the Maurer drop-in needs more than ITKCommon. Outside ITK, cmake/Options.cmake has chosen by what that ITK has.
if(ITK_SOURCE_DIR)
  option(GPUDistance_BUILD_FACTORY "Build the factory that replaces ITK's Maurer filter" ON)
  mark_as_advanced(GPUDistance_BUILD_FACTORY)
endif()
set(GPUDistance_MAURER_MODULES "")
if(GPUDistance_BUILD_FACTORY)
  set(GPUDistance_MAURER_MODULES ITKDistanceMap)
endif()

itk_module(GPUDistance
  DEPENDS
    ITKCommon
  COMPILE_DEPENDS
    ${GPUDistance_MAURER_MODULES}
  TEST_DEPENDS
    ${GPUDistance_PROGRAM_MODULES}
  DESCRIPTION
    "Exact Euclidean distance maps and feature transforms, on NVIDIA GPUs or on the CPU."
  EXCLUDE_FROM_DEFAULT
)
