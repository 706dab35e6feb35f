# These load few of VTK's libraries, so that they are easy to take to a machine with a GPU.
gpudistance_add_tests(gpudistance_vtk_tests MapTest.cxx PipelineTest.cxx Support.cxx)
target_link_libraries(gpudistance_vtk_tests PRIVATE GPUDistance::VTK VTK::ImagingCore)

if(GPUDistance_BUILD_EXAMPLES)
  gpudistance_add_tests(gpudistance_vtk_example_tests ExampleTest.cxx)
  target_link_libraries(gpudistance_vtk_example_tests PRIVATE GPUDistance::VTK VTK::IOImage VTK::IOPLY)
  target_compile_definitions(gpudistance_vtk_example_tests PRIVATE
    GPUDISTANCE_TEST_EXAMPLE="$<TARGET_FILE:gpudistance_example_OffsetSurface>")
  add_dependencies(gpudistance_vtk_example_tests gpudistance_example_OffsetSurface)
endif()
