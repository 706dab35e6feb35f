# Chooses the way in and what to build, and finds ITK, on which both depend.
include(CMakeDependentOption)

set(GPUDistance_USE_CUDA AUTO CACHE STRING "Build the CUDA back end: ON, OFF, or AUTO where nvcc works")
set_property(CACHE GPUDistance_USE_CUDA PROPERTY STRINGS AUTO ON OFF)
option(GPUDistance_ALL_GPUS "Compile for every GPU architecture from Turing on, as a package must" OFF)
option(GPUDistance_WARNINGS_AS_ERRORS "Fail on a compiler's warning" OFF)
set(GPUDistance_SANITIZERS "" CACHE STRING "What to pass to -fsanitize=, such as address,undefined")

# ITK names the module that it is adding in this variable. There the rest is ITK's to choose.
if(itk-module STREQUAL "GPUDistance")
  set(GPUDistance_INSIDE_ITK ON)
  set(GPUDistance_USE_ITK ON)
  set(GPUDistance_AS_ITK_MODULE ON)
  set(GPUDistance_USE_VTK OFF)
  set(ITK_BUILD_SHARED ${ITK_BUILD_SHARED_LIBS})
  return()
endif()

set(GPUDistance_WHEEL_LIBRARIES "" CACHE PATH "Where packaging/wheel has installed the libraries for a complete wheel")
list(PREPEND CMAKE_PREFIX_PATH ${GPUDistance_WHEEL_LIBRARIES})

option(GPUDistance_USE_ITK "Build the ITK filters; without them, the engine alone" ON)
if(GPUDistance_USE_ITK)
  find_package(ITK 5.2 REQUIRED COMPONENTS ITKCommon)
endif()

# Only a build tree has ITK's module macros.
set(itkIsBuildTree OFF)
if(GPUDistance_USE_ITK AND EXISTS "${ITK_CMAKE_DIR}/ITKModuleExternal.cmake")
  set(itkIsBuildTree ON)
endif()
option(GPUDistance_AS_ITK_MODULE "Build as a module of the ITK build tree at ITK_DIR" ${itkIsBuildTree})
if(GPUDistance_AS_ITK_MODULE AND NOT itkIsBuildTree)
  message(FATAL_ERROR "GPUDistance_AS_ITK_MODULE needs ITK_DIR to be an ITK build tree, but it is '${ITK_DIR}'. "
                      "Turn the option off to build against an installed ITK.")
endif()

set(wholeProject OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT GPUDistance_AS_ITK_MODULE)
  set(wholeProject ON)
  option(BUILD_SHARED_LIBS "Build the engine as a shared library" ON)
endif()

set(vtkDefault OFF)
if(wholeProject AND NOT SKBUILD)
  set(vtkDefault AUTO)
endif()
set(GPUDistance_USE_VTK ${vtkDefault} CACHE STRING "Build the VTK filter: ON, OFF, or AUTO where VTK is found")
set_property(CACHE GPUDistance_USE_VTK PROPERTY STRINGS AUTO ON OFF)
if(GPUDistance_AS_ITK_MODULE AND GPUDistance_USE_VTK)
  message(FATAL_ERROR "The VTK filter is no part of the ITK module. Turn off GPUDistance_USE_VTK, or build standalone "
                      "by turning off GPUDistance_AS_ITK_MODULE.")
endif()

option(BUILD_TESTING "Build the tests" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(GPUDistance_BUILD_CLI "Build the command line" ${wholeProject} GPUDistance_USE_ITK OFF)
cmake_dependent_option(GPUDistance_BUILD_EXAMPLES "Build the examples" ${wholeProject}
  "GPUDistance_USE_ITK OR GPUDistance_USE_VTK" OFF)
cmake_dependent_option(GPUDistance_BUILD_BENCHMARK "Build the benchmark" ${wholeProject} GPUDistance_USE_ITK OFF)
cmake_dependent_option(GPUDistance_BUILD_FACTORY "Build the factory that replaces ITK's Maurer filter"
  ${PROJECT_IS_TOP_LEVEL} "GPUDistance_USE_ITK;ITKDistanceMap IN_LIST ITK_MODULES_ENABLED" OFF)
if(BUILD_TESTING)
  enable_testing()
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo, MinSizeRel or Debug" FORCE)
endif()

# A module's libraries go where ITK puts its own.
if(NOT GPUDistance_AS_ITK_MODULE)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
endif()
