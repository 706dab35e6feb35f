# GPUDistance builds standalone against any ITK, or as an ITK module. docs/building.md has the options.
cmake_minimum_required(VERSION 3.22...3.31)
project(GPUDistance VERSION 1.0.0 LANGUAGES C CXX)

include(cmake/Options.cmake)
include(cmake/Dependencies.cmake)
include(cmake/CUDA.cmake)
include(cmake/VTK.cmake)
include(cmake/Compilers.cmake)

if(GPUDistance_USE_ITK)
  include(cmake/Filters.cmake)
endif()

if(GPUDistance_AS_ITK_MODULE)
  include(cmake/Programs.cmake)
  include(cmake/ITKModule.cmake) # ITK's macros add src/, test/ and wrapping/.
else()
  add_subdirectory(src)
  if(GPUDistance_BUILD_FACTORY)
    add_subdirectory(factory)
  endif()
  if(GPUDistance_USE_VTK)
    add_subdirectory(src/vtk)
  endif()
  include(cmake/Programs.cmake)
  include(cmake/Install.cmake)
  if(SKBUILD_PROJECT_NAME STREQUAL "gpudistance") # pip is building our package.
    add_subdirectory(wrapping/python)
  endif()
  if(BUILD_TESTING)
    add_subdirectory(test)
  endif()
endif()
