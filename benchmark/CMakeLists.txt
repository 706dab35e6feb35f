add_library(gpudistance_benchmark MODULE Bridge.cxx)
target_link_libraries(gpudistance_benchmark PRIVATE
  GPUDistance::GPUDistance ${ITKIONRRD_LIBRARIES} ${ITKIONIFTI_LIBRARIES})
set_target_properties(gpudistance_benchmark PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
