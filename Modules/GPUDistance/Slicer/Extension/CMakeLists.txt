# GPUDistance as an extension of 3D Slicer: configure this folder with Slicer_DIR. docs/slicer.md is the manual.
cmake_minimum_required(VERSION 3.22...3.31)
project(GPUDistance)

get_filename_component(root ${CMAKE_CURRENT_SOURCE_DIR}/../../../.. ABSOLUTE)
set(EXTENSION_CATEGORY Quantification)
set(EXTENSION_CONTRIBUTORS "The GPUDistance developers")
set(EXTENSION_DESCRIPTION "Exact distance maps, margins and surface metrics of segmentations, on the GPU or the CPU.")
set(EXTENSION_DEPENDS NA)
set(EXTENSION_README_FILE ${root}/docs/slicer.md)
set(EXTENSION_LICENSE_FILE ${root}/LICENSE)

find_package(Slicer REQUIRED)
include(${Slicer_USE_FILE})

# Slicer's ITK is a build tree, which we would otherwise join as a module. A static engine leaves the three programs
# with no library to find but Slicer's own.
set(GPUDistance_AS_ITK_MODULE OFF)
set(GPUDistance_BUILD_CLI ON)
set(BUILD_SHARED_LIBS OFF)
set(BUILD_TESTING OFF)
option(GPUDistance_ALL_GPUS "Compile for every GPU architecture from Turing on, as a package must" ON)
set(GPUDistance_SLICER_MODULES_DIR ${CMAKE_BINARY_DIR}/${Slicer_CLIMODULES_BIN_DIR})
add_subdirectory(${root} GPUDistance EXCLUDE_FROM_ALL)

get_property(modules GLOBAL PROPERTY GPUDistance_SLICER_MODULES)
set_target_properties(${modules} PROPERTIES EXCLUDE_FROM_ALL OFF)
foreach(module IN LISTS modules)
  install(TARGETS ${module} RUNTIME DESTINATION ${Slicer_INSTALL_CLIMODULES_BIN_DIR} COMPONENT RuntimeLibraries)
  install(FILES $<TARGET_FILE_DIR:${module}>/${module}.xml
    DESTINATION ${Slicer_INSTALL_CLIMODULES_BIN_DIR} COMPONENT RuntimeLibraries)
endforeach()

include(${Slicer_EXTENSION_GENERATE_CONFIG})
include(${Slicer_EXTENSION_CPACK})
