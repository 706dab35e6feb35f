add_library(gpudistance_benchmark MODULE Bridge.cxx MathBridge.cxx)
target_include_directories(gpudistance_benchmark PRIVATE ../examples)
target_link_libraries(gpudistance_benchmark PRIVATE
  GPUDistance::GPUDistance ${ITKIONRRD_LIBRARIES} ${ITKIONIFTI_LIBRARIES})
set_target_properties(gpudistance_benchmark PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
if(GPUDistance_USE_VTK)
  target_sources(gpudistance_benchmark PRIVATE VtkBridge.cxx)
  target_link_libraries(gpudistance_benchmark PRIVATE GPUDistance::VTK VTK::ImagingGeneral)
endif()

if(GPUDistance_BUILD_CLI)
  add_executable(gpudistance_stock_command StockCommand.cxx)
  target_link_libraries(gpudistance_stock_command PRIVATE
    ${ITKCommon_LIBRARIES} ${ITKIONRRD_LIBRARIES} ${ITKIONIFTI_LIBRARIES})
  add_dependencies(gpudistance_benchmark gpudistance_stock_command gpudistance_cli)
endif()
