# The engine: one library, free of ITK. The target has the module's name because ITK's macros look for that.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.cxx steps/*.cxx run/*.cxx cpu/*.cxx transform/*.cxx labels/*.cxx
  geometry/*.cxx jobs/*.cxx)
add_library(GPUDistance ${sources})

file(GLOB jobs RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS jobs/*)
list(JOIN jobs "+" jobs)
gpudistance_check_layers(GPUDistance base steps run cpu cuda transform labels geometry ${jobs})

add_library(GPUDistance::Engine ALIAS GPUDistance)
target_include_directories(GPUDistance
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_features(GPUDistance PUBLIC cxx_std_17)
target_compile_definitions(GPUDistance PRIVATE GPUDISTANCE_BUILDING GPUDISTANCE_VERSION="${PROJECT_VERSION}")
target_link_libraries(GPUDistance PRIVATE Threads::Threads)
if(GPUDistance_HIGHWAY)
  target_link_libraries(GPUDistance PRIVATE ${GPUDistance_HIGHWAY})
else()
  target_include_directories(GPUDistance PRIVATE cpu/no-highway)
endif()
set_target_properties(GPUDistance PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# None of these changes a result. They let the loops that hold a square root or a choice be vectorised, also
# where the enclosing project makes its releases with -O2.
set(vectorise -fno-math-errno -fno-trapping-math $<$<CONFIG:Release,RelWithDebInfo>:-O3>)
target_compile_options(GPUDistance PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:${vectorise}>")

# On Windows, GCC keeps wide vectors on a stack that it has not aligned for them.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set_source_files_properties(cpu/AxisPass.cxx cpu/PackBits.cxx PROPERTIES COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
endif()

if(BUILD_SHARED_LIBS)
  target_compile_definitions(GPUDistance PUBLIC GPUDISTANCE_SHARED)
  # Keeps the static CUDA runtime private, so that it cannot clash with another in the same process.
  target_link_options(GPUDistance PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs=ALL>)
endif()

if(GPUDistance_USE_CUDA)
  file(GLOB_RECURSE cudaSources CONFIGURE_DEPENDS cuda/*.cxx *.cu)
  list(FILTER cudaSources EXCLUDE REGEX "/Absent\\.cxx$")
  target_sources(GPUDistance PRIVATE ${cudaSources})
  target_compile_definitions(GPUDistance PRIVATE GPUDISTANCE_HAS_CUDA)
  target_link_libraries(GPUDistance PRIVATE CUDA::cudart_static)
  target_compile_options(GPUDistance PRIVATE
    "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;${GPUDistance_LATER_GPUS}>")
  set_target_properties(GPUDistance PROPERTIES CUDA_RUNTIME_LIBRARY Static)
else()
  target_sources(GPUDistance PRIVATE cuda/Absent.cxx)
endif()

if(GPUDistance_AS_ITK_MODULE)
  itk_module_target(GPUDistance)
endif()
