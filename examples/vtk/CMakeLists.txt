# test/vtk/ExampleTest.cxx runs it.
add_executable(gpudistance_example_OffsetSurface OffsetSurface.cxx)
list(TRANSFORM GPUDistance_VTK_EXAMPLE_MODULES PREPEND VTK:: OUTPUT_VARIABLE modules)
target_link_libraries(gpudistance_example_OffsetSurface PRIVATE GPUDistance::VTK ${modules})
