# These tests have programs of their own, since they replace operator new.
add_library(gpudistance_stress_code OBJECT Allocations.cxx EveryJobTest.cxx RandomJob.cxx)
target_link_libraries(gpudistance_stress_code PUBLIC gpudistance_test_support Threads::Threads)

gpudistance_add_tests(gpudistance_stress_tests)
target_link_libraries(gpudistance_stress_tests PRIVATE gpudistance_stress_code)
if(TARGET GPUDistance::GPUDistance)
  target_sources(gpudistance_stress_tests PRIVATE FilterTest.cxx)
  target_link_libraries(gpudistance_stress_tests PRIVATE GPUDistance::GPUDistance)
endif()

# On the simulated GPU, every machine tests each job under memory limits.
add_executable(gpudistance_simulated_stress_tests ../simulated/Gpu.cxx
  "$<FILTER:$<TARGET_OBJECTS:GPUDistance>,EXCLUDE,/(cuda/Absent|cuda/Backend|cuda/Buffer|run/Buffer)\\.cxx\\.o$>")
target_include_directories(gpudistance_simulated_stress_tests PRIVATE ../../src)
target_link_libraries(gpudistance_simulated_stress_tests PRIVATE
  gpudistance_stress_code GTest::gtest_main $<TARGET_PROPERTY:GPUDistance,LINK_LIBRARIES>)
gtest_discover_tests(gpudistance_simulated_stress_tests ${discovery} TEST_PREFIX SimulatedGpu.
  TEST_FILTER EveryGpuJob.*/CudaOnHost:EveryStreamedJob.*)
