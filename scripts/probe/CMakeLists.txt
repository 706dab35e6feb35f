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

  # An ITK's headers may refuse this compiler: those of Debian's 5.2 take only GCC.
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  file(WRITE "${CMAKE_BINARY_DIR}/Headers.cxx" "#include <itkMacro.h>\n")
  try_compile(accepted "${CMAKE_BINARY_DIR}/headers" "${CMAKE_BINARY_DIR}/Headers.cxx"
    CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${ITK_INCLUDE_DIRS}" CXX_STANDARD 17 OUTPUT_VARIABLE output)
  if(NOT accepted)
    message(FATAL_ERROR "${CMAKE_CXX_COMPILER} cannot compile the headers of the ITK in ${ITK_DIR}:\n${output}")
  endif()
endif()
