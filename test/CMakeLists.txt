# ITK adds this folder from its own top one, which has none of our dependencies.
if(GPUDistance_INSIDE_ITK)
  return()
endif()

find_package(GTest CONFIG REQUIRED)
include(GoogleTest)
add_compile_definitions(GPUDISTANCE_TEST_DATA_DEFAULT="${PROJECT_SOURCE_DIR}/../shared/data")
if(MINGW)
  add_compile_options(-fno-math-errno) # The square root is then the processor's. That of MinGW's C library rounds twice.
endif()

add_library(gpudistance_test_support STATIC
  support/BruteForce.cxx support/ExpectedPoints.cxx support/Numbers.cxx support/RandomCase.cxx support/RandomLabels.cxx
  support/Route.cxx support/Samples.cxx support/SlantedLabels.cxx support/Surfaces.cxx
  support/TestImage.cxx)
target_include_directories(gpudistance_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gpudistance_test_support PUBLIC GPUDistance::Engine GTest::gtest)

set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
# These fill the GPU, or watch its free memory.
set(alone Device.*:*CudaPipeline.*:*MemoryStaysFlat*/Cuda*)

function(gpudistance_add_tests name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE gpudistance_test_support GTest::gtest_main)
  gtest_discover_tests(${name} ${discovery} TEST_FILTER -${alone})
  gtest_discover_tests(${name} ${discovery} TEST_FILTER ${alone} PROPERTIES RUN_SERIAL ON)
endfunction()

gpudistance_add_tests(gpudistance_engine_tests
  core/BackendChoiceTest.cxx
  core/BadInputTest.cxx
  core/ClearanceTest.cxx
  core/ConventionsTest.cxx
  core/ConvertTest.cxx
  core/DryRunTest.cxx
  core/IntegerMathTest.cxx
  core/KnownDistancesTest.cxx
  core/KnownFeaturesTest.cxx
  core/LabelDistanceTest.cxx
  core/LargeImageTest.cxx
  core/MarginTest.cxx
  core/MathTypesTest.cxx
  core/MemoryOrderTest.cxx
  core/MorphologyTest.cxx
  core/RandomTest.cxx
  core/RealMathTest.cxx
  core/RunningTest.cxx
  core/ScanTest.cxx
  core/ShearedSurfaceTest.cxx
  core/StagesTest.cxx
  core/StreamingTest.cxx
  core/SurfacePointsTest.cxx
  core/SurfaceTest.cxx
  core/ThicknessTest.cxx
  core/TrueDistanceTest.cxx
  core/TrueMarginTest.cxx
)
target_link_libraries(gpudistance_engine_tests PRIVATE Threads::Threads)

# Links the engine's objects with a simulated GPU in place of the CUDA back end, and runs the tests that match the filter.
function(gpudistance_add_simulated_tests name filter)
  add_executable(${name} ${ARGN} ${PROJECT_SOURCE_DIR}/test/simulated/Gpu.cxx
    "$<FILTER:$<TARGET_OBJECTS:GPUDistance>,EXCLUDE,/(cuda/Absent|cuda/Backend|cuda/Buffer|run/Buffer)\\.cxx\\.o$>")
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE
    gpudistance_test_support GTest::gtest_main $<TARGET_PROPERTY:GPUDistance,LINK_LIBRARIES>)
  gtest_discover_tests(${name} ${discovery} TEST_PREFIX SimulatedGpu. TEST_FILTER ${filter})
endfunction()

# Every machine tests streaming and the choice of a back end. The tests that are left out put their own images on a
# real GPU.
if(UNIX)
  gpudistance_add_simulated_tests(gpudistance_simulated_gpu_tests -*OnTheDevice*:*WhatCannotBeStreamed*
    simulated/AutoPolicyTest.cxx core/BackendChoiceTest.cxx core/StreamingTest.cxx)
endif()

add_test(NAME Layers.AnIncludeOfAHigherOrSiblingFolderFailsTheBuild
  COMMAND ${CMAKE_COMMAND} "-DLAYERS=run;base+steps" -P ${PROJECT_SOURCE_DIR}/cmake/Layers.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/src)
set_tests_properties(Layers.AnIncludeOfAHigherOrSiblingFolderFailsTheBuild PROPERTIES
  PASS_REGULAR_EXPRESSION "run/Run.cxx.*steps/Executor.h")

# Each instruction set is tested twice: with Highway, and with the fallback. For the fallback, the two files that use
# vectors are compiled again with the engine's own flags, and linked with the engine's other objects.
if(GPUDistance_HIGHWAY)
  target_sources(gpudistance_engine_tests PRIVATE cpu/InstructionSetsTest.cxx)
  target_link_libraries(gpudistance_engine_tests PRIVATE ${GPUDistance_HIGHWAY})
