# ITK's SWIG wrapping, which ITK adds when ITK_WRAP_PYTHON is on. python/ is the separate gpudistance package.
itk_wrap_module(GPUDistance)
include(${CMAKE_CURRENT_LIST_DIR}/WrapFilter.cmake)

# Before 5.4, ITK runs CastXML with the options of an older C++ standard. Make those options mean C++17.
foreach(standard IN ITEMS 11 14)
  set(CMAKE_CXX${standard}_STANDARD_COMPILE_OPTION ${CMAKE_CXX17_STANDARD_COMPILE_OPTION})
  set(CMAKE_CXX${standard}_EXTENSION_COMPILE_OPTION ${CMAKE_CXX17_EXTENSION_COMPILE_OPTION})
endforeach()
# CastXML copies GCC's macro for sized deallocation without enabling the feature, so it fails on the standard library.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  string(APPEND CMAKE_CXX_FLAGS " -fno-sized-deallocation")
endif()

# A base class is wrapped for the image types that its subclasses have asked for, so the bases come last.
set(first itkGPUDistanceEnums itkDeviceImage)
set(bases itkGPUConvertImageFilter itkGPUDistanceImageFilterBase itkGPUMorphologyImageFilterBase
  itkGPUSegmentationImageFilterBase itkGPUBackendImageFilter itkDeviceImageSources)
file(GLOB filters RELATIVE ${CMAKE_CURRENT_LIST_DIR} CONFIGURE_DEPENDS *.wrap)
list(TRANSFORM filters REPLACE "\\.wrap$" "")
list(REMOVE_ITEM filters ${first} ${bases})
set(WRAPPER_SUBMODULE_ORDER ${first} ${filters} ${bases})

itk_auto_load_submodules()

# ITK parses a class again only when its own header changes, but the enumerators are in the engine's.
file(GLOB engineHeaders ${CMAKE_CURRENT_LIST_DIR}/../include/gpudistance/*.h)
foreach(parsed IN LISTS CastXML_OUTPUT_FILES)
  if(parsed MATCHES "itkGPUDistanceEnums\\.xml$")
    add_custom_command(OUTPUT ${parsed} APPEND DEPENDS ${engineHeaders})
  endif()
endforeach()

itk_end_wrap_module()
