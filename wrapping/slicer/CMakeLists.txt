# This folder is a repository of its own for 3D Slicer's Extensions Index. README.md says which addresses to fill in.
cmake_minimum_required(VERSION 3.22...3.31)
project(GPUDistanceTools)

set(EXTENSION_HOMEPAGE "https://example.org/SlicerGPUDistanceTools")
set(EXTENSION_CONTRIBUTORS "The GPUDistance developers")
set(EXTENSION_DESCRIPTION "Fast, exact margins, hollowing, opening and closing in the Segment Editor, and distance maps, thickness maps, surface metrics and clearances of segments. It runs on the CPU or an NVIDIA GPU, and offers to install the Python package gpudistance from a wheel that you choose.")
set(EXTENSION_ICONURL "https://example.org/SlicerGPUDistanceTools/GPUDistanceTools.png")
set(EXTENSION_SCREENSHOTURLS "https://example.org/SlicerGPUDistanceTools/Results.png")
set(EXTENSION_DEPENDS "NA")
set(EXTENSION_README_FILE ${CMAKE_CURRENT_SOURCE_DIR}/README.md)
set(EXTENSION_LICENSE_FILE ${CMAKE_CURRENT_SOURCE_DIR}/LICENSE)

find_package(Slicer REQUIRED)
include(${Slicer_USE_FILE})

add_subdirectory(SegmentDistances)

include(${Slicer_EXTENSION_GENERATE_CONFIG})
include(${Slicer_EXTENSION_CPACK})
