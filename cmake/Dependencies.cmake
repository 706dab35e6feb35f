# What the engine needs, CUDA apart.
find_package(Threads REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/Highway.cmake)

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

gpudistance_conda_library_dirs(GPUDistance_CONDA_LIBRARY_DIRS "${ITK_DIR}" "${GPUDistance_HIGHWAY_PACKAGE_DIR}")
link_directories(${GPUDistance_CONDA_LIBRARY_DIRS})
