include(${CMAKE_CURRENT_LIST_DIR}/Sources.cmake)
find_package(Threads REQUIRED)
find_package(hwy CONFIG REQUIRED)

add_library(GPUDistance ${GPUDistance_SOURCES})
add_library(GPUDistance::Engine ALIAS GPUDistance)
target_include_directories(GPUDistance PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_features(GPUDistance PUBLIC cxx_std_17)
target_compile_definitions(GPUDistance PRIVATE GPUDISTANCE_BUILDING GPUDISTANCE_VERSION="${PROJECT_VERSION}")
target_link_libraries(GPUDistance PRIVATE hwy::hwy Threads::Threads)
set_target_properties(GPUDistance PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
if(BUILD_SHARED_LIBS)
  target_compile_definitions(GPUDistance PUBLIC GPUDISTANCE_SHARED)
endif()
# Neither flag changes a result. They let the loops that hold a square root or a choice be vectorised.
target_compile_options(GPUDistance PRIVATE
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-fno-math-errno;-fno-trapping-math>")

if(GPUDistance_USE_CUDA)
  target_sources(GPUDistance PRIVATE ${GPUDistance_CUDA_SOURCES})
  target_link_libraries(GPUDistance PRIVATE CUDA::cudart_static)
  target_compile_options(GPUDistance PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>)
  set_target_properties(GPUDistance PROPERTIES CUDA_STANDARD 17 CUDA_RUNTIME_LIBRARY Static)
else()
  target_sources(GPUDistance PRIVATE ${GPUDistance_NO_CUDA_SOURCES})
endif()
