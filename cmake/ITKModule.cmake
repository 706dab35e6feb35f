# Hands the build to ITK's module macros, inside ITK or against its build tree.
set(GPUDistance_LIBRARIES GPUDistance ITKCommon)

if(NOT GPUDistance_INSIDE_ITK)
  option(BUILD_SHARED_LIBS "Build the engine as a shared library" ${ITK_BUILD_SHARED})
  option(ITK_USE_CLANG_FORMAT "Let ITK download its formatter" OFF)
endif()

# A static engine leaves its dependencies to the program that links it, so find_package(ITK) must find them too.
if(NOT BUILD_SHARED_LIBS)
  set(findDependencies "find_package(Threads REQUIRED)\nfind_package(hwy CONFIG REQUIRED HINTS \"${hwy_DIR}\")\n")
  if(GPUDistance_USE_CUDA)
    cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH toolkit)
    string(APPEND findDependencies
      "if(NOT CUDAToolkit_ROOT)\n  set(CUDAToolkit_ROOT \"${toolkit}\")\nendif()\nfind_package(CUDAToolkit REQUIRED)\n")
  endif()
  set(GPUDistance_EXPORT_CODE_BUILD "${findDependencies}")
  set(GPUDistance_EXPORT_CODE_INSTALL "${findDependencies}")
endif()

if(GPUDistance_INSIDE_ITK)
  itk_module_impl()
  # ITK adds test/ from its own top folder, which does not see this one's variables.
  set(GPUDistance_USE_CUDA ${GPUDistance_USE_CUDA} PARENT_SCOPE)
else()
  list(APPEND CMAKE_MODULE_PATH ${ITK_CMAKE_DIR})
  include(ITKModuleExternal)
endif()
