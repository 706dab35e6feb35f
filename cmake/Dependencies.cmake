# What the engine needs, CUDA apart.
find_package(Threads REQUIRED)
find_package(hwy 1.0.3 CONFIG QUIET)
if(NOT hwy_FOUND)
  message(STATUS "GPUDistance builds without Highway, on the compiler's own vector types")
endif()

# Libraries from conda need its C++ runtime, which is usually newer than the compiler's own.
function(gpudistance_conda_library_dirs result)
  set(directories "")
  foreach(packageDirectory IN LISTS ARGN)
    if(packageDirectory MATCHES "^(.+)/lib/cmake/[^/]+/?$")
      set(prefix "${CMAKE_MATCH_1}")
      if(EXISTS "${prefix}/conda-meta" AND EXISTS "${prefix}/lib/libstdc++.so")
        list(APPEND directories "${prefix}/lib")
      endif()
    endif()
  endforeach()
  list(REMOVE_DUPLICATES directories)
  set(${result} "${directories}" PARENT_SCOPE)
endfunction()

gpudistance_conda_library_dirs(GPUDistance_CONDA_LIBRARY_DIRS "${ITK_DIR}" "${hwy_DIR}")
link_directories(${GPUDistance_CONDA_LIBRARY_DIRS})
