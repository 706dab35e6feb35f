# A program of their own, since these tests replace operator new.
gpudistance_add_tests(gpudistance_stress_tests Allocations.cxx EveryJobTest.cxx RandomJob.cxx)
target_link_libraries(gpudistance_stress_tests PRIVATE Threads::Threads)
if(TARGET GPUDistance::GPUDistance)
  target_sources(gpudistance_stress_tests PRIVATE FilterTest.cxx)
  target_link_libraries(gpudistance_stress_tests PRIVATE GPUDistance::GPUDistance)
endif()
