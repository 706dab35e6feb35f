# GPUDistance::VTK: the VTK filter, a library over the engine and VTK's pipeline.
add_library(GPUDistanceVTK vtkGPUDistanceMap.cxx)
add_library(GPUDistance::VTK ALIAS GPUDistanceVTK)
target_include_directories(GPUDistanceVTK PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/vtk>)
target_link_libraries(GPUDistanceVTK PUBLIC GPUDistance VTK::CommonExecutionModel VTK::CommonDataModel VTK::CommonMisc)
target_link_directories(GPUDistanceVTK PUBLIC $<BUILD_INTERFACE:${GPUDistance_VTK_CONDA_LIBRARY_DIRS}>)
set_target_properties(GPUDistanceVTK PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