endif()
if(UNIX)
  add_executable(gpudistance_no_highway_tests cpu/InstructionSetsTest.cxx ../src/cpu/AxisPass.cxx ../src/cpu/PackBits.cxx
    "$<FILTER:$<TARGET_OBJECTS:GPUDistance>,EXCLUDE,/cpu/(AxisPass|PackBits)\\.cxx\\.o$>")
  target_include_directories(gpudistance_no_highway_tests PRIVATE ../src/cpu/no-highway ../src)
  target_compile_options(gpudistance_no_highway_tests PRIVATE $<TARGET_PROPERTY:GPUDistance,COMPILE_OPTIONS>)
  target_link_libraries(gpudistance_no_highway_tests PRIVATE
    gpudistance_test_support GTest::gtest_main $<TARGET_PROPERTY:GPUDistance,LINK_LIBRARIES>)
  gtest_discover_tests(gpudistance_no_highway_tests ${discovery} TEST_PREFIX NoHighway.)
endif()

if(GPUDistance_USE_CUDA)
  target_compile_definitions(gpudistance_test_support PRIVATE GPUDISTANCE_TEST_CUDA)
  target_link_libraries(gpudistance_test_support PUBLIC CUDA::cudart_static)
  target_sources(gpudistance_engine_tests PRIVATE cuda/DeviceTest.cxx cuda/PtxTest.cxx cuda/SharedMemoryTest.cxx)

  # Two of the engine's sources, compiled with its own flags, but only as far as PTX.
  add_library(gpudistance_ptx OBJECT ../src/cuda/AxisPassFloat.cu ../src/cuda/PointwiseFloat.cu)
  set_target_properties(gpudistance_ptx PROPERTIES CUDA_PTX_COMPILATION ON CUDA_ARCHITECTURES 75-virtual)
  foreach(property IN ITEMS COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
    set_property(TARGET gpudistance_ptx PROPERTY ${property} $<TARGET_PROPERTY:GPUDistance,${property}>)
  endforeach()
  add_dependencies(gpudistance_engine_tests gpudistance_ptx)
  set_property(SOURCE cuda/PtxTest.cxx PROPERTY COMPILE_DEFINITIONS
    GPUDISTANCE_TEST_PTX="$<JOIN:$<TARGET_OBJECTS:gpudistance_ptx>,|>")
endif()

if(TARGET GPUDistance::GPUDistance)
  gpudistance_add_tests(gpudistance_filter_tests
    itk/ClearanceFilterTest.cxx
    itk/ConventionsTest.cxx itk/DeviceImageTest.cxx itk/FilterTest.cxx itk/LabelFilterTest.cxx
    itk/MathFilterTest.cxx itk/MaurerTest.cxx itk/PeerTest.cxx itk/PipelineTest.cxx itk/ShapeFilterTest.cxx
    itk/SurfaceFilterTest.cxx)
  target_include_directories(gpudistance_filter_tests PRIVATE ../examples)
  if(GPUDistance_SANITIZERS MATCHES "undefined")
    # ITK's own Maurer filter does arithmetic on a null pointer.
    set_property(SOURCE itk/MaurerTest.cxx itk/PeerTest.cxx PROPERTY COMPILE_OPTIONS -fno-sanitize=pointer-overflow)
  endif()
  if(GPUDistance_USE_CUDA)
    target_sources(gpudistance_filter_tests PRIVATE itk/CudaPipelineTest.cxx)
  endif()
  target_link_libraries(gpudistance_filter_tests PRIVATE
    GPUDistance::GPUDistance ${ITKIONRRD_LIBRARIES} ${ITKIONIFTI_LIBRARIES} ${ITKIOTIFF_LIBRARIES})
endif()

if(GPUDistance_BUILD_FACTORY)
  target_sources(gpudistance_filter_tests PRIVATE itk/MaurerFactoryTest.cxx)
  target_link_libraries(gpudistance_filter_tests PRIVATE GPUDistance::Factory)
  if(ITK_BUILD_SHARED)
    add_subdirectory(itk/autoload)
  endif()
endif()

add_subdirectory(interface)
if(UNIX)
  add_subdirectory(stress)
endif()

if(GPUDistance_USE_VTK)
  add_subdirectory(vtk)
endif()

if(TARGET gpudistance_cli)
  add_subdirectory(Modules)
  add_subdirectory(fuzz)
endif()

if(NOT GPUDistance_AS_ITK_MODULE)
  add_subdirectory(install)
endif()
