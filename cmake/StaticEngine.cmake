# A static engine leaves its dependencies to the program that links it. GPUDistance_FIND_ENGINE_DEPENDENCIES is the
# code that finds them there, for our package file and for ITK's.
set(GPUDistance_FIND_ENGINE_DEPENDENCIES "")
if(NOT BUILD_SHARED_LIBS)
  string(APPEND GPUDistance_FIND_ENGINE_DEPENDENCIES "find_package(Threads REQUIRED)\n")
  if(GPUDistance_HIGHWAY_PACKAGE_DIR)
    string(APPEND GPUDistance_FIND_ENGINE_DEPENDENCIES "find_package(hwy CONFIG REQUIRED HINTS \"${hwy_DIR}\")\n")
  endif()
  if(GPUDistance_USE_CUDA)
    cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH toolkit)
    string(APPEND GPUDistance_FIND_ENGINE_DEPENDENCIES
      "if(NOT CUDAToolkit_ROOT)\n  set(CUDAToolkit_ROOT \"${toolkit}\")\nendif()\nfind_package(CUDAToolkit REQUIRED)\n")
  endif()
endif()
