add_library(gpudistance_benchmark MODULE Bridge.cxx MathBridge.cxx)
target_include_directories(gpudistance_benchmark PRIVATE ../examples)
target_link_libraries(gpudistance_benchmark PRIVATE
  GPUDistance::GPUDistance ${ITKIONRRD_LIBRARIES} ${ITKIONIFTI_LIBRARIES})
set_target_properties(gpudistance_benchmark PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
if(GPUDistance_USE_VTK)
  target_sources(gpudistance_benchmark PRIVATE VtkBridge.cxx)
  target_link_libraries(gpudistance_benchmark PRIVATE GPUDistance::VTK VTK::ImagingGeneral)
endif()
