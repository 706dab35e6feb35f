# What the engine needs, CUDA apart.
find_package(Threads REQUIRED)
find_package(hwy 1.0.3 CONFIG QUIET)
if(NOT hwy_FOUND)
  message(STATUS "GPUDistance builds without Highway, on the compiler's own vector types")
endif()

# Libraries from conda need its C++ runtime, which is usually newer than the compiler's own.
set(GPUDistance_CONDA_LIBRARY_DIRS "")
foreach(packageDirectory IN ITEMS "${ITK_DIR}" "${hwy_DIR}")
  if(packageDirectory MATCHES "^(.+)/lib/cmake/[^/]+/?$")
    set(prefix "${CMAKE_MATCH_1}")
    if(EXISTS "${prefix}/conda-meta" AND EXISTS "${prefix}/lib/libstdc++.so")
      list(APPEND GPUDistance_CONDA_LIBRARY_DIRS "${prefix}/lib")
    endif()
  endif()
endforeach()
list(REMOVE_DUPLICATES GPUDistance_CONDA_LIBRARY_DIRS)
link_directories(${GPUDistance_CONDA_LIBRARY_DIRS})
