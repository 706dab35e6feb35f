find_package(GTest CONFIG REQUIRED)
include(GoogleTest)
add_compile_definitions(GPUDISTANCE_TEST_DATA_DEFAULT="${PROJECT_SOURCE_DIR}/../shared/data")

add_library(gpudistance_test_support STATIC support/BruteForce.cxx support/Route.cxx support/TestImage.cxx)
target_include_directories(gpudistance_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gpudistance_test_support PUBLIC GPUDistance::Engine GTest::gtest)

function(gpudistance_add_tests name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE gpudistance_test_support GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

gpudistance_add_tests(gpudistance_engine_tests
  core/BackendChoiceTest.cxx
  core/BadInputTest.cxx
  core/KnownDistancesTest.cxx
  core/KnownFeaturesTest.cxx
  core/LargeImageTest.cxx
  core/RandomTest.cxx
  core/RunningTest.cxx
  core/StagesTest.cxx
  cpu/InstructionSetsTest.cxx
  support/RandomCase.cxx
)
target_link_libraries(gpudistance_engine_tests PRIVATE hwy::hwy Threads::Threads)

if(GPUDistance_USE_CUDA)
  target_compile_definitions(gpudistance_test_support PRIVATE GPUDISTANCE_TEST_CUDA)
  target_link_libraries(gpudistance_test_support PUBLIC CUDA::cudart_static)
  target_sources(gpudistance_engine_tests PRIVATE cuda/DeviceTest.cxx)
endif()

if(TARGET GPUDistance::GPUDistance)
  gpudistance_add_tests(gpudistance_filter_tests itk/FilterTest.cxx itk/PeerTest.cxx itk/PipelineTest.cxx)
  target_link_libraries(gpudistance_filter_tests PRIVATE
    GPUDistance::GPUDistance ${ITKIONRRD_LIBRARIES} ${ITKIONIFTI_LIBRARIES} ${ITKIOTIFF_LIBRARIES})
endif()

if(TARGET gpudistance_cli)
  add_subdirectory(Modules)
endif()
