# Each example is also a test of what it prints.
function(gpudistance_add_example name library output)
  add_executable(gpudistance_example_${name} ${name}.cxx)
  target_link_libraries(gpudistance_example_${name} PRIVATE ${library})
  add_test(NAME Examples.${name} COMMAND gpudistance_example_${name})
  set_tests_properties(Examples.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${output}")
endfunction()

gpudistance_add_example(BoundaryWeights GPUDistance::GPUDistance "^2.353 7.065 11 7.065 2.353 \n")
gpudistance_add_example(NearestLabel GPUDistance::Engine "^7 at 0\n7 at 0.5\n7 at 1\n9 at 1\n9 at 0.5\n9 at 0\n$")
gpudistance_add_example(SignedDistanceMap GPUDistance::GPUDistance "\n8 mm at x = 0\n4 mm at x = 8\n0 mm at x = 16\n-")
if(GPUDistance_BUILD_FACTORY)
  gpudistance_add_example(MaurerDropIn "GPUDistance::Factory;GPUDistance::GPUDistance" "^GPUSignedMaurer.* gives 5\n$")
endif()
