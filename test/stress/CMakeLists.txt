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
gpudistance_add_simulated_tests(gpudistance_simulated_stress_tests EveryGpuJob.*/CudaOnHost:EveryStreamedJob.*)
target_link_libraries(gpudistance_simulated_stress_tests PRIVATE gpudistance_stress_code)
