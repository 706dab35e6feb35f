# Hands the build to ITK's module macros, inside ITK or against its build tree.
set(GPUDistance_LIBRARIES GPUDistance ${GPUDistance_ITK_COMMON})
if(GPUDistance_BUILD_FACTORY)
  list(PREPEND GPUDistance_LIBRARIES GPUDistanceFactory)
endif()

if(NOT GPUDistance_INSIDE_ITK)
  option(BUILD_SHARED_LIBS "Build the engine as a shared library" ${ITK_BUILD_SHARED})
  option(ITK_USE_CLANG_FORMAT "Let ITK download its formatter" OFF)
  option(ITK_USE_KWSTYLE "Let ITK download its style checker" OFF)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/StaticEngine.cmake)
set(GPUDistance_EXPORT_CODE_BUILD "${GPUDistance_FIND_ENGINE_DEPENDENCIES}")
set(GPUDistance_EXPORT_CODE_INSTALL "${GPUDistance_FIND_ENGINE_DEPENDENCIES}")

# ITK's test of our headers does not link the filters' target, so it gets that target's warning option here.
add_compile_options(${GPUDistance_ALLOW_SEMICOLONS})

if(GPUDistance_INSIDE_ITK)
  itk_module_impl()
  # ITK adds test/ from its own top folder, which does not see this one's variables.
  set(GPUDistance_INSIDE_ITK ON PARENT_SCOPE)
else()
  list(APPEND CMAKE_MODULE_PATH ${ITK_CMAKE_DIR})
  include(ITKModuleExternal)
  # ITK exports the engine from the build tree, and CMake then wants the Highway that a wheel has fetched exported too.
  if(GPUDistance_STATIC_HIGHWAY AND TARGET hwy)
    export(TARGETS hwy APPEND FILE ${GPUDistance_TARGETS_FILE_BUILD})
  endif()
endif()

if(SKBUILD_PROJECT_NAME STREQUAL "itk_gpudistance" AND NOT GPUDistance_WRAP_PYTHON)
  message(FATAL_ERROR "The itk-gpudistance wheel would be empty, because the ITK at ${ITK_DIR} or this module has no "
                      "Python wrapping. Give as ITK_DIR the build tree of an ITK with ITK_WRAP_PYTHON.")
endif()

if(GPUDistance_BUILD_FACTORY)
  add_subdirectory(factory)
endif()
