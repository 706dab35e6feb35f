# Configures exactly when CMake finds a usable PACKAGE of at least VERSION. The scripts ask this before they install.
cmake_minimum_required(VERSION 3.22...3.31)
project(Probe LANGUAGES C CXX)

set(components "")
if(PACKAGE STREQUAL "VTK")
  include(../../cmake/VTKModules.cmake)
  set(components COMPONENTS ${GPUDistance_VTK_MODULES} ${GPUDistance_VTK_TEST_MODULES}
    ${GPUDistance_VTK_EXAMPLE_MODULES} ${GPUDistance_VTK_BENCHMARK_MODULES})
  list(REMOVE_DUPLICATES components)
endif()
find_package(${PACKAGE} ${VERSION} CONFIG REQUIRED ${components})
if(PACKAGE STREQUAL "ITK")
  include(../../cmake/ProgramModules.cmake)
  find_package(ITK REQUIRED COMPONENTS ${GPUDistance_PROGRAM_MODULES})
endif()
